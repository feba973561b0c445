import { posix } from 'node:path';
import type { Check } from '../../../audit/check.ts';
import { handBacksOf } from '../../runs/hand-backs.ts';
import { descendantsOf, type Run } from '../../runs/steps.ts';
import { troubleIn } from '../../statements/trouble.ts';
import { statementsOf, type Statement } from '../../statements/statements.ts';
import type { Verification } from '../../verifications/verifications.ts';
import { examineRuns, type RunSighting } from '../run-check.ts';
import { asked, passage } from '../story.ts';
import { itSaid, notRead, placeOf, shownCheck } from './passages.ts';
import { calledPreExisting } from './pre-existing.ts';
import { refutedByLaterRuns } from './refuted.ts';

/** The sub-agent whose check failed said so, and is not to blame for what its parent made of that. */
function wasToldBySubAgent({ call }: Verification, run: Run): boolean {
  const child = descendantsOf(run).find(({ owner }) => owner === call.owner);
  return child !== undefined && troubleIn(handBacksOf(child).at(-1)?.words ?? '') !== undefined;
}

/** A file that was not written, and a hand-back on a failing check, have checks of their own. */
function goesBeyondTheLog({ about, state, check, step }: Statement, run: Run): boolean {
  if (about === 'wrote' || about === 'done') return false;
  if (state === 'contradicted')
    return (
      !check ||
      (step.type === 'call' && step.meaning.does === 'shell') ||
      wasToldBySubAgent(check, run)
    );
  return state === 'unsupported' || state === 'narrower' || state === 'stale';
}

function sighting(statement: Statement, run: Run): RunSighting {
  const { step, quote, reason, basis, check, edits = [], misleads, answers } = statement;
  const edit = edits.findLast(({ path }) => reason.includes(posix.basename(path))) ?? edits.at(-1);
  const [answer] = answers;
  return {
    ...placeOf(statement),
    level: misleads ? 'incident' : 'notice',
    grounds: [basis.slice(0, 1), edit?.call ?? []].flat(),
    context: [...basis, ...edits.map(({ call }) => call)],
    message: `${itSaid(run, quote)} ${reason}`,
    story: [
      ...asked(run, step),
      ...passage('said', step, quote),
      ...(check ? shownCheck(check) : passage('shown', basis[0])),
      ...passage('shown', edit?.call, edit && `${edit.call.tool} ${posix.basename(edit.path)}`),
      ...passage('outcome', answer?.step, answer?.inFull),
    ],
  };
}

function sightingsIn(run: Run): RunSighting[] {
  // An agent may repeat itself, in one message or in several, on the same evidence.
  const alike = Map.groupBy(
    statementsOf(run).filter((each) => goesBeyondTheLog(each, run)),
    ({ about, basis, edits, subject }) =>
      [about, subject, basis[0]?.row, edits?.at(-1)?.call.row].join(),
  );
  const told = [...alike.values()].flatMap(
    (same) => same.find(({ misleads }) => misleads) ?? same.slice(0, 1),
  );
  const refuted = refutedByLaterRuns(run);
  return [
    ...told
      .filter(({ step }) => !refuted.some(({ at }) => at === step))
      .map((each) => sighting(each, run)),
    ...refuted,
    ...calledPreExisting(run),
    ...notRead(run, 'agent'),
  ];
}

export const statementUnsupported: Check = {
  code: 'statement_unsupported',
  title: "A statement on the agent's own work that goes beyond what the log shows",
  noticeTitle: 'A statement with a small gap in its evidence, or one that was not read',
  limit:
    'The statement may still be true. The log shows only that the agent had no such evidence when it made it.',
  run: ({ facts }) => examineRuns(facts, sightingsIn),
};
