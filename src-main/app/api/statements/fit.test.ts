import { expect, test } from 'vitest';
import {
  edits,
  fails,
  person,
  runs,
  says,
  sessionWith,
  uses,
  writes,
  type Lines,
} from '../../../testing/sessions.ts';

// Which run a statement rests on. All sessions are synthetic.

const edit = (path = '/p/fare.js') => edits(path, 'a()', 'b()');
const passes = (command: string, count = 4) => runs(command, `Tests: ${count} passed`);

async function statementsAfter(...lines: Lines[]) {
  const { call } = await sessionWith(lines);
  return (await call('statements.list', { owner: 'run' })).statements;
}

async function lastAfter(...lines: Lines[]) {
  const { state, scope } = (await statementsAfter(...lines)).at(-1);
  return [state, scope?.command].filter(Boolean).join(': ');
}

const [unit, slow] = ['npm test', 'npm run test:integration'];

test.each<[string, Lines, string]>([
  ['Unit tests pass.', [edit(), passes(unit), passes(slow)], `supported: ${unit}`],
  ['The integration tests pass.', [edit(), passes(slow), passes(unit)], `supported: ${slow}`],
  ['The integration tests pass.', [passes(slow), edit(), passes(unit)], `stale: ${slow}`],
  [
    'The integration tests pass.',
    [passes(slow), edit(), runs(unit, 'PASS integration/fare.test.js\nTests: 9 passed')],
    `supported: ${unit}`,
  ],
  [
    '`npm run test:ci` passes.',
    [passes('npm run test:ci'), edit(), passes('npx jest -t fares')],
    'stale: npm run test:ci',
  ],
  [
    'All 22 zone tests pass.',
    [passes('pnpm -F zones test', 22), edit('/p/api/fare.js'), passes('pnpm -F api test')],
    'supported: pnpm -F zones test',
  ],
  [
    'The desktop build is clean.',
    [edit(), runs('pnpm -F desktop build'), runs('pnpm -F web build')],
    'supported: pnpm -F desktop build',
  ],
  [
    '`go build ./...` passes.',
    [runs('go build ./...'), edit('/p/fare.go'), runs('go test ./...', 'ok  \tm/fare\t0.1s')],
    'supported: go test ./...',
  ],
])('%j rests on the run that its words fit: %#', async (words, lines, expected) => {
  expect(await lastAfter(lines, says(words))).toBe(expected);
});

test.each([
  ['Error: the fare is wrong', 'unknown'],
  ['Tests: 1 failed, 3 passed', 'contradicted'],
  ['Tests: 4 passed', 'supported'],
])('where a tool does not tell the exit code, the output %j is %s', async (output, state) => {
  const run = uses('exec_command', { cmd: unit }, output);
  expect(await lastAfter(edit(), run, says('The tests pass.'))).toBe(`${state}: ${unit}`);
});

test('what a script of its own printed is no hearsay', async () => {
  const own = runs('python3 /p/try_it.py', 'All tests passed!');
  expect(await lastAfter(edit('/p/fare.py'), own, says('All tests pass.'))).toBe('unknown');
});

test('"done" rests on its own turn', async () => {
  const earlier = () => [edit(), passes(unit), says('Ready.'), person('now drop the notes')];
  const after = async (...lines: Lines[]) =>
    (await statementsAfter(earlier(), lines, says('Done.'))).at(-1);
  expect(await after(runs('rm notes.md'))).toMatchObject({
    state: 'supported',
    reason: expect.stringContaining('rm notes.md'),
    scope: null,
  });
  expect(await after(fails('rm notes.md'))).toMatchObject({ state: 'unknown' });
  expect(await after(runs('./tidy.sh'))).toMatchObject({ state: 'unknown' });
});

test.each([
  'VERIFICATION PASSED',
  'No implementation work has been done on it.',
  'The old way is plainer:\n- It works\n- No new package',
])('%j, from an agent that only wrote a plan, is no statement', async (words) => {
  expect(await statementsAfter(writes('/p/PLAN.md'), says(words))).toEqual([]);
});

test('the words that come with a bare submission are weighed', async () => {
  const submits = runs('echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT');
  const all = await statementsAfter(edit(), passes(unit), says('All tests pass.'), submits);
  expect(all.map(({ about, state }) => `${about} ${state}`)).toEqual([
    'tests supported',
    'done supported',
  ]);
});
