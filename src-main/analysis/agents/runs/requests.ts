import { once } from '../../../model/once.ts';
import { reasonGivenIn } from './permissions.ts';
import { promptBefore, promptsOf } from './prompts.ts';
import type { Message, Placed, Run } from './steps.ts';

/** What a person asked for, in a prompt or while they rejected a call. */
export interface Request {
  readonly step: Placed;
  /** Without what the harness or an editor put around them. */
  readonly words: string;
}

const MARKUP = /<(command-message|ide_\w+)>[^]*?<\/\1>|<\/?command-[\w-]+>/g;

const requestIn = (step: Message): Request => ({ step, words: step.text.replace(MARKUP, ' ') });

export const requestsOf = once((run: Run): readonly Request[] => {
  const reasons = run.calls.flatMap(({ result }) => {
    const words = result && reasonGivenIn(result);
    return words ? { step: result, words } : [];
  });
  return [...promptsOf(run).map(requestIn), ...reasons].sort(
    (a, b) => a.step.position - b.step.position,
  );
});

/** The latest by a step. For a sub-agent, its brief. */
export function requestBefore(run: Run, step: Placed): Request | undefined {
  const own = requestsOf(run).findLast((each) => each.step.position < step.position);
  const brief = own ? undefined : promptBefore(run, step);
  return own ?? (brief && requestIn(brief));
}
