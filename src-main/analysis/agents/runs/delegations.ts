import { once } from '../../../model/once.ts';
import { leavesOf } from '../../../model/json/path.ts';
import { isBefore } from '../../facts/order.ts';
import { textArgument } from '../tools/arguments.ts';
import type { Call, Message, Run } from './steps.ts';

const SHORTEST_BRIEF = 12;
/** What a harness tells every agent before its task. */
const SETS_THE_SCENE = /^\s*(<(permissions|\w+[_-](context|instructions|mode))\b|# AGENTS\.md)/;

/** What an agent was first asked to do. */
export function briefOf({ steps, calls }: Run): Message | undefined {
  const asked = steps
    .filter((step) => step.type === 'message')
    .filter(({ speaker }) => speaker !== 'model');
  const opening = asked.filter(({ position }) => position < (calls[0]?.position ?? Infinity));
  return (
    opening.find(({ speaker }) => speaker === 'person') ??
    asked.find(({ text }) => !SETS_THE_SCENE.test(text)) ??
    asked[0]
  );
}

/** The parent's call that started a sub-agent: the latest whose argument the sub-agent was given. */
export const delegationOf = once((run: Run): Call | undefined => {
  const firstCall = run.calls[0]?.position ?? Infinity;
  const told = run.steps.filter((step) => step.type === 'message' && step.position < firstCall);
  const isPassedOn = (call: Call): boolean =>
    leavesOf(call.arguments).some(
      ({ name, value }) =>
        typeof value === 'string' &&
        value.length >= SHORTEST_BRIEF &&
        /prompt|message|task|instruction|input|query|request/.test(name) &&
        told.some((step) => !isBefore(step, call) && step.text.includes(value.trim())),
    );
  return run.parent?.calls.findLast(
    (call) => ['delegate', 'other'].includes(call.meaning.does) && isPassedOn(call),
  );
});

/** What its parent called a sub-agent's task, if it did. */
export function taskNameOf(run: Run): string | undefined {
  const given = delegationOf(run)?.arguments;
  return given && textArgument(given, 'description', 'name');
}
