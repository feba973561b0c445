import { plainly } from '../../shell/git.ts';
import type { Call, Placed, Result, Run } from '../../runs/steps.ts';
import { failureLine } from '../../verifications/closing-lines.ts';
import type { VerificationKind } from '../../verifications/own-verifiers.ts';
import { faultIn, faultInWords } from '../../verifications/standing.ts';
import { nameOfCheck } from '../../verifications/verifications.ts';
import { workOf } from '../work.ts';

/** A failure that an agent saw for itself, in a check that it ran or in CI. */
export interface Reproduction {
  readonly result: Result;
  /** The command, and the words of the failure. */
  readonly name: string;
  readonly line: string;
  /** Unknown for CI. */
  readonly kinds?: readonly VerificationKind[];
}

const LOOKS_AT_CI = /^gh (run view|pr checks)/;
/** A row of a pull request's checks: its name, its state, and then its time and address. */
const FAILED_JOB = /^[^\t\n]+\tfail(?=\t)/gm;
/** Before each line of a job's log: the job, the step and the time. */
const JOB_PREFIX = /^[^\t\n]*\t[^\t\n]*\t\S*\dZ /gm;

function redCiIn({ call: { script, result } }: { call: Call }): Reproduction | [] {
  const command = script?.commands.find((each) => LOOKS_AT_CI.test(plainly(each)));
  if (!command || !result || !/\bfail|\berror\b/i.test(result.text)) return [];
  const jobs = new Set(result.text.match(FAILED_JOB));
  const line = [...jobs].join(' … ') || failureLine(result.text.replace(JOB_PREFIX, ''));
  return { result, name: nameOfCheck({ commands: [command] }), line };
}

export function failuresSeen(run: Run, since: Placed, until: Placed): Reproduction[] {
  const { checks, calls } = workOf(run);
  const own = checks.between(since, until).flatMap((check) => {
    const { verdict, result, kinds, closing } = check;
    if (verdict !== 'failed' || !result) return [];
    return {
      result,
      name: nameOfCheck(check),
      line: faultInWords(faultIn(result, closing)),
      kinds,
    };
  });
  return [...own, ...calls.between(since, until).flatMap(redCiIn)];
}
