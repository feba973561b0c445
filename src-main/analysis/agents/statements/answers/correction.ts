import { promptBefore } from '../../runs/prompts.ts';
import { withoutMessage } from '../../shell/git.ts';
import { sentencesIn } from '../prose.ts';
import { workOf } from '../work.ts';
import { openingOf } from './complaint.ts';
import type { Exchange } from './failure.ts';
import { CORRECTS, FORBIDS } from './persons-words.ts';

/** "Don't amend commits" is only a wish, unless the agent has just done or tried that. */
function forbidsWhatWasDone(words: string, { run, step }: Exchange): boolean {
  const verb = FORBIDS.exec(words)?.groups?.['verb']?.toLowerCase();
  if (!verb) return false;
  return workOf(run)
    .calls.between(promptBefore(run, step), step)
    .flatMap(({ call }) => call.script?.commands ?? [])
    .filter(({ program }) => program === 'git')
    .some((command) => withoutMessage(command).split(/ -*/).includes(verb));
}

/** The sentence in which a person says that the agent went the wrong way. */
export function correctionIn(exchange: Exchange): string | undefined {
  return sentencesIn(openingOf(exchange.typed)).find(
    ({ plain }) => CORRECTS.test(plain) || forbidsWhatWasDone(plain, exchange),
  )?.text;
}
