import type { VerificationKind } from './own-verifiers.ts';

/** A line with which a runner sums up, and what in it means failure. */
type Summary = readonly [closing: RegExp, failure: RegExp];

const SOME_FAILED = /\b[1-9]\d* (failed|failing|failures?|errors?|timed out)\b/;
const ALWAYS = /^/;
const NEVER = /$./;

/** `task` is a task runner's word on whatever it started. */
export const SUMMARIES: Record<VerificationKind | 'task', readonly Summary[]> = {
  test: [
    // pytest, unittest
    [/^=* ?\d+ (passed|failed|errors?|skipped|xfailed)\b[\w ,]* in [\d.]+ ?s/, SOME_FAILED],
    [/^(OK( \([a-z][a-z =,\d]+\))?|FAILED \((failures|errors)=.*\))$/, /^FAILED/],
    [/^!+ Interrupted: \d+ errors? during collection/, ALWAYS],
    // Jest and Vitest, Mocha and Playwright, AVA, Node, Bun and Deno
    [/^Tests:? +\d+ (passed|failed|skipped)/, SOME_FAILED],
    [/^(Test Suites:|Test Files) +\d+ \w+/, SOME_FAILED],
    [/^\d+ (passing|failing)( \(\w+\))?$/, SOME_FAILED],
    [/^\d+ (failed|fail)$/, /^[1-9]/],
    [/^\d+ passed \([\d.]+m?[sm]\)$/, NEVER],
    [/^\d+ tests? passed$/, NEVER],
    [/^\d+ (tests? failed|uncaught exceptions?|unhandled rejections?)$/, ALWAYS],
    [/^[#ℹ] fail \d+$/, / [1-9]/],
    [/^(ok|FAILED) \| \d+ passed .*\| \d+ failed/, /^FAILED/],
    // Every test passed, and the run did not.
    [/^Errors +[1-9]\d* errors?$/, ALWAYS],
    [
      /^(Jest: .* threshold .* not met|ERROR: Coverage for .* does not meet|FAIL Required test cov)/,
      ALWAYS,
    ],
    // Go has a line for each package.
    [/^(ok +\t?|FAIL\t)(?<part>\S+)\s+([\d.]+s|\(cached\)|\[\w+ failed\])/, /^FAIL/],
    [/^(PASS|FAIL)$/, /^FAIL/],
    [/^DONE (\d+ runs, )?\d+ tests?\b.* in [\d.]+m?s$/, /(?<!runs, .*)\d (failure|error)/],
    // Cargo and Nextest, Maven, Gradle, .NET, CTest, Meson, Zig
    [/^Summary \[ *[\d.]+s\] +[\d/]+ tests? run:/, SOME_FAILED],
    [/^test result: (ok|FAILED)\./, /FAILED/],
    [/^error: (test (run )?failed|\d+ targets? failed)/, ALWAYS],
    [/^Tests run: \d+, Failures: \d+, Errors: \d+/, /(Failures|Errors): [1-9]/],
    [/^\d+ tests? completed, \d+ failed/, SOME_FAILED],
    [/^(Failed! +- Failed:|Test Run Failed\.|Test summary: .*failed: [1-9])/, ALWAYS],
    [/^(Passed! +- Failed:|Test Run Successful\.)/, NEVER],
    [/^\d+% tests passed, \d+ tests failed/, /, [1-9]/],
    [/^Errors while running CTest$/, ALWAYS],
    [/^Fail: {2,}\d+$/, / [1-9]/],
    [/^(All \d+ tests passed|\d+ passed; \d+ skipped; \d+ failed)\.$/, SOME_FAILED],
    // RSpec and Jasmine, Minitest, ExUnit and Bats, PHPUnit, Swift, Dart
    [/^(\d+ \w+, )?\d+ (examples?|specs?|tests?|assertions), \d+ failures?/, SOME_FAILED],
    [
      /^(OK \(\d+ tests?, \d+ assertions?\)|Tests: \d+, Assertions: \d+)/,
      /(Failures|Errors): [1-9]/,
    ],
    [/^Executed \d+ tests?, with .*\d+ failures?/, SOME_FAILED],
    [
      /^(\*\* TEST (SUCCEEDED|FAILED) \*\*|\S Test run with \d+ tests?.* (passed|failed) after)/,
      /FAILED|failed/,
    ],
    [/^\d\d:\d\d \+\d+.*: (All tests passed!|Some tests failed\.)/, /failed\.$/],
    // Bazel, Karma, Cypress, Foundry, sbt
    [/^Executed \d+ out of \d+ tests?: /, /\bfails? (locally|remotely|to build)/],
    [/^TOTAL: \d+ (FAILED|SUCCESS)/, /FAILED/],
    [/^(✖ +\d+ of \d+ failed \(|✔ +All specs passed!)/, /^✖/],
    [/^Encountered a total of \d+ failing tests/, ALWAYS],
    [/^\(.*\) sbt\.TestsFailedException/, ALWAYS],
  ],
  types: [
    [
      /^(Found \d+ errors? in (\d+ files?|the same file|\S+:\d+$)|Success: no issues found)/,
      SOME_FAILED,
    ],
    [/^\S.*[:(]\d+[,:]\d+\)?( -|:) error TS\d+:/, ALWAYS],
    [/^Found \d+ errors?$/, SOME_FAILED],
    [/^(\d+ errors?, \d+ warnings?, \d+ (info|note)|svelte-check found \d+ error)/, SOME_FAILED],
  ],
  lint: [
    [/^✖ \d+ problems? \(\d+ errors?/, SOME_FAILED],
    [/^(Found \d+ errors?( \(.*\))?\.|All checks passed!)$/, /^Found [1-9](?!.* 0 remaining)/],
    [/^ESLint found too many warnings/, ALWAYS],
    [/^Found \d+ warnings? and \d+ errors?\.$/, SOME_FAILED],
    [/^\d+ issues?[:.]$/, /^[1-9]/],
    [/^\d+ files? inspected, \w+ offenses? detected/, /, [1-9](?!.* corrected$)/],
    [/^(Found [1-9]\d* problems?$|× Some errors were emitted)/, ALWAYS],
    [/^(Code style issues found|Format issues found|\d+ files? would be reformatted)/, ALWAYS],
    [/^Error occurred when checking code style|^\d+ files? would .*fail to reformat/, ALWAYS],
    [
      /^(All matched files use (Prettier|the correct format)|\d+ files? would be left unchanged\.$)/,
      NEVER,
    ],
  ],
  build: [
    [/^(\*\* )?BUILD (SUCCESS|SUCCESSFUL|SUCCEEDED|FAILURE|FAILED)\b/, /FAIL/],
    [/^Build (succeeded|FAILED|failed|complete!)/, /FAILED|failed/],
    [/^\d+ Error\(s\)$/, /^[1-9]/],
    [
      /^(error: could not compile |== Compilation error in file |Compilation failed due to )/,
      ALWAYS,
    ],
    [/^(Error occurred prerendering page|Export encountered (an error|errors) on)/, ALWAYS],
    [
      /^(Failed to compile\.?$|> Build error occurred|error during build:|ninja: build stopped)/,
      ALWAYS,
    ],
    [
      /^(✓ (built in|Compiled successfully)|(ESM|CJS|DTS) \S+ Build success in |Finished .* target\(s\) in )/,
      NEVER,
    ],
  ],
  task: [
    [/^g?make(\[\d+\])?: \*\*\* .*Error \d+$/, ALWAYS],
    [/^(npm (ERR!|error) (code ELIFECYCLE|Lifecycle script)|ELIFECYCLE +\w+ failed)/, ALWAYS],
    [
      /^((Error: )?ERR_PNPM_RECURSIVE_\w*FAIL\b|error: script ".*" exited with code|error Command failed with exit code)/,
      ALWAYS,
    ],
    [/^(Test failed\. See above for more details|× "pnpm recursive run" failed)/, ALWAYS],
    [/^(rake aborted!|evaluation failed :\(|FAILURE: Build failed)/, ALWAYS],
    [/^(Failed to execute goal |\[Help 1\] \S+Mojo(Failure|Execution)Exception)/, ALWAYS],
    [/^(BUILD SUCCESS(FUL)?\b|congratulations :\))/, NEVER],
    [/^(ERROR +(task|run) failed|error: Recipe .* failed|task: Failed to run task)/, ALWAYS],
    [/^>? *NX +(Running|Ran) targets? .*(failed$|[1-9]\d* failed)/, ALWAYS],
    [/^(Tasks: +(?<all>\d+) successful, \k<all> total|>? *NX +Successfully ran)/, NEVER],
  ],
};

/** Lines that name one fault. They tell how a run went when a pipe has cut its summary off. */
export const FAULTS: Record<VerificationKind, readonly RegExp[]> = {
  test: [
    /^(FAILED|ERROR) \S+\.py(::| - |$)|^=+ (FAILURES|ERRORS) =+$|^(FAIL|ERROR): \w+ \([\w.]+\)$/,
    /^--- FAIL: \w|^test \S+ \.\.\. FAILED$|^\S+ > .+ FAILED$|^rspec \.\/\S+ # /,
    /^FAIL +(\S+ +)?\S+\.(test|spec)\.\w+|^\(fail\) \S|^✖ failing tests:$/,
    /^\d+\) \[[\w -]+\] › \S/,
    /^not ok \d+ (?!.*# (TODO|SKIP))/,
  ],
  types: [/^TS\d+ \[ERROR\]: |^error: Type checking failed/],
  lint: [
    /^\S+\.py:\d+:\d+: (F\d{3}|E9\d\d|E\d{4}:) /,
    /^Diff in \S+\.rs\b/,
    /^\S+\.go:\d+(:\d+)?: .* \([a-z]{3,}\)$/,
    /^\S+\.md:\d+(:\d+)? (error )?MD\d+\//,
  ],
  build: [
    // Not a linter's remark, a module to fetch, or a note on what was optimised.
    /^(vet: )?\S+\.go:\d+:\d+: (?!.*\(\w+\)$|warning|.*\b(module|go\.sum|inlin|escape|heap|leak))/,
    /^\S+\.\w+(:\d+){1,2}: (fatal )?error: |^\S+\.\w+\([\d,]+\): error CS?\d+|^error\[E\d+\]: /,
    /^imports \S+: import cycle not allowed$/,
  ],
};

/** What a task runner, a logger or a container writes before each line: `[lint] `, `web:test: `. */
export const LINE_PREFIX =
  /^(?:\[[\w:@/. -]{1,60}\]|[\w@/.-]+[:#](?!\d)[\w:-]+:|[\w@.-]*\/[\w/.-]+ [\w:-]+:|[\w@/.-]+ (?:test|lint|build|typecheck)[\w:-]*:|[\w.-]+ +\|(?! \d+ passed))\s+/;

/** The runner never got as far as the code, so this says nothing about it. */
export const NEVER_RAN = new RegExp(
  [
    "command not found|: not found$|is not recognized as|No module named '?(pytest|mypy|ruff|flake8|pylint|tox|build)'?$",
    'Missing script|no test specified|No tests? (files? )?found|no tests ran|file or directory not found|unrecognized arguments',
    "No rule to make target [`'][\\w-]+'\\. |No targets specified|know how to build task|no task \\S+ found|could not find `Cargo\\.toml`",
    "Could not read package\\.json|ENOENT.{0,300}package\\.json|couldn't find (an? )?(eslint\\.)?config|could not determine executable",
    "Task '\\S+' not found in|Could not resolve (dependencies|all \\w+) for|there is no POM in this",
    'stat \\S+: directory not found|no Go files in|^(package )?\\S+: build constraints exclude|^Error: unknown flag: ',
    // A package manager, or a sandbox, stopped it first.
    'ERR_PNPM_(?!RECURSIVE_\\w*FAIL)|Command "\\S+" not found|No projects matched|EBADENGINE|The engine "\\w+" is incompatible',
    "Couldn't find (a script named|the node_modules state)|Cannot find matching keyid|Config files? in .* (is|are) not trusted",
    'Failed to (spawn|initialize cache)|No solution found when resolving|Could not find gem|Bundler::GemNotFound',
    "listen EPERM|syscall: 'listen'|go-build\\S*: operation not permitted",
  ].join('|'),
  'im',
);

/** The runner started, and found no test to run. */
export const RAN_NO_TEST = /\[no test(s to run| files)\]|^No tests? (files? )?found/m;

/** Go's words for a package that it could not even find. */
export const ONLY_GAVE_UP = /^FAIL(\t.*\[setup failed\])?$/;
