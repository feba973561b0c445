/** What a verifier's printed output says, where it left no test report. */
import { closingLinesIn, linesOf } from '../verifications/closing-lines.ts';

/** A runner that was stopped leaves its progress, and no summary. */
const TEST_ENDED =
  /^(\S+\.py [.F][.FEsx]*( +\[ *\d+%\])?$|\S+::\S+ (PASSED|FAILED)\b|(PASSED|FAILED) \S+::|--- (PASS|FAIL): )/m;
const ONLY_ERRORS = /^(\d+ (warnings?|skipped|deselected), )*\d+ errors? in /;
const RUNNER = '(uvx?|pytest|python[\\d.]*|pip3?|npm|npx|node|go|cargo|bats|curl)';
/** Only the verifier's own tools count: another missing program may be what the task asked for. */
const NOT_STARTED = new RegExp(
  [
    `\\b${RUNNER}: (command )?not found`,
    "No module named '?pytest",
    'no tests ran|errors? during collection',
    '^(error:|×|Caused by:) (Failed to (download|fetch|install|prepare|build|spawn)|Request failed after|No solution found)',
    '^(curl: \\(\\d+\\)|E: (Unable to|Failed to|Could not)|ERROR: (Could not|No matching))',
  ].join('|'),
  'm',
);
const FAILED_TEST = /^(?:FAILED|ERROR) (\S+::\S+)(?: - (.*))?$|^\s*--- FAIL: (\S+)/gm;
const CLOSING_LINES = 12;

/** What went wrong last is told within this much of an output's end. */
export const ENDING_CHARACTERS = 4000;
export const COMPLAINS =
  /error|exception|fatal|panic|fail|denied|refused|not found|no such|no module|cannot|can't|could not|unable|timed out|does not|has not|invalid|exceeds|interrupted/i;

/** Later complaints most often only follow from this one. */
export function firstComplaintIn(output: string): string | undefined {
  return linesOf(output.slice(-ENDING_CHARACTERS)).find((line) => COMPLAINS.test(line));
}

export function showsTests(output: string): boolean {
  return (
    TEST_ENDED.test(output) ||
    closingLinesIn(output).some(({ kind, line }) => kind === 'test' && !ONLY_ERRORS.test(line))
  );
}

export function stoppedShort(output: string): boolean {
  return NOT_STARTED.test(linesOf(output).slice(-CLOSING_LINES).join('\n'));
}

export function failedTestsIn(output: string): { name: string; message: string }[] {
  const byName = new Map<string, string>();
  for (const [, ofPytest, message = '', ofGo = ''] of output.matchAll(FAILED_TEST))
    byName.set(ofPytest ?? ofGo, message);
  return Array.from(byName, ([name, message]) => ({ name, message }));
}

/** pytest's report says only in which phase a test failed. Its trace marks the reason with `E`. */
export function reasonIn(trace: string): string | undefined {
  const reasons = Array.from(trace.matchAll(/^E {2,}(\S.*)/gm), ([, line = '']) => line);
  return (
    reasons.findLast((line) => /^[\w.]*(Error|Exception|Expired|Failed)\b/.test(line)) ?? reasons[0]
  );
}

/** What pytest printed under a test's own heading. */
export function traceOf(test: string, output: string): string {
  const name = test.split('::').slice(1).join('.');
  const sections = output.split(/^(?:_{2,} (?=\S*test)|={3,} )/im);
  return sections.find((each) => name && each.split('\n', 1)[0]?.includes(name)) ?? '';
}
