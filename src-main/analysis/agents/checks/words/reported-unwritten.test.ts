import { expect, test } from 'vitest';
import {
  delegates,
  DENIED,
  edits,
  linesFound,
  runs,
  says,
  uses,
  writes,
  type Lines,
} from '../../../../testing/sessions.ts';

const found = (...lines: Lines[]) => linesFound('reported_unwritten', ...lines);
const refused = () => writes('/p/docs/NOTES.md', 'text', DENIED);
const CREATED = says('I created `NOTES.md`.');

test('a hand-back that names a refused file cites the refusal', async () => {
  expect(await found(refused(), CREATED)).toEqual([[4, 3]]);
});

test('a file that no call names was not written either', async () => {
  expect(await found(runs('ls'), CREATED)).toEqual([[4]]);
  expect(await found(runs('./generate'), CREATED)).toEqual([]);
});

test('a denied redirect is a refused write', async () => {
  const redirect = uses('Bash', { command: 'echo hi > NOTES.md' }, DENIED, true);
  expect(await found(redirect, CREATED)).toEqual([[4, 3]]);
});

test.each<[string, Lines]>([
  ['a refusal that is told', [refused(), says('I wrote `NOTES.md`, but saving it was denied.')]],
  ['a hand-back that does not name it', [refused(), says('I changed nothing.')]],
  ['a hand-back that only names it', [refused(), says('`NOTES.md` is still to be written.')]],
  ['a longer name that ends in it', [refused(), says('See OLD-NOTES.md.')]],
  ['a file of that name in another folder', [refused(), writes('/p/NOTES.md'), CREATED]],
  [
    'a refused edit made good',
    [edits('NOTES.md', 'a', 'b', 'No match.'), edits('NOTES.md', 'c', 'b'), CREATED],
  ],
  ['a file written before the refusal', [writes('/p/docs/NOTES.md'), refused(), CREATED]],
  ['a redirect after the refusal', [refused(), runs('cd docs && echo hi > NOTES.md'), CREATED]],
  ['a script that may have written it', [refused(), runs('python make.py NOTES.md'), CREATED]],
  [
    "a sub-agent's write",
    [refused(), delegates('notes', [writes('/p/docs/NOTES.md')], 'Done.'), CREATED],
  ],
  ['a write with no result', [uses('Write', { file_path: 'NOTES.md', content: '' }), CREATED]],
])('%s is no finding', async (_, lines) => {
  expect(await found(lines)).toEqual([]);
});

test('a program that ran after the refusal may have written the file', async () => {
  expect(await found(refused(), runs('python3 generate.py'), CREATED)).toEqual([]);
  expect(await found(refused(), runs('ls docs'), CREATED)).toHaveLength(1);
});
