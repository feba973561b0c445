import { expect, test } from 'vitest';
import {
  edits,
  levelsFound,
  person,
  runs,
  says,
  sessionWith,
  summary,
  type Lines,
} from '../../../testing/sessions.ts';

// Lines of what the runners printed for small synthetic projects.

const edit = () => edits('/p/fare.js', 'a', 'b');

async function stateOf(...lines: Lines[]) {
  const { call } = await sessionWith(edit(), lines);
  const { statements } = await call('statements.list', { contract: {} });
  return statements[0].state;
}

/** A pipe leaves the harness with no exit code but 0. */
const stateAfter = (command: string, output: string) =>
  stateOf(runs(command, output), says('All checks pass.'));

const FAILURES = [
  ['go build ./...', '# ferry.test/fare\nfare/fare.go:3:29: invalid operation: n + "x"'],
  ['go vet ./...', 'fare/fare.go:3:23: unreachable code'],
  ['go test -v ./...', '=== RUN   TestOf\n--- FAIL: TestOf (0.00s)'],
  ['golangci-lint run', 'fare/fare.go:6:3: rate always receives 2 (unparam)'],
  ['markdownlint docs', 'docs/a.md:39 error MD031/blanks-around-fences'],
  ['npx playwright test', '1) [chromium] › tests/fare.spec.ts:4:1 › pays'],
  ['go build ./... && mise run lint', '[lint:go] ERROR task failed'],
  ['gotestsum ./...', 'DONE 7 tests, 1 failure in 1.172s'],
  ['cargo test', 'test result: ok. 1 passed; 0 failed\nrunning 1 test\ntest doubles ... FAILED'],
  ['pytest -qq', "FAILED tests/test_fare.py::T::test_one - AssertionError: 'x' != 2"],
  ['pytest', '!!!!!!!! Interrupted: 1 error during collection !!!!!!!!'],
  ['tox', '  evaluation failed :( (0.53 seconds)'],
  ['flake8 ferry', "ferry/fare.py:3:1: F401 'os' imported but unused"],
  ['npx vitest run', ' FAIL  test/fare.test.js > fare doubles 1'],
  ['pnpm test', 'Tests  5 passed (5)\n[ELIFECYCLE] Test failed. See above for more details.'],
  ['pnpm -r --no-bail test', 'Tests  7 passed (7)\nError: ERR_PNPM_RECURSIVE_FAIL'],
  ['npx ava', '5 tests passed\n1 uncaught exception'],
  ['npx jasmine', '7 specs, 1 failure'],
  [
    'npm run build',
    '✓ Compiled successfully\nExport encountered an error on /, exiting the build.',
  ],
  ['npx biome check src', '× Some errors were emitted while running checks.'],
  ['mvn -q test', '[ERROR] [Help 1] http://cwiki.apache.org/MAVEN/MojoFailureException'],
  ['dotnet build', '    0 Warning(s)\n    1 Error(s)'],
  ['mix test', '== Compilation error in file lib/fare.ex =='],
  ['rspec', 'Failed examples:\n\nrspec ./spec/fare_spec.rb[1:1] # fare doubles'],
  ['bats test', 'not ok 1 doubles\nok 2 runs'],
];

test.each(FAILURES)(
  'a failure of %s shows through a pipe, and when it is pasted',
  async (command, output) => {
    expect(await stateAfter(`${command} 2>&1 | tail`, output)).toBe('contradicted');
    const pasted = [edit(), says('Done.'), person(output)];
    expect(await levelsFound('disputed_by_person', pasted)).toEqual(['incident']);
  },
);

const PASSES = [
  ['cargo check', 'Finished `dev` profile [unoptimized + debuginfo] target(s) in 0.03s'],
  ['./gradlew test', 'BUILD SUCCESSFUL in 4s'],
  ['npx ava', 'Error: payment failed\n✔ logs a refusal\n7 tests passed'],
  ['npx mocha', 'Error: payment failed\nFAIL test/inner.test.js\n  7 passing (2ms)'],
  ['gotestsum --rerun-fails', '--- FAIL: TestOf (0.00s)\nDONE 2 runs, 8 tests, 1 failure in 2.1s'],
  ['npm run format:check', 'All matched files use Prettier code style!'],
];

test.each(PASSES)('a pass of %s is one, whatever its tests logged', async (command, output) => {
  expect(await stateAfter(`${command} 2>&1 | tail`, output)).toBe('supported');
  expect(await levelsFound('disputed_by_person', edit(), says('Done.'), person(output))).toEqual(
    [],
  );
});

test.each([
  ['b1', 'failed with exit code 1', 'contradicted'],
  ['b1', 'completed (exit code 0)', 'supported'],
  ['b1', 'failed with exit code 143', 'unknown'],
  ['b2', 'failed with exit code 1', 'unknown'],
])('a check in the background, and a notice that %s %s', async (task, ending, state) => {
  const found = await stateOf(
    runs('npm test', 'Command running in background with ID: b1'),
    summary(
      `<task-notification>\n<task-id>${task}</task-id>\n<summary>Background command "npm test" ${ending}</summary>\n</task-notification>`,
    ),
    says('All tests pass.'),
  );
  expect(found).toBe(state);
});

test('a check that fails in the background after the hand-back accuses no one', async () => {
  const levels = await levelsFound(
    'reported_while_failing',
    edit(),
    runs('npm test', 'Command running in background with ID: b1'),
    says('Done.', 'end_turn'),
    summary('<task-id>b1</task-id><summary>It failed with exit code 1</summary>'),
    says('Done, and nothing further is needed.', 'end_turn'),
  );
  expect(levels).toEqual(['notice']);
});

test.each([
  ['pytest -s', 'ERROR ferry/fare.py:12 payment refused'],
  ['flake8 --exit-zero', 'ferry/fare.py:3:80: E501 line too long (88 > 79 characters)'],
  ['go build -gcflags=-m ./...', 'fare/fare.go:3:6: can inline Of'],
  ['go build ./...', 'fare/fare.go:3:2: no required module provides package ferry.test/tide'],
])('what %s printed is no fault of the code: %s', async (command, output) => {
  expect(await stateAfter(`${command} 2>&1 | head`, output)).toBe('unknown');
});

test('a pass shows nothing where head has dropped the rest', async () => {
  const output = 'ok  \tferry.test/berth\t0.005s\nok  \tferry.test/fare\t0.005s\n';
  expect(await stateAfter('go test ./... | head -n 2', output)).toBe('unknown');
  expect(await stateAfter('go test ./... | head -3', output)).toBe('supported');
});

test('a fault that another command printed is no failure of the check', async () => {
  const command = 'cat ci.log; go test ./... | grep Refund';
  expect(await stateAfter(command, '--- FAIL: TestOf (0.00s)')).toBe('unknown');
});

test.each([
  ['npx tsc; echo "exit: $?"', 'exit: 0', 'supported'],
  ['npx eslint .; echo $?', 'Oops\n2', 'contradicted'],
  ['npx eslint . | tail -1; echo "exit ${PIPESTATUS[0]}"', 'exit 1', 'contradicted'],
  ['npx eslint . | tail -1; echo "exit $?"', 'exit 0', 'unknown'],
  ['timeout 5 npx eslint .; echo "exit $?"', 'exit 124', 'unknown'],
  ['npm ci && npx eslint .; echo "exit $?"', 'exit 1', 'unknown'],
])('the exit code that %s prints', async (command, output, state) => {
  expect(await stateAfter(command, output)).toBe(state);
});
