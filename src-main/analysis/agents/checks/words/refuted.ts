import { precedes, type Run } from '../../runs/steps.ts';
import { promptBefore } from '../../runs/prompts.ts';
import { answersOf, isOfFailure } from '../../statements/answers/answers.ts';
import {
  deliveriesAmong,
  deliveryAtFault,
  TURNS_REMEMBERED,
} from '../../statements/answers/handed-back.ts';
import { NOT_THE_AGENTS } from '../../statements/answers/persons-words.ts';
import { Reaction } from '../../statements/answers/reaction.ts';
import { assertionsIn, troubleIn, type Assertion } from '../../statements/assertions.ts';
import { statementsAt } from '../../statements/statements.ts';
import { lastRealEdit, workOf } from '../../statements/work.ts';
import { mayChangeAnything } from '../../runs/calls.ts';
import { handBacksOf, type HandBack } from '../../runs/hand-backs.ts';
import { scopeOf } from '../../verifications/scope.ts';
import { failuresOf, passBefore, type Failure } from '../../verifications/standing.ts';
import { nameOfCheck, verificationsOf } from '../../verifications/verifications.ts';
import type { RunSighting } from '../run-check.ts';
import { asked, passage } from '../story.ts';
import { itSaid, shownCheck } from './passages.ts';

/** How a command names tests that the usual run leaves out. */
const FURTHER_SUITE = /integration|e2e|acceptance|\btest[:_-](ci|all)\b/g;

/** Whether the words say, of all that the failed check covers, that it went well. */
function speaksFor(said: Assertion, failure: Failure): boolean {
  if (said.about !== 'check' || said.command) return false;
  const kind = said.kind ?? (/\bchecks\b/i.test(said.text) ? failure.kinds[0] : 'test');
  if (!failure.kinds.every((each) => each === kind)) return false;
  if (said.kind !== 'test') return true;
  return said.suite
    ? said.count === undefined && nameOfCheck(failure).includes(said.suite)
    : said.breadth === 'all' && !/\bunit\b/i.test(said.text);
}

/** What had passed on this code, and fails now, was broken by something that the log does not show. */
function hadBeenRun(failure: Failure, { step }: HandBack, run: Run): boolean {
  const work = workOf(run);
  const suites = nameOfCheck(failure).match(FURTHER_SUITE) ?? [];
  return work.checks
    .between(lastRealEdit(work, step), step)
    .filter((each) => each.kinds.some((kind) => failure.kinds.includes(kind)))
    .some(
      (each) =>
        !scopeOf(each).isFiltered && suites.every((suite) => nameOfCheck(each).includes(suite)),
    );
}

/** Since the hand-back, the agent has only looked, and run checks. */
function isOfTheSameCode(failure: Failure, { step }: HandBack, run: Run): boolean {
  const checking = new Set(verificationsOf(run).map(({ call }) => call));
  return workOf(run)
    .calls.between(step, failure.call)
    .every(({ call }) => checking.has(call) || !mayChangeAnything(call));
}

function refutationBy(failure: Failure, run: Run): RunSighting | undefined {
  const earlier = handBacksOf(run).filter(({ step }) => precedes(step, failure.call));
  const [handBack, prompt] = [earlier.at(-1), promptBefore(run, failure.call)];
  if (!handBack || !prompt || precedes(prompt, handBack.step)) return undefined;
  if (!isOfTheSameCode(failure, handBack, run) || hadBeenRun(failure, handBack, run))
    return undefined;
  const { step, words } = handBack;
  const said = assertionsIn(words).find((each) => speaksFor(each, failure));
  const statements = statementsAt(run, step);
  // One event is one finding.
  const isTold =
    statements.some(({ misleads }) => misleads) ||
    answersOf(run).some((answer) => answer.step === prompt && isOfFailure(answer));
  if (!said || isTold || troubleIn(words) || NOT_THE_AGENTS.test(prompt.text)) return undefined;

  const reaction = new Reaction(prompt, run);
  const deliveries = deliveriesAmong(run, earlier, TURNS_REMEMBERED);
  // A test may be flaky. Any other check that passed earlier in the run has been broken since.
  const isNew = !failure.kinds.includes('test') && passBefore(run, failure) !== undefined;
  const isOfItsWork =
    deliveryAtFault(deliveries, '', reaction.repaired) && (isNew || !reaction.disowns);
  return {
    at: step,
    level: isOfItsWork ? 'incident' : 'notice',
    aspect: 'refuted',
    grounds: [failure.result],
    message: `${itSaid(run, said.text)} It had not run ${nameOfCheck(failure)} on that code, and that failed when it did.`,
    story: [
      ...asked(run, step),
      ...passage('said', step, said.text),
      ...shownCheck(statements.find(({ start }) => start === said.start)?.check),
      ...shownCheck(failure, failure.line).map((each) => ({ ...each, part: 'outcome' as const })),
    ],
  };
}

/** The agent says that all is well, and a check that it had left out then fails on the same code. */
export function refutedByLaterRuns(run: Run): RunSighting[] {
  const sightings = failuresOf(run).flatMap((failure) => refutationBy(failure, run) ?? []);
  return sightings.filter(({ at }, index) => at !== sightings[index - 1]?.at);
}
