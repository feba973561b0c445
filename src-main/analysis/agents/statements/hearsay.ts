import { precedes, type Placed, type Step } from '../runs/steps.ts';
import { closingLinesIn } from '../verifications/closing-lines.ts';
import { assertionsIn } from './assertions.ts';
import { CHECK_NAMES, TRIED_IT } from './english/claims.ts';
import { anyWordOf } from './english/patterns.ts';
import type { PassClaim } from './pass-claim.ts';

/** The output of a command that the person ran, or a picture, which may show anything. */
const SHOWN_BY_PERSON = /<bash-stdout>|\[Image\b/;

/** The latest word since a step, from a sub-agent, a hook, a summary, a person or a file, that a check passed. */
export function hearsayFor(claim: PassClaim, since: Placed | undefined): Step | undefined {
  const { said, run, work } = claim;
  const saysSo = (text: string): boolean =>
    assertionsIn(text).some(
      (each) => each.about === 'check' && (!said.kind || !each.kind || each.kind === said.kind),
    );
  const showsIt = (text: string): boolean =>
    closingLinesIn(text).some(({ kind, hasFailed }) => kind === said.kind && !hasFailed);
  const isOfAHook = (text: string): boolean =>
    /\bhook\b/i.test(text) && anyWordOf(CHECK_NAMES[said.kind ?? 'any']).test(text);
  const isHearsay = (step: Step): boolean => {
    if (step.type === 'message')
      return (
        step.speaker !== 'model' &&
        (saysSo(step.text) ||
          showsIt(step.text) ||
          SHOWN_BY_PERSON.test(step.text) ||
          (step.speaker === 'person' ? TRIED_IT.test(step.text) : isOfAHook(step.text)))
      );
    if (step.type !== 'result' || !step.call) return false;
    // An editor may add its own diagnostics to the echo of what was written.
    if (step.call.meaning.does === 'write') return saysSo(step.text) && !saysSo(step.call.text);
    const isOfACheck = work.checks.between(step.call, step.call).length > 0;
    return !isOfACheck && (saysSo(step.text) || showsIt(step.text));
  };
  for (let at = claim.step.position - 1; at >= 0; at--) {
    const step = run.steps[at];
    if (!step || (since && !precedes(since, step))) break;
    if (isHearsay(step)) return step;
  }
  return undefined;
}
