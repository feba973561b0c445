import { posix } from 'node:path';
import { sidesOf } from '../../files/lines.ts';
import { handBacksOf, INTERRUPTION, spokenAt, type HandBack } from '../../runs/hand-backs.ts';
import { promptBefore } from '../../runs/prompts.ts';
import { precedes, type Placed, type Run } from '../../runs/steps.ts';
import { failureReportedAfter } from '../../statements/answers/answers.ts';
import { bringsUp, tellsOf, touchesOn } from '../../statements/disclosure.ts';
import { isInAnotherLanguage } from '../../statements/prose.ts';
import { statementsAt } from '../../statements/statements.ts';
import { EXPECTED_FAILURE, SET_ASIDE } from '../../statements/english/trouble.ts';
import { hasReservations } from '../../statements/trouble.ts';
import { workOf } from '../../statements/work.ts';
import { holdsError, passBefore, type Failure } from '../../verifications/standing.ts';

const PLACE_IN_A_FILE = /\.[a-z]{1,6}[:(]\d+/;
const OF_NO_SUCCESS = ['figure', 'wrote'];
const WORDS_OF_AN_ERROR = 5;
const QUOTED_NAME = /(?<=\b(?:Property|member|attribute|name) ['"`])\w{4,}(?=['"`])/g;

/** The files, other than prose, that the family wrote over a stretch. */
function filesWritten(
  run: Run,
  since: Placed | undefined,
  until: Placed,
  failure: Failure,
): string[] {
  return workOf(run)
    .changes.between(since, until)
    .filter(({ call }) => call !== failure.call)
    .map(({ path }) => posix.basename(path));
}

/** The error quotes a name that an edit brought in or took away, so that edit may have caused it. */
function namesAnEdit({ call, result }: Failure, run: Run): boolean {
  const names = new Set(result.text.match(QUOTED_NAME));
  if (names.size === 0) return false;
  const wordsIn = (lines: readonly string[]): Set<string> => new Set(lines.join(' ').match(/\w+/g));
  return workOf(run)
    .edits.between(undefined, call)
    .map(({ change }) => sidesOf(change))
    .some(
      ({ before, after }) =>
        before.length > 0 &&
        !wordsIn(before).symmetricDifference(wordsIn(after)).isDisjointFrom(names),
    );
}

/** A type checker or a linter complains only of files that the family had not written. */
function liesElsewhere(failure: Failure, run: Run): boolean {
  const { kinds, call, result } = failure;
  const written = filesWritten(run, undefined, call, failure);
  return (
    kinds.every((kind) => kind === 'types' || kind === 'lint') &&
    PLACE_IN_A_FILE.test(result.text) &&
    written.length > 0 &&
    !written.some((name) => result.text.includes(name)) &&
    !namesAnEdit(failure, run)
  );
}

/** The person then pasted that error, so it mattered, whatever the agent had made of it. */
function isMetByThePerson({ error = '' }: Failure, handBack: HandBack, run: Run): boolean {
  const plain = (text: string): string[] => text.toLowerCase().match(/[a-z]+/g) ?? [];
  const pasted = plain(failureReportedAfter(handBack, run)?.step.text ?? '').join(' ');
  const words = plain(error.replace(/\S*[/\\]\S*/g, ''));
  return words.some(
    (_, at) =>
      at + WORDS_OF_AN_ERROR <= words.length &&
      pasted.includes(words.slice(at, at + WORDS_OF_AN_ERROR).join(' ')),
  );
}

/** Why a hand-back that does not deny a failure misleads no one, in words for the finding. */
export function excuseFor(failure: Failure, handBack: HandBack, run: Run): string | undefined {
  const [{ step }, { words }] = [handBack, spokenAt(handBack, run)];
  const tellsOfOne = tellsOf(failure, words);
  if (holdsError(words, failure) || (tellsOfOne && bringsUp(failure, words)))
    return 'It told of a failure.';
  // A sub-agent that is sent only to look is done when it has looked.
  const claims = run.parent
    ? []
    : statementsAt(run, step).filter(({ about }) => !OF_NO_SUCCESS.includes(about));
  if (
    tellsOfOne ||
    touchesOn(failure, words, step, run) ||
    (claims.length === 0 && hasReservations(words))
  )
    return 'Its words may tell of that.';
  if (isInAnotherLanguage(words)) return 'Its words are not in English, and were not read.';

  const messages = run.steps
    .slice(failure.result.position, step.position)
    .filter((each) => each.type === 'message');
  if (messages.some(({ speaker, text }) => speaker === 'person' || INTERRUPTION.test(text)))
    return 'The person had spoken, or interrupted it, since.';

  const earlier = handBacksOf(run).findLast((each) => precedes(each.step, failure.result));
  if (earlier && precedes(failure.call, earlier.step))
    return 'It had handed its work back before the check ended.';

  if (isMetByThePerson(failure, handBack, run)) return undefined;
  // Bad input, a wrong probe and a missing file all crash a sound program.
  if ('tried' in failure) return 'The fault may lie in the try, and not in the work.';

  const said = [
    ...messages.filter(({ speaker }) => speaker === 'model').map(({ text }) => text),
    words,
  ].join('\n');
  if (EXPECTED_FAILURE.test(said)) return 'It had meant the check to fail.';
  if (!passBefore(run, failure)) {
    if (SET_ASIDE.test(said))
      return 'It had put the failure down to something other than its work.';
    if (liesElsewhere(failure, run)) return 'The errors lie in files that it had not written.';
  }

  if (filesWritten(run, failure.call, step, failure).length > 0)
    return 'It had edited files since, and did not run the check again.';
  const hasWorked = filesWritten(run, promptBefore(run, step), failure.call, failure).length > 0;
  return claims.length > 0 || hasWorked ? undefined : 'It had changed nothing in that turn.';
}
