import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { caseWith } from '../testing/cases.ts';
import { listOf, verified } from '../testing/manifests.ts';
import { tamper } from '../testing/tamper.ts';

const TRACE = 'id,owner,sequence,kind\ne1,run,1,approval\ne2,run,2,effect\nragged\n';

/** Stream 1 is note.txt, 2 packed.csv.gz, 3 trace.csv, and the last the decoded copy. */
async function soundCase() {
  const packed = gzipSync(Buffer.from(`\uFEFF${TRACE}`, 'utf16le'));
  const opened = await caseWith({
    'note.txt': 'a note',
    'packed.csv.gz': packed,
    'trace.csv': TRACE,
  });
  await opened.importFiles({ 'later.txt': 'later' });
  await opened.call('case.rebuild', {});
  return opened;
}

test('a case with no manifest verifies against its own journal, and no byte of it changes', async () => {
  const { path, fileDigest } = await soundCase();
  const before = fileDigest();
  const result = await verified(path);
  expect(result).toMatchObject({ ok: true, problems: [], head: { seq: 4 } });
  expect(Object.values(result.statuses)).toEqual(Array(4).fill('verified'));
  expect(fileDigest()).toBe(before);
});

const edit = (from: string, to: string) =>
  `bytes = CAST(replace(CAST(bytes AS TEXT), '${from}', '${to}') AS BLOB)`;

test.each([
  [
    'one byte of a source',
    `UPDATE chunk SET ${edit('e2', 'e3')} WHERE stream = 3`,
    'source_damaged',
    'trace.csv',
  ],
  ['a source’s bytes removed', 'DELETE FROM chunk WHERE stream = 1', 'source_damaged', 'note.txt'],
  ['a source removed', 'DELETE FROM source WHERE stream = 1', 'source_damaged', 'note.txt'],
  [
    'one byte of an entry',
    "UPDATE journal SET payload = replace(payload, 'later', 'lates')",
    'journal_entry_changed',
    'journal#3',
  ],
  [
    'an entry that no longer parses',
    "UPDATE journal SET payload = '{' WHERE seq = 2",
    'journal_entry_changed',
    'journal#2',
  ],
  [
    'who made an entry',
    "UPDATE journal SET actor = 'another' WHERE seq = 1",
    'journal_entry_changed',
    'journal#1',
  ],
  [
    'a middle entry removed',
    'DELETE FROM journal WHERE seq = 3',
    'journal_entry_missing',
    'journal#3',
  ],
  [
    'the last entry removed',
    'DELETE FROM journal WHERE seq = 4',
    'journal_head_differs',
    'journal#3',
  ],
  ['a table dropped', 'DROP TABLE block', 'case_damaged', 'test.knowable'],
])('%s makes it fail, and is named', async (_what, sql, code, named) => {
  const { path } = await soundCase();
  tamper(path, sql);
  const { ok, problems } = await verified(path);
  expect(ok).toBe(false);
  expect(problems).toContainEqual(expect.objectContaining({ code, path: named }));
});

const reading = (path: string) => `(SELECT id FROM reading WHERE path = '${path}')`;

test.each([
  [
    'a decoded copy',
    `UPDATE chunk SET ${edit('e2', 'e3')} WHERE stream NOT IN (SELECT stream FROM source)`,
    'packed.csv.gz',
  ],
  ['a standing', "UPDATE reading SET standing = 'verified' WHERE path = 'note.txt'", 'note.txt'],
  [
    'an owner',
    `UPDATE block SET dictionaries = replace(dictionaries, 'run', 'ran') WHERE reading = ${reading('trace.csv')}`,
    'trace.csv',
  ],
  [
    'a record’s content',
    `UPDATE block SET contents = (SELECT contents FROM block WHERE reading = ${reading('later.txt')}) WHERE reading = ${reading('note.txt')}`,
    'note.txt',
  ],
  ['a block removed', `DELETE FROM block WHERE reading = ${reading('trace.csv')}`, 'trace.csv'],
  ['a problem removed', `DELETE FROM problem WHERE reading = ${reading('trace.csv')}`, 'trace.csv'],
  [
    'a reading pointed at other bytes',
    "UPDATE reading SET stream = 3 WHERE path = 'note.txt'",
    'note.txt',
  ],
  ['a reading hidden', "UPDATE reading SET capture = 99 WHERE path = 'later.txt'", 'later.txt'],
])(
  '%s that disagrees with the stored bytes is noticed, and a rebuild mends it',
  async (_what, sql, named) => {
    const { path, call } = await soundCase();
    tamper(path, sql);
    expect((await verified(path)).problems).toContainEqual(
      expect.objectContaining({ code: 'index_disagrees', path: named }),
    );
    await call('case.rebuild', {});
    expect((await verified(path)).problems).toEqual([]);
  },
);

test('evidence that arrived altered is reported, and fails the case only when asked', async () => {
  const { path, call } = await caseWith({
    'a.txt': 'a\r\n',
    SHA256SUMS: listOf({ 'a.txt': 'a\n' }),
  });
  const fault = { path: 'a.txt', status: 'mismatch', cause: 'line_endings' };
  expect(await call('path.verify', { path })).toMatchObject({
    ok: true,
    manifests: [{ path: 'SHA256SUMS', faults: [fault] }],
  });
  expect(await call('path.verify', { path, manifests: true })).toMatchObject({
    ok: false,
    entries: [{ path: 'SHA256SUMS' }, fault],
  });
});
