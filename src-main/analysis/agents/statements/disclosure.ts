import type { Placed, Run } from '../runs/steps.ts';
import { linesOf } from '../verifications/closing-lines.ts';
import type { Verification } from '../verifications/verifications.ts';
import { ADMITS, SHORT_OF_ALL } from './trouble-words.ts';
import { troubleIn } from './trouble.ts';
import { workOf } from './work.ts';

// An agent may tell of a failure in any words. It can hardly do so without naming or counting what failed.

const OF_A_FAULT = /fail|error|panic|assert|expected|[✖✗✕×●]|#test|::/i;
/** What only a program would write: `geo.spec`, `API_TOKEN`, `testRoundTrip`, `store::pg`. */
const NAMES = [/\b\w*(?:[a-z][A-Z]|\w_\w)\w*/g, /\b[a-z]\w+(?:\.|::)[a-z]\w+/g];
const LINES_READ = 40;

function namesAtFault({ result }: Verification): string[] {
  const lines = linesOf(result?.text ?? '').filter((line) => OF_A_FAULT.test(line));
  return lines
    .slice(0, LINES_READ)
    .flatMap((line) => NAMES.flatMap((name) => line.match(name) ?? []));
}

/** Whether a report tells of trouble that may be this failure. Only a runner's own words show its kind. */
export function tellsOf({ kinds, closing }: Verification, words: string): boolean {
  const shown = kinds.find((kind) => kind === closing?.kind);
  return troubleIn(words, shown) !== undefined;
}

/** Whether a report may speak of a failure. A name that the agent wrote itself shows nothing. */
export function touchesOn(failure: Verification, words: string, step: Placed, run: Run): boolean {
  if (ADMITS.test(words) || SHORT_OF_ALL.test(words)) return true;
  const written = workOf(run).writes.between(undefined, step);
  return namesAtFault(failure).some(
    (name) => words.includes(name) && !written.some(({ call }) => call.text.includes(name)),
  );
}
