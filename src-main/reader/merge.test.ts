import { expect, test } from 'vitest';
import { sha256Of } from '../model/bytes.ts';
import { caseWith } from '../testing/cases.ts';

const HEADER = 'kind,status\n';
const RETRY = 'retry,failed\n';

test('a log that grew adds only its new rows, and equal rows in one file stay apart', async () => {
  const { call, importFiles } = await caseWith({ 'log.csv': HEADER + RETRY + RETRY });
  const first = await call('records.list', {});
  expect(first.total).toBe(2);

  await importFiles({ 'log.csv': `${HEADER}${RETRY.repeat(3)}retry,passed\n` });
  const second = await call('records.list', {});
  expect(second.total).toBe(4);
  expect(second.records.slice(0, 2)).toEqual(first.records);
});

test('the same bytes under another owner are other evidence, with refs of their own', async () => {
  const { call, importFiles } = await caseWith({ 'log.csv': HEADER + RETRY }, { owner: 'a' });
  await importFiles({ 'log.csv': HEADER + RETRY }, { settings: { owner: 'b' } });
  const { records } = await call('records.list', {});
  expect(records.map(({ owner }) => owner)).toEqual(['a', 'b']);
  for (const { ref, owner } of records) {
    expect((await call('record.inspect', { ref })).detail?.record.owner).toBe(owner);
  }
});

test('a document that moved counts once, but two copies in one capture count twice', async () => {
  const { call, importFiles } = await caseWith({ 'inbox/memo.md': '# Memo' });
  await importFiles({ 'done/memo.md': '# Memo' });
  expect((await call('records.list', {})).total).toBe(1);
  await importFiles({ 'a/memo.md': '# Memo', 'b/memo.md': '# Memo' });
  expect((await call('records.list', {})).total).toBe(2);
});

test('importing a file again without its manifest does not clear a mismatch', async () => {
  const log = HEADER + RETRY;
  const { call, importFiles } = await caseWith({
    'log.csv': log,
    SHA256SUMS: `${sha256Of('other')}  log.csv\n`,
  });
  await importFiles({ 'log.csv': log });
  expect(await call('records.list', {})).toMatchObject({
    total: 0,
    rejected: { integrity_mismatch: 1 },
  });
});
