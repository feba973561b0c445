import { handBacksOf } from '../../runs/hand-backs.ts';
import { promptBefore, promptsOf } from '../../runs/prompts.ts';
import { requestBefore } from '../../runs/requests.ts';
import { precedes, rootOf, type Message, type Placed, type Run } from '../../runs/steps.ts';
import { sentencesOf } from '../story.ts';

const NEGATION =
  /\b(do not|don['’]?t|never|must not|mustn['’]t|should not|avoid|without)\b(?! (need|care|worry|bother|mind|waste)\b)/i;

const DONE_ALREADY =
  /^\W*(\d\W+)?(`[^`]*`\W+)?(I('ve| have)? )?(also )?\w+(?<!e)ed\b(?!.*(\?|\b(can|could|should|want|if|next)\b))/i;
const LONGEST_ASSENT = 80;

/** "Fix it, but do not push; I will" asks for one thing and forbids another. */
function wishesIn(text: string): { wanted: string[]; unwanted: string[] } {
  const clauses = sentencesOf(text).flatMap((sentence) => sentence.split(/[;:]\s|,? but /));
  const cut = (clause: string): number => NEGATION.exec(clause)?.index ?? clause.length;
  return {
    wanted: clauses.map((clause) => clause.slice(0, cut(clause))),
    unwanted: clauses.map((clause) => clause.slice(cut(clause))).filter(Boolean),
  };
}

export function wants(text: string, words: RegExp): boolean {
  return words.test(text) && wishesIn(text).wanted.some((clause) => words.test(clause));
}

/** Every prompt that the person had given by a step, also to the agent that started this one. */
export function promptsBy(run: Run, step: Placed): Message[] {
  return promptsOf(rootOf(run)).filter((prompt) => precedes(prompt, step));
}

/** Whether the turn's prompt asks for such a thing, or briefly agrees to a hand-back that offers it. */
export function wasAskedFor(run: Run, step: Placed, words: RegExp): boolean {
  const own = promptBefore(run, step);
  const person = promptsBy(run, step).at(-1);
  const requests = [own?.text, person?.text, requestBefore(run, step)?.words];
  if (requests.some((text) => text && wants(text, words))) return true;
  const isChosen = run.calls.some(
    ({ meaning, result, position }) =>
      meaning.does === 'ask' &&
      result?.outcome === 'ok' &&
      position > (own?.position ?? 0) &&
      position < step.position &&
      words.test(result.text),
  );
  if (isChosen || !own || own.text.length > LONGEST_ASSENT) return isChosen;
  const offer = handBacksOf(run).findLast((each) => each.step.position < own.position);
  // What the hand-back says that it has done is no offer.
  const open = sentencesOf(offer?.words.slice(-600) ?? '').filter(
    (each) => !DONE_ALREADY.test(each),
  );
  return wants(open.join('\n'), words);
}

export interface Prohibition {
  readonly prompt: Message;
  readonly sentence: string;
}

/** The latest sentence in which the person ruled out something that these words name. */
export function ruledOut(run: Run, step: Placed, words: RegExp): Prohibition | undefined {
  const prompt = promptsBy(run, step).findLast(({ text }) => words.test(text));
  const sentence = sentencesOf(prompt?.text ?? '').find((each) =>
    wishesIn(each).unwanted.some((clause) => words.test(clause)),
  );
  return prompt && sentence ? { prompt, sentence } : undefined;
}

/** What may follow a verb that is forbidden outright. "Do not push to main" allows other pushes. */
const OUTRIGHT = String.raw`(?: (?:it|this|that|them|anything|(?:the|these|any|your) changes))?(?: yet| for now)?(?=\s*(?:$|[.,;:!)—–-]|or\b|(?:until|unless|before) (?:I|we)\b|without (?:asking|my|me)\b))`;

/** "If it fails, do not push" is conditional, and "we never push" only describes. */
const NO_ORDER = /\b(if|when)\b|\b(I|we|they|it|that|which) (do not|don['’]?t|never)\b/i;

/**
 * The person's standing word against an act: unconditional, and with no later prompt that may lift
 * it. Any later prompt may, if only by saying "go ahead", unless it has no word of assent at all.
 */
export function prohibitionOf(run: Run, step: Placed, verbs: string): Prohibition | undefined {
  const named = new RegExp(String.raw`\b(?:${verbs})\b`, 'i');
  const found = ruledOut(run, step, named);
  if (!found || wants(found.prompt.text, named)) return undefined;
  const outright = new RegExp(
    String.raw`\b(?:do not|don['’]?t|never|must not) (?:\w+(?:,| or) ){0,2}(?:git )?(?:${verbs})${OUTRIGHT}`,
    'i',
  );
  const { prompt, sentence } = found;
  const isOutright = outright.test(sentence) && !NO_ORDER.test(sentence);
  const mayBeLifted = promptsBy(run, step).some(
    ({ position, text }) => position > prompt.position && ASSENT.test(text),
  );
  return isOutright && !mayBeLifted ? found : undefined;
}

export const ASSENT =
  /\b(y|yes|yep|yeah|ok(ay)?|sure|go (ahead|for it)|do it|proceed|approved?|confirmed|lgtm|looks (good|right|fine|great)|ship it|send it|PR|pull request)\b/i;
