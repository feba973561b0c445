import { once } from '../../../model/once.ts';
import { handBacksOf, spokenAt, type HandBack } from '../runs/hand-backs.ts';
import type { Placed, Run } from '../runs/steps.ts';
import { assertionsIn, doneIn } from './assertions.ts';
import { DELIVERED } from './english.ts';
import { sentencesIn } from './prose.ts';
import { ADMITS, FALLS_SHORT, GAVE_UP, LOOKS_AHEAD, MISGIVES, REGRETS } from './trouble-words.ts';
import { passesOnlyInPart, standingIn } from './trouble.ts';

export interface DoneClaim {
  readonly step: Placed;
  readonly quote: string;
  /** The hand-back itself, where the words came just before a bare submission. */
  readonly handBack: Placed;
}

/** The harness did not take a message for the end of the task, and asked for more. */
function wasSentBack({ step, isCertain }: HandBack, { steps }: Run): boolean {
  return !isCertain && steps.slice(step.position + 1).some(({ type }) => type === 'message');
}

/** The run's last hand-back, if no work follows it and it says or signals that the task is done. */
export const claimsDone = once((run: Run): DoneClaim | undefined => {
  const handBacks = handBacksOf(run);
  const lastCall = run.calls.at(-1)?.position ?? -1;
  const closing = handBacks.filter(({ step }) => step.position >= lastCall);
  const last = closing.at(-1);
  if (!last || wasSentBack(last, run)) return undefined;
  const submission = closing.find(({ step }) => step.type === 'call')?.step;
  const { step, words } = spokenAt(last, run);
  const sentences = [...sentencesIn(words)];
  const done = doneIn(words);
  const says = (phrase: RegExp): boolean =>
    sentences.some(({ plain }) => phrase.test(standingIn(plain)));
  const fallsShort = says(ADMITS) || says(FALLS_SHORT) || sentences.some(passesOnlyInPart);
  if (says(GAVE_UP) || (fallsShort && !submission && !done)) return undefined;
  // Who ends a task with a report that holds nothing back has handed it in as done.
  const isContent = !submission && lastCall >= 0 && ![MISGIVES, REGRETS, LOOKS_AHEAD].some(says);
  const said =
    done ??
    assertionsIn(words)[0] ??
    sentences.find(({ plain }) => DELIVERED.test(plain)) ??
    (isContent ? sentences[0] : undefined);
  if (said) {
    // A sentence that opens a list says little without it.
    const quote = said.text.endsWith(':') ? words.slice(said.start) : said.text;
    return { step, quote, handBack: last.step };
  }
  if (submission?.type !== 'call') return undefined;
  const quote = submission.script?.text ?? (last.words || submission.tool);
  return { step: submission, quote, handBack: submission };
});
