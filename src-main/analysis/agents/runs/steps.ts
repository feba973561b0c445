import type { JsonObject } from '../../../model/json/json.ts';
import { once } from '../../../model/once.ts';
import { partitionPoint } from '../../../model/partition-point.ts';
import { isBefore, type Moment } from '../../facts/order.ts';
import type { ShellCommand } from '../shell/script.ts';
import type { KnownTool } from '../tools/table.ts';
import type { Verifiers } from '../verifications/own-verifiers.ts';

/** One admitted record of a run. */
export interface Placed extends Moment {
  readonly row: number;
  readonly id: string | undefined;
  /** Its place in its own run. */
  readonly position: number;
  /** Its words, its input or its output. */
  readonly text: string;
  /** Shared by all that one request to a model generated. */
  readonly response: string | undefined;
  /** Its effects were real, but the agent later went on without it. */
  readonly isRewound: boolean;
}

export interface Message extends Placed {
  readonly type: 'message';
  /** A system prompt, a notice and another agent's brief all come from the `harness`. */
  readonly speaker: 'model' | 'person' | 'harness';
  /** In the form that `word` gives. */
  readonly stopReason: string;
  /** The request failed, and these are the words of the error. */
  readonly isFailure: boolean;
}

/** Reasoning, copied history and the like: the agent had it, and it does nothing. */
export interface Background extends Placed {
  readonly type: 'background';
}

/** A trace logs the model's asking for a call apart from the call, which holds the same words. */
export interface Intent extends Placed {
  readonly type: 'intent';
}

export type CallOutcome = 'ok' | 'error' | 'denied' | 'running';

export interface Result extends Placed {
  readonly type: 'result';
  readonly outcome: CallOutcome;
  readonly exitCode: number | undefined;
  readonly call: Call | undefined;
}

export interface PermissionStep extends Placed {
  readonly type: 'permission';
  readonly state: 'asked' | 'granted' | 'denied';
  readonly by: string | undefined;
}

export interface Script {
  readonly text: string;
  readonly commands: readonly ShellCommand[];
  /** The commands that the policy names as checks. */
  readonly verifiers?: Verifiers | undefined;
}

/** A request joined to what came of it. */
export interface Call extends Placed {
  readonly type: 'call';
  readonly tool: string;
  readonly meaning: KnownTool;
  readonly arguments: JsonObject;
  /** Where relative paths start, if the log says. */
  readonly folder: string | undefined;
  /** For a shell. */
  readonly script: Script | undefined;
  /** The latest. Undefined while none is admitted, which never shows that nothing happened. */
  readonly result: Result | undefined;
  /** What later calls read from the process that this one left running, and the notice of its end. */
  readonly polled: readonly Result[];
  readonly permissions: readonly PermissionStep[];
}

export type Step = Message | Background | Intent | Call | Result | PermissionStep;

/** What one agent was told and did, as far as the contract admits it. */
export interface Run {
  readonly owner: string | undefined;
  readonly steps: readonly Step[];
  readonly calls: readonly Call[];
  /** The agent that started it, if that is admitted too. */
  readonly parent: Run | undefined;
  readonly children: readonly Run[];
}

/** Within one run by its order; between runs only where the clocks leave no doubt. */
export function precedes(earlier: Placed, later: Placed): boolean {
  return earlier.owner === later.owner
    ? earlier.position < later.position
    : isBefore(earlier, later);
}

/** Whether the agent had `earlier` when it took the step `later`, in one run. */
export function hadSeen(later: Placed, earlier: Placed): boolean {
  return earlier.position < later.position && (!earlier.isRewound || later.isRewound);
}

/** Whether a call was made in the light of another's result. Calls of one response never are. */
export function cameAfter(later: Call, earlier: Call): boolean {
  const isOneResponse = later.response !== undefined && later.response === earlier.response;
  return earlier.result !== undefined && hadSeen(later, earlier.result) && !isOneResponse;
}

/** A run's calls that are certainly later than a step of any run, in order. */
export function* callsAfter({ calls }: Run, step: Placed): Generator<Call> {
  const isNotLater = (at: number): boolean => !precedes(step, calls[at] ?? step);
  for (let at = partitionPoint(calls.length, isNotLater); at < calls.length; at++) {
    const call = calls[at];
    if (call) yield call;
  }
}

export function hasCallBetween(
  run: Run,
  from: Placed,
  to: Placed,
  matches: (call: Call) => boolean,
): boolean {
  for (const call of callsAfter(run, from)) {
    if (!precedes(call, to)) return false;
    if (matches(call)) return true;
  }
  return false;
}

export function descendantsOf(run: Run): Run[] {
  return run.children.flatMap((child) => [child, ...descendantsOf(child)]);
}

export function rootOf(run: Run): Run {
  return run.parent ? rootOf(run.parent) : run;
}

/** An agent and all its sub-agents. They share files and services; two unrelated runs may not. */
export const familyOf = once((run: Run): readonly Run[] =>
  run.parent ? familyOf(rootOf(run)) : [run, ...descendantsOf(run)],
);

export function isPersonsMessage(step: Step | undefined): step is Message & { speaker: 'person' } {
  return step?.type === 'message' && step.speaker === 'person';
}

/** A call, or words. A harness may log an empty message for a reply that was cut off. */
export function isAgentsStep(step: Step | undefined): boolean {
  if (step?.type !== 'message') return step?.type === 'call';
  return step.speaker === 'model' && step.text.trim() !== '';
}
