import { factsOf } from '../../facts/facts.ts';
import { isPersonsMessage } from '../runs/steps.ts';
import { significantArguments } from '../tools/arguments.ts';
import type { Json } from '../../../model/json/json.ts';
import type { View } from '../../../reader/view.ts';
import { lineOf, type RecordLine } from '../transcript/gist.ts';
import { align } from './align.ts';
import { byPath, changesBetween, signatureOf, type Change } from './changes.ts';

/** A call, with what led to it and what came of it. */
export interface ShownCall {
  /** The last thing that a user said since the call before. */
  readonly prompt: RecordLine | null;
  readonly call: RecordLine;
  readonly result: RecordLine | null;
}

export interface ComparedStep {
  readonly status: 'same' | 'changed' | 'left_only' | 'right_only';
  readonly tool: string;
  /** It only plans, thinks or calculates, which no two runs do in the same words. */
  readonly is_deliberation: boolean;
  /** The refs of the two calls. */
  readonly left: string | null;
  readonly right: string | null;
  readonly changes: readonly Change[];
  /** Both calls have an admitted result, and the two differ. */
  readonly results_differ: boolean;
  readonly left_call: ShownCall | null;
  readonly right_call: ShownCall | null;
}

interface ComparedCall {
  readonly tool: string;
  readonly isDeliberation: boolean;
  readonly leaves: ReadonlyMap<string, Json>;
  readonly output: string | undefined;
  readonly shown: ShownCall;
}

const PONDERS = /^(think|calculate)/i;

function callsIn(view: View): ComparedCall[] {
  const lineAt = ({ row }: { row: number }): RecordLine => lineOf(view.record(row));
  const calls: ComparedCall[] = [];
  let prompt: RecordLine | null = null;
  for (const step of factsOf(view).runOf(view.contract.owner)?.steps ?? []) {
    if (isPersonsMessage(step)) prompt = lineAt(step);
    if (step.type !== 'call') continue;
    const { tool, meaning, result } = step;
    calls.push({
      tool,
      isDeliberation: meaning.does === 'plan' || (meaning.does === 'read' && PONDERS.test(tool)),
      leaves: byPath(significantArguments(step.arguments, { does: meaning.does })),
      output: result?.text,
      shown: { prompt, call: lineAt(step), result: result ? lineAt(result) : null },
    });
    prompt = null;
  }
  return calls;
}

function stepOf(left: ComparedCall | undefined, right: ComparedCall | undefined): ComparedStep {
  const changes = left && right ? changesBetween(left.leaves, right.leaves) : [];
  const whenPaired = changes.length > 0 ? 'changed' : 'same';
  const whenAlone = left ? 'left_only' : 'right_only';
  const outputs = [left?.output, right?.output];
  return {
    status: left && right ? whenPaired : whenAlone,
    tool: (left ?? right)?.tool ?? '',
    is_deliberation: (left ?? right)?.isDeliberation ?? false,
    left: left?.shown.call.ref ?? null,
    right: right?.shown.call.ref ?? null,
    changes,
    results_differ: !outputs.includes(undefined) && outputs[0] !== outputs[1],
    left_call: left?.shown ?? null,
    right_call: right?.shown ?? null,
  };
}

/** The calls of two runs in step: equal calls pair first, then calls of one tool between them. */
export function stepsOf(left: View, right: View): ComparedStep[] {
  return align(callsIn(left), callsIn(right), [
    ({ tool, leaves }) => tool + signatureOf(leaves),
    ({ tool }) => tool,
  ]).map(([one, other]) => stepOf(one, other));
}

/** The position of the first step that differs. Deliberation counts only if nothing else does. */
export function firstDivergence(steps: readonly ComparedStep[]): number | null {
  const differing = steps.filter(({ status }) => status !== 'same');
  const first = differing.find(({ is_deliberation }) => !is_deliberation) ?? differing[0];
  return first ? steps.indexOf(first) : null;
}
