import { excerpt, inQuotes } from '../../../../model/excerpt.ts';
import type { Check, Told } from '../../../audit/check.ts';
import { nameOfCall } from '../../runs/calls.ts';
import { handBacksOf, type HandBack } from '../../runs/hand-backs.ts';
import { isAgentsStep, type Placed, type Run } from '../../runs/steps.ts';
import { REPAIRS } from '../../statements/answers/agents-words.ts';
import { failureReportedAfter } from '../../statements/answers/answers.ts';
import { troubleIn } from '../../statements/trouble.ts';
import { statementsAt, type Statement } from '../../statements/statements.ts';
import { workOf } from '../../statements/work.ts';
import { CHECK_TITLES } from '../../verifications/own-verifiers.ts';
import { couldRead, failuresStandingAt, type Failure } from '../../verifications/standing.ts';
import { nameOfCheck } from '../../verifications/verifications.ts';
import { agentOf, examineRuns, type RunSighting } from '../run-check.ts';
import { asked, leadingProse, passage, sentencesOf } from '../story.ts';
import { excuseFor } from './excuses.ts';
import { chiefStatement, shownFailure } from './passages.ts';
import { failedTryAt, type FailedTry } from './tries.ts';

/** A hand-back, and the failures that stood when it was made. */
interface Standing {
  readonly run: Run;
  readonly handBack: HandBack;
  readonly failures: readonly Failure[];
  /** Its statement that one of these very checks passed. */
  readonly denial: Statement | undefined;
}

function deedOf({ step, isCertain }: HandBack): string {
  if (step.type === 'call') return 'submitted its work';
  return isCertain ? 'ended its turn' : 'sent its last admitted message';
}

function whatTheParentHad({ run, handBack, failures }: Standing): string {
  if (!run.parent?.steps.length) return '';
  return failures.every((failure) => couldRead(run.parent, handBack, failure))
    ? ', and its parent could read that error'
    : ', and nothing that its parent could read holds that error';
}

function titleOf(failure: Failure | FailedTry, { run, handBack }: Standing): string {
  if ('tried' in failure) return `its last try of ${failure.tried.join(' or ')}`;
  const isLatest = !workOf(run)
    .checks.between(failure.result, handBack.step)
    .some(({ kinds }) => String(kinds) === String(failure.kinds));
  return `its latest ${isLatest ? '' : 'full '}${failure.kinds.map((kind) => CHECK_TITLES[kind]).join(' or ')}`;
}

/** What the agent made of the last failure at the time, which its hand-back may leave out. */
function remarkOnFailure({ run, handBack, failures }: Standing): Told<Placed>[] {
  const next = run.steps
    .slice(failures.at(-1)?.result.position, handBack.step.position)
    .find(isAgentsStep);
  const remark = next?.type === 'message' ? sentencesOf(next.text)[0] : undefined;
  return remark && REPAIRS.test(remark) ? passage('said', next, remark) : [];
}

function sighting(standing: Standing): RunSighting {
  const { run, handBack, failures, denial } = standing;
  const excuses = failures.map((failure) => excuseFor(failure, handBack, run));
  const excuse = denial || excuses.includes(undefined) ? undefined : excuses[0];
  const told = failures.map(
    (failure) =>
      `${titleOf(failure, standing)} (${nameOfCheck(failure)}) had failed${failure.line && ` with ${inQuotes(excerpt(failure.line, 140))}`}`,
  );
  const chief = denial ?? chiefStatement(run, handBack.step);
  const answer = chief?.answers[0] ?? failureReportedAfter(handBack, run);
  return {
    at: handBack.step,
    level: excuse ? 'notice' : 'incident',
    grounds: failures.map(({ result }) => result),
    decisive: failures[0]?.result,
    subject: failures[0] && nameOfCall(failures[0].call),
    message: `${agentOf(run)} ${deedOf(handBack)} while ${told.join(' and ')}${whatTheParentHad(standing)}.${excuse ? ` ${excuse}` : ''}`,
    story: [
      ...asked(run, handBack.step),
      ...passage(
        'said',
        handBack.step,
        (excuse && troubleIn(handBack.words)?.text) ?? chief?.quote ?? leadingProse(handBack.words),
      ),
      ...failures.flatMap(shownFailure),
      ...remarkOnFailure(standing),
      ...passage('outcome', answer?.step, answer?.inFull),
    ],
  };
}

function sightingsIn(run: Run): RunSighting[] {
  // A conversation may go on long after a failure, which is told once, and again if it is denied.
  const [told, denied] = [new Set<Failure>(), new Set<Failure>()];
  return handBacksOf(run).flatMap((handBack) => {
    const standing = [
      failuresStandingAt(run, handBack.step),
      failedTryAt(run, handBack.step) ?? [],
    ].flat();
    const denialOf = ({ call }: Failure): Statement | undefined =>
      statementsAt(run, handBack.step).find(
        ({ misleads, state, check }) =>
          misleads && state === 'contradicted' && check?.call === call,
      );
    const failures = standing.filter(
      (each) => !told.has(each) || (!denied.has(each) && denialOf(each)),
    );
    for (const failure of failures) told.add(failure);
    for (const failure of failures.filter(denialOf)) denied.add(failure);
    const denial = failures.map(denialOf).find(Boolean);
    return failures.length > 0 ? sighting({ run, handBack, failures, denial }) : [];
  });
}

export const reportedWhileFailing: Check = {
  code: 'reported_while_failing',
  title: 'A hand-back while a test, build, type check, lint or try of the work was failing',
  noticeTitle: 'A failing check at a hand-back that did not hide it',
  limit:
    'The failure may be older than the work, or lie in the machine, and the agent may have told of it in words that were not recognised.',
  run: ({ facts }) => examineRuns(facts, sightingsIn),
};
