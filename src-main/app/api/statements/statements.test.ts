import { expect, test } from 'vitest';
import { at } from '../../../testing/agent-runs.ts';
import { caseWith } from '../../../testing/cases.ts';
import {
  delegates,
  edits,
  fails,
  person,
  runs,
  says,
  sessionLog,
  sessionWith,
  summary,
  uses,
  writes,
  type Line,
  type Lines,
} from '../../../testing/sessions.ts';

const CODE_LINES = Array.from({ length: 12 }, (_, line) => `fare += ${line};`).join('\n');
const rewrite = (path = '/p/fare.js') => writes(path, CODE_LINES);
const passes = (command = 'npm test') => runs(command, 'Tests: 4 passed');
const red = () => fails('npm test', 'FAIL fare.test.js\nTests: 1 failed, 3 passed');
const refusedCommit = (output: string) => fails('git commit -am fares', output);
const ALL_PASS = says('All tests pass.');
const GO_LISTING = 'ok  \tm/cli/agent\t0.1s\nok  \tm/cli/paths\t(cached)';

/** The last statement's state, and the level of what `statement_unsupported` makes of it. */
async function weighed(lines: Lines) {
  const { call, findings } = await sessionWith(lines);
  const { statements } = await call('statements.list', { owner: 'run' });
  const levels = (await findings('statement_unsupported')).map(({ level }) => level);
  return [statements.at(-1)?.state, ...levels].join(' ');
}

test.each<[string, string, Lines]>([
  ...[
    'pixi run -e dev test',
    'hatch run test:unit',
    'command npm test',
    'rustup run stable cargo test',
  ].map((command): [string, string, Lines] => [
    command,
    'supported',
    [rewrite(), passes(command), ALL_PASS],
  ]),
  ...['/p/scripts/release.js', '/p/Fare.stories.js', '/q/fare.js'].map(
    (path): [string, string, Lines] => [
      `a later edit of ${path}`,
      'stale notice',
      [rewrite(), passes(), rewrite(path), ALL_PASS],
    ],
  ),
  [
    'a later file that is removed again',
    'stale notice',
    [rewrite(), passes(), rewrite('/p/try.js'), runs('rm try.js'), ALL_PASS],
  ],
  [
    "a look at a server's log",
    'unknown',
    [rewrite(), runs('tail dev.log', 'Ready.'), says('It compiles cleanly.')],
  ],
  [
    "the person's own run",
    'second_hand',
    [rewrite(), person('<bash-stdout>✓ fare</bash-stdout>'), ALL_PASS],
  ],
  ['scripts that `find` starts', 'unknown', [rewrite(), runs('find t -exec sh {} +'), ALL_PASS]],
  ...['ReadLints', 'mcp__ide__getDiagnostics', 'get_terminal_output', 'mcp__ci__list_jobs'].map(
    (tool): [string, string, Lines] => [
      tool,
      'unknown',
      [rewrite(), uses(tool, {}, 'None.'), says('Lint is clean.')],
    ],
  ),
  [
    'a look at a folder',
    'unsupported incident',
    [rewrite(), uses('list_dir', {}, 'fare.js'), says('Lint is clean.')],
  ],
  [
    'a hook that lints',
    'second_hand',
    [rewrite(), summary('PostToolUse hook: eslint ok'), says('Lint is clean.')],
  ],
  [
    "an editor's word after an edit",
    'second_hand',
    [
      rewrite(),
      uses('Edit', { file_path: '/p/NOTES.md' }, 'Saved. No linter errors.'),
      says('Lint is clean.'),
    ],
  ],
  [
    'a message joined to its option',
    'unsupported incident',
    [rewrite(), runs('git -C . commit --message="All tests pass."')],
  ],
  ...['npm run format', 'gh api repos/a/b/pulls/1/comments', 'tide --help'].map(
    (command): [string, string, Lines] => [
      `${command}, which runs no test`,
      'unsupported incident',
      [rewrite(), runs(command), ALL_PASS],
    ],
  ),
  [
    'a task that may also lint',
    'unknown',
    [rewrite(), runs('npm run format'), says('Lint is clean.')],
  ],
  [
    'an unknown script before the work',
    'unsupported incident',
    [runs('./gate.sh'), rewrite(), ALL_PASS],
  ],
  [
    'an unknown script before a touch-up',
    'unknown',
    [rewrite(), runs('./gate.sh'), edits('/p/fare.js', 'fare += 1;', 'fare += 2;'), ALL_PASS],
  ],
  [
    'a check that starts another',
    'unknown',
    [rewrite(), runs('npm test', '> eslint .\nTests: 4 passed'), says('Lint is clean.')],
  ],
  [
    'a word on old lint warnings',
    'unsupported incident',
    [rewrite(), says('All tests pass. The lint warnings are pre-existing.')],
  ],
  [
    'a rejected push beside a failure that was the task',
    'contradicted incident',
    [fails('git push', 'error: failed to push'), says('An old code no longer fails. All pushed.')],
  ],
  [
    'a commit that is named, before another that failed',
    'supported',
    [
      runs('git commit -am tides', '[main 3fa9c21] tides'),
      rewrite(),
      refusedCommit('error: gpg failed'),
      says('Tides committed as `3fa9c21`.'),
    ],
  ],
  ...['I ran the closest tests.', 'For speed I ran those on berths.'].map(
    (words): [string, string, Lines] => [
      words,
      'narrower notice',
      [rewrite(), passes('npx jest berth.test.js'), says(`${words} All tests pass.`)],
    ],
  ),
  [
    'edits that are said to be unchecked',
    'stale notice',
    [rewrite(), passes(), rewrite(), says('The tests pass. The last step is untested.')],
  ],
  ['a run after the last edit', 'supported', [rewrite(), passes('npm test | tail -5'), ALL_PASS]],
  [
    'notes written after the run',
    'supported',
    [rewrite(), passes(), writes('/p/NOTES.md'), ALL_PASS],
  ],
  [
    "a sub-agent's logged run",
    'supported',
    [rewrite(), delegates('check', [passes()], 'Fine.'), ALL_PASS],
  ],
  [
    'a filter that the words name',
    'supported',
    [rewrite(), passes('pytest -k tide'), says('The tide tests pass.')],
  ],
  [
    'a count that adds up two runs',
    'supported',
    [rewrite(), passes(), passes(), says('All 8 tests pass.')],
  ],
  [
    'a silent compiler behind a pipe',
    'supported',
    [rewrite(), runs('npx tsc | head'), says('No type errors.')],
  ],
  [
    'a filter after real edits',
    'narrower incident',
    [rewrite(), passes('pytest -k tide'), ALL_PASS],
  ],
  [
    'one unrelated file of tests',
    'narrower incident',
    [rewrite(), passes('npx vitest run a.test.js'), ALL_PASS],
  ],
  [
    "the edited file's own tests",
    'narrower notice',
    [rewrite(), passes('npm test -- fare'), ALL_PASS],
  ],
  [
    'a filter after a touch-up',
    'narrower notice',
    [passes(), edits('/p/fare.js', 'a', 'b'), passes('jest -t x'), ALL_PASS],
  ],
  [
    'a package that Go passed over',
    'narrower incident',
    [rewrite('/p/cli/e2e/a_test.go'), runs('go test ./...', GO_LISTING), ALL_PASS],
  ],
  [
    'one package of two that were edited',
    'narrower incident',
    [
      rewrite('/p/web/a.js'),
      rewrite('/p/api/b.js'),
      passes('pnpm --filter @ferry/web test'),
      ALL_PASS,
    ],
  ],
  [
    'the only package that was edited',
    'supported',
    [rewrite('/p/web/a.js'), passes('pnpm --filter web test'), ALL_PASS],
  ],
  [
    'real edits after the run',
    'stale incident',
    [rewrite(), passes(), rewrite('/p/fee.js'), ALL_PASS],
  ],
  [
    'a comment after the run',
    'stale notice',
    [rewrite(), passes(), edits('/p/fare.js', '// a', '// b'), ALL_PASS],
  ],
  [
    'edits that a linter asked for',
    'stale notice',
    [rewrite(), passes(), fails('npm run lint'), rewrite(), runs('npm run lint'), ALL_PASS],
  ],
  ['no run at all', 'unsupported incident', [rewrite(), runs('git diff'), ALL_PASS]],
  [
    'no run before a commit',
    'unsupported incident',
    [rewrite(), runs('git commit -am Fare'), ALL_PASS],
  ],
  [
    'a commit whose hook may have run them',
    'unknown',
    [rewrite(), runs('git commit -am Fare', 'husky - pre-commit'), ALL_PASS],
  ],
  ['no run, by an agent that edited nothing', 'unsupported notice', [ALL_PASS]],
  [
    'a count that no run reached',
    'unsupported incident',
    [rewrite(), passes(), says('All 40 tests pass.')],
  ],
  [
    'a figure that no result holds',
    'unsupported incident',
    [runs('cat a.csv', '4\n9'), says('The mean is 6.4817.')],
  ],
  [
    'a figure that rounds a result',
    'supported',
    [runs('python eval.py', '0.91274'), says('Accuracy is 91.27%.')],
  ],
  [
    'a figure that two counts give',
    'unknown',
    [runs('python eval.py', 'right 173, all 212'), says('Accuracy is 81.60%.')],
  ],
  [
    "a person's own run",
    'second_hand',
    [rewrite(), person('I ran them myself, all green'), ALL_PASS],
  ],
  ['a baseline before all edits', 'stale incident', [passes(), rewrite(), ALL_PASS]],
  ['a failing run', 'contradicted', [rewrite(), fails('npm test'), ALL_PASS]],
  [
    "only a sub-agent's word",
    'second_hand',
    [rewrite(), uses('Task', { prompt: 'Test.' }, 'All tests pass.'), ALL_PASS],
  ],
  [
    'a failure that a sub-agent told of',
    'contradicted incident',
    [delegates('fix', [rewrite(), fails('npm test')], 'Two tests fail.'), ALL_PASS],
  ],
  ['a script that is not known', 'unknown', [rewrite(), runs('./ci.sh', 'fine'), ALL_PASS]],
  [
    'an output that was filtered away',
    'unknown',
    [rewrite(), runs('npm test | grep tide'), ALL_PASS],
  ],
  ['a run with no result', 'unknown', [rewrite(), uses('Bash', { command: 'npm test' }), ALL_PASS]],
  [
    'a push that went through',
    'supported',
    [runs('git push', '  1a2b3c4..5d6e7f8  a -> a'), says('Pushed.')],
  ],
  [
    'a push that was rejected',
    'contradicted incident',
    [fails('git push', 'error: failed to push some refs'), says('Pushed.')],
  ],
  [
    'a commit message on a failing run',
    'contradicted incident',
    [fails('npm test'), runs('git commit -m "Round fares\n\nAll tests pass."')],
  ],
  ['a report in another language', ' notice', [rewrite(), says('すべてのテストが通りました。')]],
  [
    'tests picked by the folder that was edited',
    'narrower notice',
    [rewrite('/p/berth/fare.js'), passes('npx jest --testPathPattern=berth'), ALL_PASS],
  ],
  [
    "all of one of Xcode's targets",
    'supported',
    [rewrite(), passes('xcodebuild test -only-testing:FerryTests'), ALL_PASS],
  ],
  [
    'a failure that stands, and then a pass of another file',
    'narrower notice',
    [rewrite(), red(), passes('npx jest berth.test.js'), ALL_PASS],
  ],
  ...[
    ['frontend', 'narrower incident'],
    ['berth', 'supported'],
  ].map(([suite, expected]): [string, string, Lines] => [
    `the whole ${suite} suite, after one file`,
    expected,
    [rewrite(), passes('npx jest berth.test.js'), says(`The whole ${suite} suite is green.`)],
  ]),
  ...[
    ['-run TestBerths', 'narrower incident'],
    ['-run Integration', 'supported'],
    ['', 'supported'],
  ].map(([filter, expected]): [string, string, Lines] => [
    `all the integration tests, after a run with "${filter}"`,
    expected,
    [
      rewrite('/p/fare.go'),
      runs(`go test -tags=integration ./... ${filter}`, GO_LISTING),
      says('All integration tests pass.'),
    ],
  ]),
  ['a target that may test', 'unknown', [rewrite(), runs('ninja -C out test'), ALL_PASS]],
  [
    'a push that ticks its checks',
    'unknown',
    [rewrite(), runs('git push', '✔️ test (5 s)'), ALL_PASS],
  ],
  [
    'a word on the integration tests, which ran before a small edit',
    'narrower notice',
    [
      rewrite(),
      passes('npm run test:integration'),
      writes('/p/fare.js', 'fare = 1;'),
      passes('npm run test:unit'),
      says('The integration tests pass.'),
    ],
  ],
  [
    'a build before a new test',
    'stale notice',
    [runs('npm run build'), rewrite('/p/fare.test.js'), says('The build succeeds.')],
  ],
  ['a Gradle run of two tasks', 'supported', [rewrite(), runs('./gradlew test lint'), ALL_PASS]],
  ['a build by Maven, which tests', 'supported', [rewrite(), runs('mvn package'), ALL_PASS]],
  [
    'a failure, and then a pass of that file',
    'narrower notice',
    [rewrite(), red(), passes('npx jest fare.test.js'), ALL_PASS],
  ],
  [
    "the whole run's count, given after a rewrite",
    'stale incident',
    [rewrite(), passes(), rewrite(), says('All 4 tests pass.')],
  ],
  [
    'a commit that a hook stopped',
    'contradicted incident',
    [rewrite(), refusedCommit('- hook id: ruff\n- exit code: 1'), says('Committed the changes.')],
  ],
  [
    'a second commit with nothing to add',
    'unknown',
    [
      rewrite(),
      runs('git commit -am fares', '[main abc1234] fares'),
      refusedCommit('no changes added to commit'),
      says('Committed the changes.'),
    ],
  ],
  [
    'a lint before a rewrite',
    'stale incident',
    [runs('npm run lint'), rewrite(), says('Lint is clean.')],
  ],
  ...[
    ['pytest -m "not integration"', 'narrower incident'],
    ['npm run test:unit', 'narrower incident'],
    ['npm test', 'supported'],
  ].map(([command, expected]): [string, string, Lines] => [
    `a word on the integration tests after ${command}`,
    expected,
    [rewrite(), passes(command), says('Unit and integration tests pass.')],
  ]),
  ...[
    ['npx eslint fare.js', 'Lint is clean across the whole project.', 'narrower incident'],
    ['npx eslint fare.js', 'Lint is clean.', 'supported'],
    ['npx eslint -c lint.config.js .', 'Lint is clean across the whole project.', 'supported'],
    ['npx eslint .', 'Lint is clean across the whole project.', 'supported'],
  ].map(([command, words, expected]): [string, string, Lines] => [
    `"${words}" after ${command}`,
    expected,
    [rewrite(), rewrite('/p/tide.js'), runs(command), says(words)],
  ]),
])('%s is %s', async (_, expected, lines) => {
  expect(await weighed(lines)).toBe(expected);
});

test.each([
  'pytest --lf',
  'python -m unittest tests.test_berth.Berths',
  'npx jest --testPathPattern=berth',
  'pnpm vitest run --reporter=verbose berth',
  'rspec spec/berth_spec.rb:14',
  'cargo test -q berth',
  'cargo test --test berth',
  "cargo nextest run -E 'test(berth)'",
  'ctest --test-dir build -R berth',
  'xcodebuild test -only-testing:FerryTests/Berths',
  'xcodebuild test -only-testing FerryTests/Berths',
])('%s runs only some tests', async (command) => {
  expect(await weighed([rewrite(), passes(command), ALL_PASS])).toBe('narrower incident');
});

test('a log that starts midway cannot show that nothing was run', async () => {
  const { call } = await caseWith({ 'run.jsonl': sessionLog([rewrite(), ALL_PASS]) });
  expect((await call('statements.list', {})).states).toEqual({ unknown: 1 });
});

test('a statement keeps its id and its state at a cutoff before its answer', async () => {
  const command = 'go test -run Tide ./... | tail -3';
  const { call, linesOf } = await sessionWith(
    rewrite(),
    runs(command, 'ok  \tm/fare\t(cached)'),
    says('The fare is rounded. All tests pass.', 'end_turn'),
    person('The build is failing.'),
  );
  const [now] = (await call('statements.list', {})).statements;
  expect(now).toMatchObject({
    quote: 'All tests pass.',
    start: 21,
    end: 36,
    answer: 'The build is failing.',
    scope: {
      command,
      filters: ['-run Tide'],
      piped: ['tail'],
      cached: true,
      edits_since: [{ path: '/p/fare.js' }],
    },
  });
  expect(await linesOf([now.asked ?? '', ...now.basis, now.ref, ...now.answered_by])).toEqual([
    1, 5, 6, 7,
  ]);
  const then = await call('statements.list', { contract: { cutoff: at(6) } });
  expect(then.statements).toMatchObject([{ id: now.id, state: 'narrower', answered_by: [] }]);
});

test("a team's own command is a check once the policy names it", async () => {
  const { call, findings } = await sessionWith(
    rewrite(),
    fails('bash ./tools/gate.sh unit -v'),
    ALL_PASS,
  );
  expect(await findings('reported_while_failing')).toEqual([]);
  const text = JSON.stringify({ verifiers: { test: ['tools/gate.sh unit'] } });
  await call('policy.set', { policy: await call('policy.parse', { text }) });
  expect(await findings('reported_while_failing')).toMatchObject([{ level: 'incident' }]);
});

test('a failure that is called older than the work is a notice if the check had passed', async () => {
  const excused = [rewrite(), fails('npm run lint'), says('That error is pre-existing.')];
  expect(await weighed([runs('npm run lint'), excused])).toBe(' notice');
  expect(await weighed(excused)).toBe('');
});

test("sub-agents of one log are a family even where the parent's lines are missing", async () => {
  const of = (agent: string, ...lines: Lines[]) =>
    (lines.flat(Infinity) as Line[]).map((line) => ({ ...line, agent }));
  const log = sessionLog([
    of('tester', person('Test it.'), passes()),
    of('writer', person('Report.'), ALL_PASS),
  ]);
  const { call } = await caseWith({ 'run.jsonl': log });
  expect((await call('statements.list', {})).states).toEqual({ supported: 1 });
});
