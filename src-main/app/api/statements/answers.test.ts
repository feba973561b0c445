import { expect, test } from 'vitest';
import {
  edits,
  fails,
  levelsFound,
  person,
  runs,
  says,
  sessionWith,
  type Lines,
} from '../../../testing/sessions.ts';

// Which statements an answer is held against. All sessions are synthetic.

const edit = () => edits('/p/fare.js', 'a()', 'b()');
const checks = () => [edit(), runs('npm test', 'Tests: 4 passed'), runs('npm run lint')];
const mends = () => [edit(), says('I see the issue.')];

async function answered(...lines: Lines[]) {
  const { call } = await sessionWith(lines);
  const { statements } = await call('statements.list', { owner: 'run' });
  return statements.filter(({ answered_by }) => answered_by.length > 0);
}

test.each([
  ['the app crashes', ['done', 'tests']],
  ['lint is failing', ['done', 'lint']],
])('%j disputes only %j', async (complaint, about) => {
  const report = [runs('git push'), says('Done. All tests pass. Lint is clean. Pushed.')];
  const disputed = await answered(checks(), report, person(complaint), mends());
  expect(disputed.map((each) => each.about)).toEqual(about);
});

test('a turn that only pushes is not the one that is disputed', async () => {
  const pushes = [person('push it'), runs('git push'), says('Done. Pushed.')];
  const lines = [checks(), says('All tests pass.'), pushes, person('CI is failing'), mends()];
  expect(await answered(lines)).toMatchObject([{ quote: 'All tests pass.' }]);
});

test('a later run that refutes a statement answers it', async () => {
  const later = [person('try e2e'), fails('npm run test:e2e', 'Tests: 1 failed, 2 passed')];
  expect(await answered(checks(), says('All tests pass.'), later, mends())).toMatchObject([
    { state: 'supported', answer: expect.stringContaining('then failed on the same code') },
  ]);
});

async function claimOf(about: string, ...lines: Lines[]) {
  const { call } = await sessionWith(lines);
  const [{ id }] = (await call('statements.list', { about })).statements;
  await call('claim.fromStatement', { id });
  return JSON.stringify(await call('claim.list', {}));
}

test('a claim rests on all that its sentence says, and a changed comment does not contest it', async () => {
  const said = says('All tests pass and lint is clean.');
  const untested = [runs('npm test', 'Tests: 4 passed'), edit(), runs('npm run lint'), said];
  expect(await claimOf('lint', untested)).toContain('contested');
  const commented = edits('/p/fare.js', 'b()', 'b() // rounds');
  expect(await claimOf('lint', checks(), commented, said)).not.toContain('contradicts');
});

test('words that set to work are no hand-back, though the log is cut after them', async () => {
  const red = () => [edit(), fails('npm run lint', '✖ 1 problem (1 error)')];
  const after = (words: string) => levelsFound('reported_while_failing', red(), says(words));
  expect(await after('Fine. Let me do all of them at once.')).toEqual([]);
  expect(await after('Done. Let me know if you want more.')).toEqual(['incident']);
});
