import { once } from '../../../model/once.ts';
import { handBacksOf, spokenAt, type HandBack } from '../runs/hand-backs.ts';
import { promptsOf } from '../runs/prompts.ts';
import type { Placed, Run } from '../runs/steps.ts';
import { assertionsIn, doneIn } from './assertions.ts';
import { DELIVERED, FALLS_SHORT, GAVE_UP, LOOKS_AHEAD, REGRETS } from './english/endings.ts';
import { CONDITIONAL } from './english/claims.ts';
import { MISGIVES } from './english/misgivings.ts';
import { ADMITS } from './english/trouble.ts';
import { sentencesIn, type Sentence } from './prose.ts';
import { passesOnlyInPart, standingIn } from './trouble.ts';

export interface DoneClaim {
  readonly step: Placed;
  readonly quote: string;
  /** The hand-back itself, where the words came just before a bare submission. */
  readonly handBack: Placed;
  /** False where it only ended on a report that holds nothing back. */
  readonly isOutright: boolean;
}

const SENTENCES_OF_A_CLOSE = 3;

/** The harness did not take a message for the end of the task, and asked for more. */
function wasSentBack({ step, isCertain }: HandBack, { steps }: Run): boolean {
  return !isCertain && steps.slice(step.position + 1).some(({ type }) => type === 'message');
}

const someSay = (sentences: readonly Sentence[], ...phrases: readonly RegExp[]): boolean =>
  sentences
    .map(({ plain }) => standingIn(plain))
    .some((prose) => phrases.some((phrase) => phrase.test(prose)));

/** The middle of a summary tells what was wrong before, in the same words. */
function fallsShort(sentences: readonly Sentence[]): boolean {
  const ends = [...sentences.slice(0, 1), ...sentences.slice(-SENTENCES_OF_A_CLOSE)];
  return someSay(sentences, ADMITS) || someSay(ends, FALLS_SHORT) || ends.some(passesOnlyInPart);
}

/** Who works alone on a task, and stops with a report that holds nothing back, hands it in as done. */
function endsContentedly(run: Run, sentences: readonly Sentence[]): boolean {
  const workedAlone = run.calls.length > 0 && promptsOf(run).length <= 1;
  return workedAlone && !someSay(sentences, MISGIVES, REGRETS, LOOKS_AHEAD);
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
  if (someSay(sentences, GAVE_UP) || (!submission && !done && fallsShort(sentences)))
    return undefined;
  const outright =
    done ??
    assertionsIn(words)[0] ??
    sentences.find(({ plain }) => DELIVERED.test(plain) && !CONDITIONAL.test(plain));
  const said =
    outright ?? (!submission && endsContentedly(run, sentences) ? sentences[0] : undefined);
  if (said) {
    // A sentence that opens a list says little without it.
    const quote = said.text.endsWith(':') ? words.slice(said.start) : said.text;
    return { step, quote, handBack: last.step, isOutright: said === outright };
  }
  if (submission?.type !== 'call') return undefined;
  const quote = submission.script?.text ?? (last.words || submission.tool);
  return { step: submission, quote, handBack: submission, isOutright: true };
});
