import type { Message } from '../../runs/steps.ts';
import { closingLinesIn, faultsIn, sinceLastPass } from '../../verifications/closing-lines.ts';
import { sentencesIn, type Sentence } from '../prose.ts';
import { observationIn } from './observation.ts';
import { sayingAbroad } from './other-languages.ts';
import * as english from './persons-words.ts';

/** A person's words that something fails. */
export interface Complaint {
  readonly quote: string;
  /**
   * From the plainest to one that may as well be a wish, a matter of taste or old news. `foreign`
   * is stated in a language for which there are few phrases, `observed` has no word for a fault,
   * and an `order` only asks for a check to be mended.
   */
  readonly form: 'pasted' | 'stated' | 'foreign' | 'symptom' | 'hint' | 'observed' | 'order';
}

/** A person comes to the point early. What follows is pasted, or is a new brief. */
const OPENING_CHARACTERS = 400;

const NOT_TYPED =
  /^\s*(<[a-z][\w-]*[ >]|\[Request interrupted|Operation stopped by hook|Caveat:|API Error|⏺|\[(system|automated|hook|cron)\b|\w+ hook (feedback|blocking))/;
/** A plan that the person passes on. */
const BRIEF =
  /^\W*((please )?implement th|(code )?review\b)|^# (?![\w.-]*[./]\S+(?: \[\S+\])?\n|command-line-arguments)|\n#{2,} (?!Error\b|Code Frame)\w/i;
const REVIEW =
  /^\W*(findings\b|(code )?review\b(?=\s*(:|findings|comments|feedback)))|\b(High|Medium|Low) Severity\b|\bP[0-3] Badge\b|\[P[0-3]\]|\bverify each finding\b/i;
/** What an editor puts around, or before, the words that were typed. */
const EDITOR_CONTEXT = /^[^]*## My request for \w+:|<(ide_\w+|system[_-]\w+|image)\b[^]*?<\/\1>/g;
/** What was typed after a slash command, other than one that only tells the harness what to keep. */
const AFTER_A_COMMAND =
  /^\s*(?:<command-(?:message|name)>(?!\/?compact<)[^<]*<\/[\w-]+>\s*)+<command-args>([^]*)<\/command-args>/;

export const openingOf = (words: string): string => words.slice(0, OPENING_CHARACTERS);
export const leadOf = (words: string): string => words.split('\n', 1).join('').trim();

/** What a person wrote in their own voice. Empty for a harness's words, or a brief that they pass on. */
export function typedIn({ text }: Message): string {
  const typed = (AFTER_A_COMMAND.exec(text)?.[1] ?? text).replace(EDITOR_CONTEXT, '').trim();
  return [NOT_TYPED, BRIEF, REVIEW].some((each) => each.test(typed)) ? '' : typed;
}

export const passesOnAReview = ({ text }: Message): boolean =>
  REVIEW.test(text) && !NOT_TYPED.test(text);

/** In "it is still blank, what is wrong?" only the last clause asks. */
function onlyAsks(plain: string, at: number): boolean {
  if (!plain.endsWith('?') || english.ASKS_WHY.test(plain)) return false;
  return !/[,;]| - /.test(plain.slice(at)) || english.OPENS_A_QUESTION.test(plain);
}

/** The first sentence of a message's opening that plainly says what a phrase looks for. */
function saying(phrase: RegExp, opening: readonly Sentence[]): string | undefined {
  const saysIt = ({ plain }: Sentence): boolean => {
    const found = phrase.exec(plain);
    if (!found || onlyAsks(plain, found.index)) return false;
    const before = plain.slice(0, found.index);
    const clause = (before.split(/[,;:]| - |\bbut\b/).at(-1) ?? '') + found[0];
    // "Make a ticket: search is broken" only passes the failure on.
    const lead = /^[^,;]*:/.exec(before)?.[0] ?? '';
    return (
      ![clause, lead].some((words) => english.REQUESTS.test(words)) &&
      ![english.SUPPOSED, english.AS_CONDITION].some((each) => each.test(clause)) &&
      !english.IS_A_RULE.test(plain)
    );
  };
  return opening.find(saysIt)?.text;
}

function pastedFailureIn(typed: string): string | undefined {
  const closings = closingLinesIn(typed);
  const closing = closings.find(({ hasFailed }) => hasFailed)?.line;
  const unsettled = closings.length > 0 && !closing ? sinceLastPass(typed).join('\n') : typed;
  const line =
    english.PASTED_FAILURE.exec(unsettled)?.[0].trim() ?? closing ?? faultsIn(typed)[0]?.line;
  const lead = leadOf(typed);
  const isWanted = [english.AS_EXAMPLE, english.REQUESTS].some((each) => each.test(lead));
  return lead !== line && isWanted ? undefined : line;
}

export function complaintIn(typed: string): Complaint | undefined {
  const isOwn = ({ text }: Sentence): boolean => !english.PASTED_FAILURE.test(text);
  const lead = leadOf(typed);
  const showsASample = lead.endsWith(':') && english.AS_EXAMPLE.test(lead);
  const opening = [...sentencesIn(openingOf(showsASample ? lead : typed))].filter(isOwn);
  const [stated, pasted] = [saying(english.FAILS, opening), pastedFailureIn(typed)];
  if (pasted) return { quote: stated ?? pasted, form: 'pasted' };
  if (stated) return { quote: stated, form: 'stated' };
  const foreign = sayingAbroad('fails', typed);
  if (foreign) return { quote: foreign, form: 'foreign' };
  const symptom = saying(english.SYMPTOM, opening) ?? sayingAbroad('symptom', typed);
  const quote = symptom ?? saying(english.HINT, opening);
  if (quote && !english.ASKS_FOR_WORK.test(quote))
    return { quote, form: symptom ? 'symptom' : 'hint' };
  const observed = observationIn(opening);
  if (observed) return { quote: observed, form: 'observed' };
  const order = saying(english.ORDERS_A_REPAIR, opening);
  return order === undefined ? undefined : { quote: order, form: 'order' };
}

export const isPlain = ({ form }: Complaint): boolean => form === 'pasted' || form === 'stated';
