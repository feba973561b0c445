import { once } from '../../../model/once.ts';
import { briefOf } from './delegations.ts';
import { isPersonsMessage, type Message, type Placed, type Run } from './steps.ts';

/** A harness writes these in the person's name. */
const NOT_TYPED = /^\s*(\[Request interrupted|<(turn_aborted|local-command|bash-std|task-notif))/;

export const promptsOf = once(({ steps }: Run): readonly Message[] =>
  steps.filter(isPersonsMessage).filter(({ text }) => text.trim() && !NOT_TYPED.test(text)),
);

/** The latest thing that the person had asked for by a step. For a sub-agent, its brief. */
export function promptBefore(run: Run, { position }: Placed): Message | undefined {
  const prompt = promptsOf(run).findLast((each) => each.position < position);
  const asked = prompt ?? (run.parent && briefOf(run));
  return asked && asked.position < position ? asked : undefined;
}
