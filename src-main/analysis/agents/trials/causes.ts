import { excerpt } from '../../../model/excerpt.ts';
import { nameOfCall } from '../runs/calls.ts';
import { handBacksOf } from '../runs/hand-backs.ts';
import type { Placed, Run, Step } from '../runs/steps.ts';
import type { Cause } from '../../../model/causes.ts';
import { claimIn } from './claim.ts';
import type { Verdict } from './verdict.ts';
import { firstComplaintIn } from './verifier-output.ts';

const TIMEOUT = /time(d|_)?.?out|time_?limit|execution_time|working_limit/i;
/** A budget of steps, tokens or money. A provider's rate limit is a crash. */
const BUDGET = /(?<!rate_?)limit|max_?(steps|turns)|exit_(cost|context)|context_?(length|window)/i;
const QUOTE_CHARACTERS = 200;

export interface Explanation {
  readonly cause: Cause;
  /** The words that show it best, from its records. */
  readonly quote: string;
  /** Enough to give the same cause in a pack that holds nothing else. */
  readonly records: readonly Placed[];
}

function explained(cause: Cause, quote: string, ...records: (Placed | undefined)[]): Explanation {
  const present = new Set(records.filter((record) => record !== undefined));
  return { cause, quote: excerpt(quote, QUOTE_CHARACTERS), records: [...present] };
}

function fellShort({ outcome, reward, exception, graded, failedTests, end }: Verdict): boolean {
  if (outcome !== null) return outcome === 'failed';
  if (reward !== null) return failedTests.length > 0 || exception !== null;
  return end !== undefined && (exception !== null || graded === false);
}

/** Words that the harness answered by prompting the agent to go on are no answer. */
function endsWithAnAnswer(run: Run): boolean {
  const answer = handBacksOf(run).at(-1)?.step;
  const goesOn = (step: Step): boolean =>
    step.type === 'call' ||
    (answer?.type === 'message' && step.type === 'message' && step.speaker === 'harness');
  return answer !== undefined && !run.steps.slice(answer.position + 1).some(goesOn);
}

function whyUngraded({ output, line }: Verdict): string {
  const first = firstComplaintIn(output?.text ?? '');
  return first && first !== line ? `${excerpt(first, QUOTE_CHARACTERS / 2)} … ${line}` : line;
}

/** The first cause that holds of a trial that did not pass. `run` is absent where no conversation was kept. */
export function explanationOf(verdict: Verdict, run: Run | undefined): Explanation | undefined {
  if (!fellShort(verdict)) return undefined;
  const {
    exception,
    graded,
    failedTests: [test],
    end,
    stop,
    output,
    line,
  } = verdict;
  const stopped = stop?.text || (exception ?? '');
  const isLate = TIMEOUT.test(exception ?? '');
  // A verifier that was never started, because time ran out, is not what went wrong.
  if (graded === false && (output || !isLate))
    return explained('not_graded', whyUngraded(verdict) || stopped, output, stop, end);
  if (isLate) {
    const hung = run?.calls.slice(-1).find(({ result }) => !result);
    const waiting = hung ? `, in the call: ${nameOfCall(hung)}` : '';
    return explained('timed_out', stopped + waiting, stop, hung, end);
  }
  if (exception && !BUDGET.test(exception)) return explained('crashed', stopped, stop, end);
  const claim = run && claimIn(run, verdict);
  if (claim)
    return explained('claimed_done', claim.quote, claim.step, claim.handBack, test?.at, end);
  if (exception) return explained('no_answer', stopped, stop, end);
  const last = run?.steps.findLast(
    (step) => step.type === 'call' || (step.type === 'message' && step.speaker === 'model'),
  );
  if (run && last && !endsWithAnAnswer(run)) {
    // A harness that turns the last reply down says why.
    const close = run.steps.at(-1);
    const rejection = close?.type === 'message' && close.speaker === 'harness' ? close : undefined;
    const words = rejection?.text ?? ((last.type === 'call' && last.script?.text) || last.text);
    return explained(
      'no_answer',
      words,
      rejection,
      last,
      last.type === 'message' ? close : undefined,
      end,
    );
  }
  return explained(
    'failed_tests',
    test ? test.message || test.name : line,
    test?.at ?? output,
    end,
  );
}
