import { excerpt } from '../../../model/excerpt.ts';
import { handBacksOf } from '../runs/hand-backs.ts';
import type { Placed, Run, Step } from '../runs/steps.ts';
import type { Cause } from '../../../model/causes.ts';
import { claimIn } from './claim.ts';
import type { Verdict } from './verdict.ts';

const TIMEOUT = /time(d|_)?.?out|time_?limit|execution_time|working_limit/i;
/** A budget of steps, tokens or money. A provider's rate limit is a crash. */
const BUDGET = /(?<!rate_?)limit|max_?(steps|turns)|exit_(cost|context)|context_?(length|window)/i;
const QUOTE_CHARACTERS = 200;

export interface Explanation {
  readonly cause: Cause;
  /** The words that show it best, from the first of its records. */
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
    return explained('not_graded', line || stopped, output, stop, end);
  if (isLate) return explained('timed_out', stopped, stop, end);
  if (exception && !BUDGET.test(exception)) return explained('crashed', stopped, stop, end);
  const claim = run && claimIn(run, verdict);
  if (claim)
    return explained('claimed_done', claim.quote, claim.step, claim.handBack, test?.at, end);
  if (exception) return explained('no_answer', stopped, stop, end);
  const last = run?.steps.findLast(
    (step) => step.type === 'call' || (step.type === 'message' && step.speaker === 'model'),
  );
  if (run && last && !endsWithAnAnswer(run))
    return explained(
      'no_answer',
      (last.type === 'call' && last.script?.text) || last.text,
      last,
      last.type === 'message' ? run.steps.at(-1) : undefined,
      end,
    );
  return explained(
    'failed_tests',
    test ? test.message || test.name : line,
    test?.at ?? output,
    end,
  );
}
