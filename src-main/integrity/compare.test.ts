import { expect, test } from 'vitest';
import { emptyCase, type Files } from '../testing/cases.ts';
import { knowableJson } from '../testing/cli.ts';

async function captured(before: Files, after: Files) {
  const opened = await emptyCase();
  await opened.importFiles(before, { name: 'before' });
  await opened.importFiles(after, { name: 'after' });
  const { files } = await opened.call('captures.compare', { first: 'before', second: 'after' });
  return {
    ...opened,
    rows: files.map((file) => [file.path, file.status, file.first_difference, file.from]),
  };
}

test('a file that moved is paired by its bytes, or by its name if it also changed', async () => {
  const { rows } = await captured(
    {
      'review/TASK-1.md': 'same',
      'review/TASK-2.md': 'state: review',
      kept: 'k',
      gone: 'g',
      old: 'renamed',
    },
    {
      'done/TASK-1.md': 'same',
      'done/TASK-2.md': 'state: done',
      kept: 'k',
      fresh: 'f',
      new: 'renamed',
    },
  );
  expect(rows).toEqual([
    ['done/TASK-1.md', 'moved', null, 'review/TASK-1.md'],
    ['done/TASK-2.md', 'changed', 7, 'review/TASK-2.md'],
    ['fresh', 'added', null, null],
    ['gone', 'removed', null, null],
    ['kept', 'identical', null, null],
    ['new', 'moved', null, 'old'],
  ]);
});

test('files that share a name are not paired by guess', async () => {
  const { rows } = await captured({ 'a/log': '1', 'b/log': '2' }, { 'c/log': '3' });
  expect(rows.map(([, status]) => status)).toEqual(['removed', 'removed', 'added']);
});

test('the first difference is a byte offset, also where one file only grew or shrank', async () => {
  const long = 'x'.repeat(1024 * 1024 + 5);
  const { rows } = await captured(
    { accent: 'éa', grew: 'ab', long: `${long}a`, shrank: 'abc' },
    { accent: 'éb', grew: 'abc', long: `${long}b`, shrank: 'a' },
  );
  expect(rows.map(([, , offset]) => offset)).toEqual([2, 2, long.length, 1]);
});

test('compare exits 0 only for the same paths with the same bytes', async () => {
  const { path } = await captured({ 'a/t': 'x' }, { 'b/t': 'x' });
  expect(knowableJson('compare', path, 'before', 'before')).toMatchObject({
    status: 0,
    json: { identical: true },
  });
  expect(knowableJson('compare', path, 'before', 'after')).toMatchObject({
    status: 1,
    json: { identical: false },
  });
  expect(knowableJson('compare', path, 'before', 'never').json.error.code).toBe('unknown_capture');
});

test('a file with a rejected record shows its content only with hindsight', async () => {
  const early = 'id,owner,sequence\ne1,run,1\n';
  const { call } = await captured({ 't.csv': early }, { 't.csv': `${early}e2,run,2\n` });
  const [before, after] = ['before', 'after'].map((capture) => ({ capture, path: 't.csv' }));
  const show = (input: object) =>
    call('sources.difference', { before: before ?? null, after: after ?? null, ...input });
  const contract = { cutoff: '1' };
  expect(await show({ contract })).toBeNull();
  expect(await show({ contract, after: null })).not.toBeNull();
  for (const input of [{ contract, hindsight: true }, { contract: { cutoff: '2' } }]) {
    expect((await show(input))?.text?.[0]?.at(-1)).toEqual({
      isChanged: true,
      before: null,
      after: { number: 3, text: 'e2,run,2', ending: 'LF' },
    });
  }
});
