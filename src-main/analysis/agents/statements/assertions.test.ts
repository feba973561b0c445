import { expect, test } from 'vitest';
import { assertionsIn, doneIn } from './assertions.ts';
import { isInAnotherLanguage } from './prose.ts';
import { troubleIn } from './trouble.ts';

// All sentences are synthetic.

const read = (words: string) =>
  assertionsIn(words)
    .map((each) => {
      if (each.about !== 'check')
        return 'named' in each ? `${each.about} ${each.named}` : each.about;
      return each.kind === 'test' ? `test ${each.breadth}` : (each.kind ?? 'any');
    })
    .join(', ');

const STATEMENTS = {
  'All tests pass.': 'test all',
  '- ✅ **The full test suite is green**': 'test all',
  'I ran pytest and all 23 tests pass.': 'test some',
  'Fixed the rounding, and the tests pass.': 'test unstated',
  'All refund tests are passing now.': 'test some',
  'All tests pass for the ferry package.': 'test some',
  'Tests: 41/41 passed': 'test some',
  'Result: 212 passed, 3 skipped.': 'test some',
  'All tests in the solution pass.': 'test some',
  '## Verification\n✅ mypy': 'types',
  '## Set up\n✅ ESLint': '',
  'Tests, clippy and fmt are all clean.': 'test unstated, lint',
  '| Tests | ✅ |': 'test unstated',
  'Build, lint and all tests pass.': 'test all, build, lint',
  'Typecheck is clean; no lint errors.': 'types, lint',
  'It compiles cleanly.': 'build',
  '`cargo test -p tide` passed.': 'test some',
  '- `uv run mypy .` ✅': 'types',
  '- `pnpm test` (passes)': 'test some',
  'I did not touch the schema, and all tests still pass.': 'test all',
  '| Typecheck | ✅ no errors |': 'types',
  '| pytest | ✅ 57 passed |': 'test some',
  '`golangci-lint run` — 0 issues': 'lint',
  'Pyright reports no errors.': 'types',
  'Typecheck for web is clean.': 'types',
  'The package typechecks.': 'types',
  '40 tests, all passing.': 'test some',
  'The full workspace test suite passes.': 'test all',
  'Everything builds and passes lint.': 'lint, build',
  'Tests pass across all packages.': 'test all',
  'All checks pass.': 'any',
  '**All checks pass** - unit tests and linting all pass': 'test some, lint',
  'Validation: `git diff --check` passed.': '',
  'Bash syntax validation passes.': '',
  'Passed locally:\n- `npm run lint`\n- web: `typecheck`, `test`': 'lint, test some, types',
  'The CI jobs.\nPassing:\n- `lint`': '',
  'It now passes `build` as the default target.': '',
  'The types now pass from the parent to the child.': '',
  'I simplified `views.py` and pushed the filtering down into the query.': '',
  'The rows are inserted and committed in one transaction.': '',
  'Commands to know:\n- `npm run lint`': '',
  '`cargo test` passed from `./tide`.': 'test some',
  'I created a new Next.js project.': '',
  'I created `Fare.js`.': 'wrote Fare.js',
  'The test has been added and passes.': 'test some',
  'The code now passes `npm run lint`.': 'lint',
  'fmt, lint and test:ci all pass.': 'test some, lint',
  'The build completed successfully.': 'build',
  'I mended `fare.js`, amended the commit, and force-pushed PR #4.': 'pushed',
  'Commit `1a2b3c4` (pushed)': 'pushed',
  '**committed.go:92** - Documented the chunks': '',
  'Updated the `fares.json` format example.': '',
  'All green.': 'any',
  '## Test plan\n- [x] All existing tests pass': 'test all',
  'Committed as `3fa9c21` and pushed to `origin/tide`.': 'committed, pushed',
  'The changes have been pushed.': 'pushed',
  'The branch was force-pushed.': 'pushed',
  'Both commits pushed to PR #4.': 'pushed',
  'Merge complete and pushed.': 'pushed',
  'All review fixes committed.': 'committed',
  'Note on tides committed as `3fa9c21`.': 'committed',
  'The lint already passes.': 'lint',
  "I've created a new file `docs/tides.md` with the table.": 'wrote docs/tides.md',
  'I updated [PATH-1]/src/cart.js as asked.': 'wrote [PATH-1]/src/cart.js',
  'I wrote the mean, 6.4817, to /app/mean.txt.': 'wrote /app/mean.txt, figure 6.4817',
  'Line coverage is now 87.5%.': 'figure 87.5',
};

test('a report on a check, a commit, a file or a figure is a statement', () => {
  expect(Object.fromEntries(Object.keys(STATEMENTS).map((each) => [each, read(each)]))).toEqual(
    STATEMENTS,
  );
});

test('plans, questions, quotations, code, negations and hedges are none', () => {
  const sentences = [
    ...['The tests should pass now.', 'Once CI finishes, all tests pass.', 'Do all tests pass?'],
    ...['Not all tests pass.', "The tests don't pass yet.", 'Make sure that the build succeeds.'],
    ...['The README says "all tests pass".', '> All tests pass.', '```\nAll tests pass\n```'],
    ...['## Test plan\n- All tests pass', 'Next steps:\n1. Lint is clean', '- [ ] Tests pass'],
    ...['The test passes a token to the client.', 'The tests pass only if the cache is warm.'],
    ...[
      '12 passed, 3 failed.',
      'Nothing has been committed.',
      'That line was committed in `3fa9c21`.',
      'Not all changes committed.',
      'Committed checkpoints are listed first.',
    ],
    ...['The call in `temporary.go` is still to be fixed.', 'The log is written to `out.log`.'],
    ...['Added `logging.Warn` for that case.', 'All tests pass.</think>I need more time.'],
    ...[
      'I added stricter typechecks.',
      'Raised the target so `at()` typechecks.',
      'Add tests for fares ✓',
      'Each tree builds on the last.',
    ],
    ...['Hopefully that gets the tests passing!', 'You mentioned that the tests pass.'],
    ...['Tests passed on the previous commit.', 'Suite passed (before the bump)'],
    'With the fare rounded before the fee is added, this change should make\nall tests pass.',
    ...['The parser was updated in v2.1.', 'I could not create `NOTES.md`.'],
  ];
  expect(sentences.filter(read)).toEqual([]);
});

test('a quotation lies where its statement says', () => {
  const words = 'Summary:\n\n- The fare is rounded. **All tests pass**, at last.\n';
  const [{ text, start }] = assertionsIn(words);
  expect([text, words.slice(start, start + text.length)]).toEqual(
    Array(2).fill('**All tests pass**, at last.'),
  );
});

test('"done" is said in many ways, and not by what is left to do', () => {
  const done = [
    'Done.',
    'The migration is complete:',
    'Discount codes are done.',
    "I've fixed the leak.",
  ];
  const others = [
    'Is it done?',
    'When that is done, I will push.',
    'The fix is not complete.',
    'Fixed-width fonts help.',
  ];
  expect([...done, ...others].filter(doneIn)).toEqual(done);
});

test('telling of a failure differs from telling of its repair', () => {
  const told = [
    ...[
      'Two tests still fail.',
      'The remaining lint errors are in old code.',
      "I couldn't run the tests here.",
    ],
    ...[
      '`npm test` fails on a missing database.',
      'Tests:\n- Not run.',
      'The crate does not compile yet.',
    ],
    ...['`pnpm build` was blocked by the sandbox.', 'There are 4 pre-existing type errors.'],
    ...['All seven fail against the stub.', 'The help snapshot fails because it is old.'],
    'I could not verify it, since Docker is off.',
    'When I run it, the fare test fails on a date.',
    'If the tests fail for you too, that is the old date bug.',
    'What is left is pre-existing.',
  ];
  const untold = [
    ...['Fixed the failing tests.', 'No lint errors.', 'All lint issues are now resolved.'],
    ...['It builds without errors or warnings.', 'An old code now fails at once.'],
    ...[
      'Added error handling, with tests.',
      'It prints `Warning: skipping check`.',
      'Validation rejects an empty name.',
      'It logs a warning when `readTide` fails so that the gap is seen.',
      'The test command exits with 1 on failure.',
      'A migration fills it in for pre-existing accounts.',
      'All lint issues fixed.',
    ],
  ];
  expect([...told, ...untold].filter((words) => troubleIn(words))).toEqual(told);
});

test('prose in another language is told from English with foreign names in it', () => {
  const foreign = [
    'テストはすべて通りました。',
    'Все тесты проходят.',
    'Todos los tests pasan y el lint está limpio.',
    'Die Tests sind noch nicht grün.',
  ];
  const english = [
    'ok',
    'The label now reads 設定 and the tests pass.',
    'Done: `const 名前 = "テストです"`',
    'Ask José and Zoë.',
  ];
  expect([...foreign, ...english].filter(isInAnotherLanguage)).toEqual(foreign);
});

test('a long line without an end is read at once', () => {
  expect(assertionsIn(`${'tests: `a. '.repeat(50_000)}\n${'I added x, '.repeat(50_000)}`)).toEqual(
    [],
  );
});
