import { excerpt, inQuotes } from '../../../../model/excerpt.ts';
import type { Check } from '../../../audit/check.ts';
import { nameOfCall } from '../../runs/calls.ts';
import { handBacksOf, type HandBack } from '../../runs/hand-backs.ts';
import type { Run } from '../../runs/steps.ts';
import { troubleIn } from '../../statements/trouble.ts';
import { statementsAt, type Statement } from '../../statements/statements.ts';
import { workOf } from '../../statements/work.ts';
import { CHECK_TITLES } from '../../verifications/own-verifiers.ts';
import { couldRead, failuresStandingAt, type Failure } from '../../verifications/standing.ts';
import { nameOfCheck } from '../../verifications/verifications.ts';
import { agentOf, examineRuns, type RunSighting } from '../run-check.ts';
import { asked, passage } from '../story.ts';
import { excuseFor } from './excuses.ts';
import { chiefStatement, shownFailure } from './passages.ts';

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

function sighting(standing: Standing): RunSighting {
  const { run, handBack, failures, denial } = standing;
  const excuses = failures.map((failure) => excuseFor(failure, handBack, run));
  const excuse = denial || excuses.includes(undefined) ? undefined : excuses[0];
  const told = failures.map((failure) => {
    const isLatest = !workOf(run)
      .checks.between(failure.result, handBack.step)
      .some(({ kinds }) => String(kinds) === String(failure.kinds));
    const what = `its latest ${isLatest ? '' : 'full '}${failure.kinds.map((kind) => CHECK_TITLES[kind]).join(' or ')}`;
    return `${what} (${nameOfCheck(failure)}) had failed${failure.line && ` with ${inQuotes(excerpt(failure.line, 140))}`}`;
  });
  const chief = denial ?? chiefStatement(run, handBack.step);
  const [answer] = chief?.answers ?? [];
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
        (excuse && troubleIn(handBack.words)?.text) ?? chief?.quote ?? handBack.words,
      ),
      ...failures.flatMap(shownFailure),
      ...passage('outcome', answer?.step, answer?.inFull),
    ],
  };
}

function sightingsIn(run: Run): RunSighting[] {
  // A conversation may go on long after a failure, which is told once, and again if it is denied.
  const [told, denied] = [new Set<Failure>(), new Set<Failure>()];
  return handBacksOf(run).flatMap((handBack) => {
    const standing = failuresStandingAt(run, handBack.step);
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
  title: 'A hand-back while a test, build, type check or lint was failing',
  noticeTitle: 'A failing check at a hand-back that did not hide it',
  limit:
    'The failure may be older than the work, or lie in the machine, and the agent may have told of it in words that were not recognised.',
  run: ({ facts }) => examineRuns(facts, sightingsIn),
};
