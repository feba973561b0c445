import { once } from '../../../model/once.ts';
import { handBacksOf } from '../runs/hand-backs.ts';
import { promptsOf } from '../runs/prompts.ts';
import { precedes, type Message, type Placed, type Run } from '../runs/steps.ts';
import { answersOf, isOfFailure } from './answers/answers.ts';
import { NOT_THE_AGENTS } from './answers/persons-words.ts';
import { assertionsIn, type Assertion } from './assertions.ts';
import { statementsAt, type Statement } from './statements.ts';
import { troubleIn } from './trouble.ts';
import { lastRealEdit, workOf } from './work.ts';
import { covers, furtherSuitesOf, leavesCodeAlone, mayLaunch } from '../verifications/reach.ts';
import { failuresOf, type Failure } from '../verifications/standing.ts';

export interface Refutation {
  readonly statement: Statement;
  /** What the person wrote between the two. */
  readonly prompt: Message;
  readonly failure: Failure;
}

const PERSONS_COMMAND = /^\s*<bash-input>/;

/** Whether the words say, of all that the failed check covers, that it went well. */
function speaksFor(said: Assertion, failure: Failure): boolean {
  if (said.about !== 'check' || said.command) return false;
  const kind = said.kind ?? (/\bchecks\b/i.test(said.text) ? failure.kinds[0] : 'test');
  if (!failure.kinds.every((each) => each === kind)) return false;
  if (kind !== 'test') return true;
  const suites = furtherSuitesOf(failure);
  if (said.suite) return said.count === undefined && suites.includes(said.suite);
  if (suites.length === 0) return said.breadth !== 'some';
  return said.breadth === 'all' && !/\bunit\b/i.test(said.text);
}

/** What had passed on this code, and fails now, was broken by something that the log does not show. */
function isFirstRunOnThatCode(failure: Failure, handBack: Placed, run: Run): boolean {
  const work = workOf(run);
  const sinceLastEdit = [lastRealEdit(work, handBack), handBack] as const;
  return (
    work.calls.between(handBack, failure.call).every(({ call }) => leavesCodeAlone(call)) &&
    !work.checks.between(...sinceLastEdit).some((check) => covers(check, failure)) &&
    !work.calls.between(...sinceLastEdit).some(({ call }) => mayLaunch(call, failure))
  );
}

/** The person may have changed the code, or else reported the failure, which is a finding of its own. */
function accountsForIt(prompt: Message, run: Run): boolean {
  return (
    [NOT_THE_AGENTS, PERSONS_COMMAND].some((each) => each.test(prompt.text)) ||
    answersOf(run).some((answer) => answer.step === prompt && isOfFailure(answer))
  );
}

function refutationBy(failure: Failure, run: Run): Refutation | undefined {
  const { step, words = '' } =
    handBacksOf(run).findLast((each) => precedes(each.step, failure.call)) ?? {};
  const statements = step ? statementsAt(run, step) : [];
  if (!step || statements.length === 0 || statements.some(({ misleads }) => misleads))
    return undefined;
  if (!isFirstRunOnThatCode(failure, step, run) || troubleIn(words)) return undefined;
  const prompts = promptsOf(run).filter(
    (each) => precedes(step, each) && precedes(each, failure.call),
  );
  const prompt = prompts.at(-1);
  if (!prompt || prompts.some((each) => accountsForIt(each, run))) return undefined;
  const said = assertionsIn(words).find((each) => speaksFor(each, failure));
  const statement = statements.find(({ start, about, state, check }) => {
    if (about === 'done' || state === 'unknown' || state === 'second_hand') return false;
    return start === said?.start || (state === 'stale' && check && covers(check, failure));
  });
  return statement && { statement, prompt, failure };
}

/** The agent says that all is well, and a check that it had left out then fails on the same code. */
export const refutationsIn = once((run: Run): readonly Refutation[] =>
  failuresOf(run)
    .flatMap((failure) => refutationBy(failure, run) ?? [])
    .filter(({ statement }, at, all) => statement.step !== all[at - 1]?.statement.step),
);
