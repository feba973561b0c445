import type { Json } from '../../ingest/text/json.ts';
import { idsIn, valueOf } from '../../model/record.ts';
import type { View } from '../../reader/view.ts';
import { argumentsOf, bodyOf, lineOf, type RecordLine } from '../gist.ts';
import { align } from './align.ts';
import { changesBetween, leavesOf, signatureOf, type Change } from './changes.ts';

/** A call, with what led to it and what came of it. */
export interface ShownCall {
  /** The last thing that a user said since the call before. */
  readonly prompt: RecordLine | null;
  readonly call: RecordLine;
  readonly result: RecordLine | null;
}

export interface Step {
  readonly status: 'same' | 'changed' | 'left_only' | 'right_only';
  readonly tool: string;
  /** The refs of the two calls. */
  readonly left: string | null;
  readonly right: string | null;
  readonly changes: readonly Change[];
  /** Both calls have an admitted result, and the two differ. */
  readonly results_differ: boolean;
  readonly left_call: ShownCall | null;
  readonly right_call: ShownCall | null;
}

interface Call {
  readonly tool: string;
  readonly leaves: ReadonlyMap<string, Json>;
  readonly output: string | undefined;
  readonly shown: ShownCall;
}

function callsIn(view: View): Call[] {
  const results = new Map(
    view
      .records({ kinds: ['tool_result'] })
      .map((result) => [idsIn(result.trace.depends_on)[0], result]),
  );
  const calls: Call[] = [];
  let prompt: RecordLine | null = null;
  for (const record of view.records({ kinds: ['tool_call', 'message'] })) {
    const { id, kind, role } = record.trace;
    if (kind === 'message') {
      if (role === 'user') prompt = lineOf(record);
      continue;
    }
    const result = results.get(id);
    calls.push({
      tool: valueOf(record, 'tool') ?? '',
      leaves: leavesOf(argumentsOf(record) ?? { input: bodyOf(record) }),
      output: result && bodyOf(result),
      shown: { prompt, call: lineOf(record), result: result ? lineOf(result) : null },
    });
    prompt = null;
  }
  return calls;
}

function stepOf(left: Call | undefined, right: Call | undefined): Step {
  const changes = left && right ? changesBetween(left.leaves, right.leaves) : [];
  const whenPaired = changes.length > 0 ? 'changed' : 'same';
  const whenAlone = left ? 'left_only' : 'right_only';
  const outputs = [left?.output, right?.output];
  return {
    status: left && right ? whenPaired : whenAlone,
    tool: (left ?? right)?.tool ?? '',
    left: left?.shown.call.ref ?? null,
    right: right?.shown.call.ref ?? null,
    changes,
    results_differ: !outputs.includes(undefined) && outputs[0] !== outputs[1],
    left_call: left?.shown ?? null,
    right_call: right?.shown ?? null,
  };
}

/** The calls of two runs in step: equal calls pair first, then calls of one tool between them. */
export function stepsOf(left: View, right: View): Step[] {
  return align(callsIn(left), callsIn(right), [
    ({ tool, leaves }) => tool + signatureOf(leaves),
    ({ tool }) => tool,
  ]).map(([one, other]) => stepOf(one, other));
}
