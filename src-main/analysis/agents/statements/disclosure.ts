import { posix } from 'node:path';
import type { Placed, Run } from '../runs/steps.ts';
import { closingLinesIn, linesOf } from '../verifications/closing-lines.ts';
import type { VerificationKind } from '../verifications/own-verifiers.ts';
import { scopeOf } from '../verifications/scope.ts';
import type { Verification } from '../verifications/verifications.ts';
import { kindsQuotedIn, passesIn } from './assertions.ts';
import * as english from './english/misgivings.ts';
import { ADMITS } from './english/trouble.ts';
import { sentencesIn, type Sentence } from './prose.ts';
import { standingIn, troubleIn } from './trouble.ts';
import { workOf } from './work.ts';

// An agent may tell of a failure in any words. It can hardly do so without naming or counting what
// failed, or bringing up the check for some other end than to say that it passed.

const OF_A_FAULT = /fail|error|panic|assert|expected|[✖✗✕×●]|#test|::/i;
/** What only a program would write: `geo.spec`, `API_TOKEN`, `testRoundTrip`, `store::pg`. */
const NAMES = [/\b\w*(?:[a-z][A-Z]|\w_\w)\w*/g, /\b[a-z]\w+(?:\.|::)[a-z]\w+/g];
const LINES_READ = 40;
/** These start many things, so their name is no word on a check. */
const OF_MANY_USES = /^(p?npm|npx|yarn|bun|node|python|go|cargo|mise|make|just|task|uv|(ba)?sh)$/;
const OF_RUNNING = /\b(ran|run|checked|executed)\b/i;
/** Words of a filter that say nothing of what it picks. */
const UNTELLING = /^(tests?|specs?|filter|name|path|patterns?|grep|fully|qualified|unit)$/;

function namesAtFault({ result }: Verification): string[] {
  const lines = linesOf(result?.text ?? '').filter((line) => OF_A_FAULT.test(line));
  return lines
    .slice(0, LINES_READ)
    .flatMap((line) => NAMES.flatMap((name) => line.match(name) ?? []));
}

/** Whether a report tells of trouble that may be this failure. Only a runner's own words show its kind. */
export function tellsOf({ kinds, closing }: Verification, words: string): boolean {
  const shown = kinds.find((kind) => kind === closing?.kind);
  return troubleIn(words, shown) !== undefined;
}

function namesCheck(plain: string, kind: VerificationKind, { commands }: Verification): boolean {
  const said = new Set(plain.toLowerCase().match(/[\w-]+/g));
  return (
    english.TOPICS[kind].test(plain) ||
    kindsQuotedIn(plain).some((each) => each.kind === kind) ||
    commands.some(({ program }) => said.has(program) && !OF_MANY_USES.test(program))
  );
}

/** Any summary names tests, so a word on them must also have a misgiving in it or right after it. */
function isOpenWordOn(failure: Verification, sentence: Sentence, sequel: string): boolean {
  const { plain, heading } = sentence;
  const prose = standingIn(plain);
  const withSequel = `${prose} ${standingIn(sequel)}`;
  if (english.NOTES_A_CHANGE.test(plain) && !english.CONTRASTS.test(withSequel)) return false;
  return failure.kinds.some((kind) => {
    if (!namesCheck(plain, kind, failure)) return false;
    if (passesIn(sentence).some((each) => (each.kind ?? kind) === kind))
      return english.CONTRASTS.test(prose);
    const isOnlyListed = !/\w/.test(prose);
    const isContent =
      kind === 'test' ||
      isOnlyListed ||
      [plain, heading].some((each) => english.PLEASED.test(each));
    return !isContent || english.MISGIVES.test(withSequel);
  });
}

/** Whether a report brings up a check that failed, other than to say that it passes or was changed. */
export function bringsUp(failure: Verification, words: string): boolean {
  if (english.MARKED_FAILED.test(words) || closingLinesIn(words).some(({ hasFailed }) => hasFailed))
    return true;
  return [...sentencesIn(words)].some((sentence, at, all) => {
    const next = all[at + 1];
    const isOnItsLine =
      next?.start === sentence.start + sentence.text.length + 1 && words[next.start - 1] === ' ';
    return isOpenWordOn(failure, sentence, isOnItsLine ? next.plain : '');
  });
}

/** Whether a report may speak of a failure. A name that the agent wrote itself shows nothing. */
export function touchesOn(failure: Verification, words: string, step: Placed, run: Run): boolean {
  if (ADMITS.test(words) || english.SHORT_OF_ALL.test(words) || bringsUp(failure, words))
    return true;
  const written = workOf(run).writes.between(undefined, step);
  return namesAtFault(failure).some(
    (name) => words.includes(name) && !written.some(({ call }) => call.text.includes(name)),
  );
}

/** Whether a report says that it ran only some tests, or names what it picked where it speaks of running or passing. */
export function tellsOfPart(check: Verification, words: string): boolean {
  const { names, files } = scopeOf(check);
  const picked = [...names, ...files.map((file) => posix.basename(file))]
    .flatMap((pick) => pick.match(/[A-Z]?[a-z]{3,}/g) ?? [])
    .map((word) => word.toLowerCase())
    .filter((word) => word.length > 3 && !UNTELLING.test(word));
  const isOfSome = (sentence: Sentence): boolean =>
    passesIn(sentence).some(({ kind, breadth }) => kind === 'test' && breadth === 'some');
  const namesAPick = (sentence: Sentence): boolean =>
    picked.some((word) => sentence.text.toLowerCase().includes(word)) &&
    (OF_RUNNING.test(sentence.text) || isOfSome(sentence));
  return english.ONLY_SOME.test(words) || sentencesIn(words).some(namesAPick);
}
