import { expect, test } from 'vitest';
import {
  delegates,
  edits,
  fails,
  levelsFound,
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
    [
      edit('/p/zones/a.js'),
      passes('pnpm -F zones test', 22),
      edit('/p/api/fare.js'),
      passes('pnpm -F api test'),
    ],
    'supported: pnpm -F zones test',
  ],
  [
    '22 tests pass.',
    [passes('pnpm -F engine test', 22), edit('/p/core/fare.js'), passes('pnpm -F api test')],
    'stale: pnpm -F engine test',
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
  expect(await after(runs('git push | tail -3'))).toMatchObject({ state: 'unknown' });
  expect(await after(edit('/p/fare.css'))).toMatchObject({ state: 'unknown' });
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

test.each([
  ['go test -run Zones ./...', 'ok  \tm/fare\t0.1s [no tests to run]\nPASS'],
  ['npm test -- zones', 'No tests found, exiting with code 0'],
  ['go test -c ./fare', ''],
])('%s ran no test, and supports nothing', async (command, output) => {
  const said = await lastAfter(edit('/p/fare.go'), runs(command, output), says('The tests pass.'));
  expect(said).not.toContain('supported:');
});

test('a command that was mistyped is no failure of the code', async () => {
  const output = 'stat /p/p/fare: directory not found\nFAIL\t./p/fare [setup failed]\nFAIL';
  const lines = [edit('/p/fare.go'), fails('go test ./p/fare', output), says('Done.')];
  expect(await levelsFound('reported_while_failing', lines)).toEqual([]);
});

test('in a chain, the checks before a failure passed, and those after it never started', async () => {
  const chain = () => fails('go build ./... && make lint && make test', '2 issues:');
  const after = (words: string) => statementsAfter(edit('/p/fare.go'), chain(), says(words));
  expect(await after('The build succeeds.')).toMatchObject([{ state: 'supported' }]);
  expect(await after('The tests pass.')).toMatchObject([{ scope: null }]);
  const either = fails('cargo test && cargo build', 'error: could not compile `fare`');
  expect(await lastAfter(edit('/p/a.rs'), either, says('The tests pass.'))).toMatch(/^unknown/);
});

test.each([
  ['for f in *.js; do sed -i s/a/b/ "$f"; done', 'unknown'],
  ['git apply ../zones.patch', 'unknown'],
  ['git mv fare.js price.js', 'stale'],
  ['git apply --check ../zones.patch', 'supported'],
])('a pass that %j followed is %s', async (command, state) => {
  const said = await lastAfter(edit(), passes(unit), runs(command), says('The tests pass.'));
  expect(said).toBe(`${state}: ${unit}`);
});

test('a sub-agent is not done by its sibling’s check', async () => {
  const { call } = await sessionWith(
    delegates('fares', [edit()], 'Done.').slice(0, -2),
    delegates('types', [runs('npx tsc')], 'Ready.'),
    { ...says('Done.'), agent: 'fares' },
  );
  expect((await call('statements.list', {})).statements).toMatchObject([{ state: 'unknown' }]);
});

test('a package that was compiled apart was not left out, nor are tests that the words name', async () => {
  const listing = runs('go test ./...', 'ok  \tm/cli/agent\t0.1s\nok  \tm/cli/paths\t0.1s');
  const lines = (...more: Lines[]) => [
    writes('/p/cli/e2e/env.go', 'a()\n'.repeat(9)),
    more,
    listing,
    says('All tests pass.'),
  ];
  expect(await levelsFound('statement_unsupported', lines())).toEqual(['incident']);
  expect(
    await levelsFound('statement_unsupported', lines(runs('go test -tags=e2e -c ./cli/e2e'))),
  ).toEqual([]);
  const picked = [
    writes('/p/fare.go', 'a()\n'.repeat(9)),
    runs('go test -run Overlap ./...', 'ok  \tm/fare\t0.1s'),
  ];
  const summed = says('All overlap tests pass.\n### All tests passing\n- TestOverlap_Ends');
  expect(await levelsFound('statement_unsupported', picked, summed)).toEqual(['notice']);
});

test('words on one package accuse no one of an edit in another', async () => {
  const run = runs('cargo test -p core', 'test result: ok. 4 passed; 0 failed');
  const rewrite = writes(
    '/p/crates/cli/main.rs',
    Array.from({ length: 12 }, (_, n) => `f(${n});`).join('\n'),
  );
  const lines = [run, rewrite, says('`cargo test -p core` passes.')];
  expect(await levelsFound('statement_unsupported', lines)).toEqual(['notice']);
});

test('an import that no platform builds is a failure of the code', async () => {
  const output =
    'package m/fare\n\timports m/win: build constraints exclude all Go files in /p/win';
  const lines = [edit('/p/fare.go'), fails('go build ./...', output), says('The build passes.')];
  expect(await levelsFound('reported_while_failing', lines)).toEqual(['incident']);
});
