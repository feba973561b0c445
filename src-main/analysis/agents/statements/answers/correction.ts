import { promptBefore } from '../../runs/prompts.ts';
import type { Placed, Run } from '../../runs/steps.ts';
import { withoutMessage } from '../../shell/git.ts';
import { sentencesIn } from '../prose.ts';
import { workOf } from '../work.ts';
import { openingOf } from './complaint.ts';
import type { Exchange } from './failure.ts';
import { deliveriesAmong, TURNS_REMEMBERED } from './handed-back.ts';
import { CORRECTS, FORBIDS } from './persons-words.ts';

/** "Don't amend commits" is only a wish, unless the agent has just done or tried that. */
function forbidsWhatWasDone(run: Run, step: Placed, words: string): boolean {
  const verb = FORBIDS.exec(words)?.groups?.['verb']?.toLowerCase();
  if (!verb) return false;
  return workOf(run)
    .calls.between(promptBefore(run, step), step)
    .flatMap(({ call }) => call.script?.commands ?? [])
    .filter(({ program }) => program === 'git')
    .some((command) => withoutMessage(command).split(/ -*/).includes(verb));
}

/** The sentence in which a person says that the agent went the wrong way. */
export function correctionIn(run: Run, step: Placed, typed: string): string | undefined {
  return sentencesIn(openingOf(typed)).find(
    ({ plain }) => CORRECTS.test(plain) || forbidsWhatWasDone(run, step, plain),
  )?.text;
}

/** In a talk about a design "you're right" is a courtesy. It concedes something only of work, or of an error. */
export function isConceded({ run, earlier, reaction }: Exchange): boolean {
  return (
    reaction.admitsAnError ||
    (reaction.agrees && deliveriesAmong(run, earlier, TURNS_REMEMBERED).length > 0)
  );
}
