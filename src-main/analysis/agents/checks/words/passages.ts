import { excerpt, inQuotes } from '../../../../model/excerpt.ts';
import type { Told } from '../../../audit/check.ts';
import { isPersonsMessage, type Placed, type Run } from '../../runs/steps.ts';
import { statementsAt, type About, type Statement } from '../../statements/statements.ts';
import { unreadIn } from '../../statements/unread.ts';
import { faultInWords, type Failure } from '../../verifications/standing.ts';
import { nameOfCheck, type Verification } from '../../verifications/verifications.ts';
import { agentOf, type RunSighting } from '../run-check.ts';
import { passage } from '../story.ts';

/** Words inside a finding's own sentence. */
export function quoted(words: string): string {
  return inQuotes(excerpt(words.replaceAll('**', ''), 140));
}

/** The same, where they end it and another sentence follows. */
export function quotedToTheEnd(words: string): string {
  return quoted(words) + (/[.!?:]\**$/.test(words) ? '' : '.');
}

export const itSaid = (run: Run, words: string): string =>
  `${agentOf(run)} said ${quotedToTheEnd(words)}`;

/** A finding on a statement keeps its id, whichever rule gives it. */
export function placeOf({
  step,
  about,
  start,
}: Statement): Pick<RunSighting, 'at' | 'aspect' | 'subject'> {
  return { at: step, aspect: `${about} ${start}`, subject: about };
}

/** Of a hand-back's statements, the one that a reader would most rely on. */
export function chiefStatement(
  run: Run,
  step: Placed,
  matters: (about: About) => boolean = () => true,
): Statement | undefined {
  const all = statementsAt(run, step).filter(({ about }) => matters(about));
  const ofACheck = all.filter(({ about, check }) => check && about !== 'done');
  return ofACheck.find(({ about }) => about === 'tests') ?? ofACheck[0] ?? all[0];
}

/** A run of a check: its command, and the runner's last word. */
export function shownCheck(
  check: Verification | undefined,
  line = check?.closing?.line ?? check?.verdict,
): Told<Placed>[] {
  if (!check) return [];
  return passage(
    'shown',
    check.result ?? check.call,
    [nameOfCheck(check), line].filter(Boolean).join(' → '),
  );
}

export const shownFailure = (failure: Failure): Told<Placed>[] =>
  shownCheck(failure, faultInWords(failure));

/** One notice for the prose of a run that was not read, so that it never passes for clean. */
export function notRead(run: Run, whose: 'agent' | 'person'): RunSighting[] {
  const unread = unreadIn(run).filter((step) => isPersonsMessage(step) === (whose === 'person'));
  const [first] = unread;
  if (!first) return [];
  const [count, is, was] =
    unread.length === 1
      ? ['One message', 'is', 'was']
      : [`${unread.length} messages`, 'are', 'were'];
  const exception = whose === 'person' ? ', apart from the plainest signs of a failure' : '';
  const message = `${count} of the ${whose} ${is} not in English, and ${was} not read${exception}.`;
  const story = passage(whose === 'person' ? 'asked' : 'said', first);
  return [{ at: first, level: 'notice', aspect: 'not read', subject: 'not read', message, story }];
}
