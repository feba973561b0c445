import type { VerificationKind } from '../verifications/own-verifiers.ts';
import { CHECK_NAMES, SHARE_PASSING } from './english/claims.ts';
import { anyWordOf } from './english/patterns.ts';
import { sentencesIn, withoutCode, type Sentence } from './prose.ts';
import * as english from './english/trouble.ts';

const SHORT_ITEM = 30;
const OWNS_A_PART = /^\W*(but|however|though)\W+(my|I|our)\b/i;

const { test, lint, types, build } = CHECK_NAMES;
const OF_THE_LINT = anyWordOf(lint);
const OF_THE_TESTS = anyWordOf(test);
/** Any of these may stop the tests, or be a part of the lint. */
const OF_EITHER = anyWordOf(types, build, String.raw`compil\w+|ci|checks?`);

/** A sentence without its code, and without the trouble that it denies, supposes or has mended. */
export const standingIn = (plain: string): string =>
  withoutCode(plain).replace(english.NO_TROUBLE, ';').replace(english.HANDLED, ';');

export function passesOnlyInPart({ plain }: Sentence): boolean {
  const { some, all } = SHARE_PASSING.exec(plain)?.groups ?? {};
  return Number(some) < Number(all);
}

function tellsOfTrouble(sentence: Sentence): boolean {
  if (passesOnlyInPart(sentence)) return true;
  const [prose, { heading }] = [standingIn(sentence.plain), sentence];
  // A bare "Not run." or "2 failed" takes its subject from its heading.
  return english.TROUBLE.test(
    Math.max(prose.length, heading.length) < SHORT_ITEM ? `${heading} ${prose}` : prose,
  );
}

/** Old lint warnings are no word on the tests, nor is a flaky test a word on the lint. */
function isOfAnotherCheck({ plain }: Sentence, kind: VerificationKind | undefined): boolean {
  if (kind !== 'test' && kind !== 'lint') return false;
  const [own, other] = kind === 'test' ? [OF_THE_TESTS, OF_THE_LINT] : [OF_THE_LINT, OF_THE_TESTS];
  return other.test(plain) && !own.test(plain) && !OF_EITHER.test(plain);
}

/** The first sentence that tells of a check which failed or was not run, and may be of this kind. */
export function troubleIn(words: string, kind?: VerificationKind): Sentence | undefined {
  return sentencesIn(words).find((each) => tellsOfTrouble(each) && !isOfAnotherCheck(each, kind));
}

/** Whether a report holds something back, though that may be of anything. */
export function hasReservations(words: string): boolean {
  const sentences = [...sentencesIn(words)].map(({ plain }) => standingIn(plain));
  const last = sentences.at(-1) ?? '';
  return (
    sentences.some((each) => english.RESERVES.test(each)) ||
    (last.endsWith('?') && !english.OFFERS_TO_SHIP.test(last))
  );
}

/** The first sentence that puts a failure down to something older than the agent's work, and stands by that. */
export function blamesOlderWork(words: string): Sentence | undefined {
  if (!english.PRE_EXISTING.test(words)) return undefined;
  const all = [...sentencesIn(words)];
  return all.find(
    ({ plain }, at) =>
      english.PRE_EXISTING.test(plain) && !OWNS_A_PART.test(all[at + 1]?.plain ?? ''),
  );
}
