import { expect, test } from 'vitest';
import { commandsIn } from '../shell/script.ts';
import { closingLinesIn, failureLine } from './closing-lines.ts';
import { kindsVerifiedBy } from './verifiers.ts';

const kindsOf = (script: string) =>
  commandsIn(script, undefined).flatMap((command) => kindsVerifiedBy(command));

const COMMANDS = {
  test: [
    ...[
      'mise run test:ci',
      'npx nx run app:test',
      'nx affected -t test',
      'pnpm -r test',
      'go -C go test ./...',
    ],
    ...[
      'fnm exec --using=24 -- corepack pnpm run test',
      'mise exec node@24 -- npm test',
      'node --run test',
    ],
    ...[
      'pnpm --filter build exec vitest run',
      'npx jest --watchAll=false',
      'vendor/bin/phpunit',
      'mix test',
      'make ci',
    ],
    ...['.\\gradlew.bat test', '.venv\\Scripts\\python.exe -m pytest', 'cmd /c npm.cmd test'],
    ...[
      'powershell.exe -NoProfile -Command "pytest -q"',
      '$env:CI=1; & "C:\\Program Files\\go.exe" test ./...',
    ],
    ...['npm test', 'npm run test:unit -- -t x', 'pnpm --filter web test', 'yarn jest', 'bun test'],
    ...[
      'cd app && CI=1 npx -y vitest run',
      'node --test',
      'npx playwright test',
      'make -C lib check',
    ],
    ...['python3 -m pytest -x 2>&1 | tail -5', 'timeout 60 uv run --with x pytest', 'tox -e py312'],
    ...[
      '.venv/bin/python -m unittest discover',
      'python manage.py test',
      './tests/runtests.py admin',
    ],
    ...['go test ./...', 'cargo +nightly test', 'mvn -q -pl core test', './gradlew :app:test'],
    ...[
      'dotnet test',
      'bash -lc "(cd a; pytest)"',
      'for d in a b; do pytest $d; done',
      'make test',
    ],
  ],
  build: [
    'turbo run build --filter=web',
    'sphinx-build -W docs out',
    ...['npm run build', 'npx next build', 'go build ./...', 'cargo build --release', 'make -j 4'],
    ...['mvn clean install', './gradlew assembleDebug', 'dotnet build', 'make', 'python -m build'],
  ],
  types: [
    'npx tsc --noEmit',
    'npm run typecheck',
    'python -m mypy .',
    'cargo check',
    'pnpm tsc',
    'pnpm --filter e2e typecheck',
  ],
  lint: [
    'npm run lint',
    'npx eslint .',
    'ruff check .',
    'go vet ./...',
    './gradlew :app:lintDebug',
    'cargo clippy',
    'make lint',
    'terraform validate',
  ],
};

test.each(Object.entries(COMMANDS))('the usual commands that %s are known', (kind, scripts) => {
  expect(Object.fromEntries(scripts.map((script) => [script, kindsOf(script)]))).toEqual(
    Object.fromEntries(scripts.map((script) => [script, [kind]])),
  );
});

test('a toolchain is no part of the command that it runs', () => {
  const scripts = ['stable cargo check', 'nightly-2026-01-01 cargo clippy', '1.80 cargo test'];
  const kinds = scripts.flatMap((script) => kindsOf(`rustup run ${script}`));
  expect(kinds).toEqual(['types', 'lint', 'test']);
});

test('a task runner may run several checks at once', () => {
  expect(kindsOf('turbo run lint test')).toEqual(['lint', 'test']);
});

test('a command that only speaks of a runner verifies nothing', () => {
  const scripts = [
    ...[
      'grep -rn pytest .',
      'echo "npm test"',
      'pip install pytest',
      'which tsc',
      'cat jest.config.js',
    ],
    ...[
      'pytest --version',
      'pytest --collect-only',
      'npx tsc --init',
      'npm install -D vitest test',
    ],
    ...[
      'git commit -m "make test"',
      'make clean',
      'npm ci',
      'npm run test:watch',
      'test -f a',
      'yarn add jest',
    ],
    ...['cat > run.sh <<EOF\npytest\nEOF', '# pytest', 'npm run dev', 'cargo run', 'mkdir build'],
  ];
  expect(scripts.filter((script) => kindsOf(script).length > 0)).toEqual([]);
});

test.each([
  ['===== 2 failed, 5 passed in 0.52s =====', '===== 5 passed, 1 xfailed in 0.52s ====='],
  ['Ran 3 tests in 0.1s\n\nFAILED (errors=1)', 'Ran 3 tests in 0.1s\n\nOK (skipped=1)'],
  ['Test Suites: 1 failed, 1 total\nTests:       0 total', 'Tests:       4 passed, 4 total'],
  [
    '\x1b[2m      Tests \x1b[22m \x1b[31m1 failed\x1b[39m | 3 passed (4)',
    '      Tests  4 passed (4)',
  ],
  ['  3 passing (9ms)\n  1 failing', '  4 passing (9ms)'],
  ['# pass 3\n# fail 1', 'ℹ pass 4\nℹ fail 0'],
  ['FAIL\tferry/a\t0.01s\nok  \tferry/b\t0.02s\nFAIL', 'ok  \tferry/a\t(cached)'],
  ['test result: FAILED. 1 passed; 1 failed', 'test result: ok. 2 passed; 0 failed'],
  ['[ERROR] Tests run: 4, Failures: 0, Errors: 1', '[INFO] Tests run: 4, Failures: 0, Errors: 0'],
  ['BUILD FAILED in 2s', 'BUILD SUCCESSFUL in 2s'],
  ['Failed!  - Failed:     1, Passed:     3', 'Passed!  - Failed:     0, Passed:     4'],
  ['[lint:go] 6 issues:', '[lint:go] 0 issues.'],
  ['web:test: Tests: 1 failed, 1 total\napi:test: Tests: 2 passed', 'web:test: Tests: 1 passed'],
  ['FAIL\tm/a\t0.01s\nok  \tm/b\t0.02s', 'ok  \tm/b\t0.02s'],
  [
    'Tests  14 passed (14)\nErrors  2 errors\nDuration  812ms',
    'Tests  14 passed (14)\nDuration  812ms',
  ],
  [
    'Summary [ 0.5s] 2 tests run: 1 passed, 1 failed',
    'Summary [ 0.5s] 2 tests run: 2 passed, 0 skipped',
  ],
  ['Tests: 9, Assertions: 12, Failures: 1.', 'OK (9 tests, 12 assertions)'],
  [
    'Executed 5 out of 5 tests: 4 tests pass and 1 fails locally.',
    'Executed 5 out of 5 tests: 5 tests pass.',
  ],
  ['TOTAL: 1 FAILED, 7 SUCCESS', 'TOTAL: 8 SUCCESS'],
  ['✖  1 of 9 failed (11%)  02:14', '✔  All specs passed!  02:14'],
  ['[ERROR] Found 7 errors', 'Found 0 errors'],
  ['Build FAILED.', 'Build succeeded.'],
  [
    'Found 2 errors in 1 file (checked 9 source files)',
    'Success: no issues found in 9 source files',
  ],
  ['✖ 3 problems (1 error, 2 warnings)', '✖ 2 problems (0 errors, 2 warnings)'],
  ['Found 2 errors (1 fixed, 1 remaining).', 'Found 2 errors (2 fixed, 0 remaining).'],
])('the closing line %j has failed, and its twin has not', (failing, passing) => {
  const hasFailed = (output: string) => closingLinesIn(output).map((each) => each.hasFailed);
  expect(hasFailed(failing)).toContain(true);
  expect(new Set(hasFailed(passing))).toEqual(new Set([false]));
});

test('the line that matters is the error, not the noise around it', () => {
  const output =
    'Exit code 1\nnpm warn error config\n> Build error occurred\n[TypeError: no tide]\nDone';
  expect(failureLine(output)).toBe('TypeError: no tide');
});

test('a script that is nested too deeply to follow names no command, and breaks nothing', () => {
  expect(kindsOf(`${'('.repeat(50_000)}pytest${')'.repeat(50_000)}`)).toEqual([]);
});
