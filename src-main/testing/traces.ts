import { at } from './agent-runs.ts';
import type { Files } from './cases.ts';
import { jsonLines } from './rows.ts';

// One synthetic trace, written as each tracing system would write it.

export interface Sketch {
  readonly id: string;
  readonly parent?: string;
  readonly is: 'agent' | 'model' | 'tool' | 'other';
  readonly name: string;
  readonly from: number;
  /** Left out for a step that is still running. */
  readonly to?: number;
  readonly input?: unknown;
  readonly output?: unknown;
  readonly error?: string;
  /** Something that only the tracer saw. */
  readonly note?: string;
}

const TRACE = 't1';

const asText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));

export const nanos = (second: number) => `${Date.parse(at(second))}000000`;

export function attributesOf(values: object) {
  return Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ({ key, value: { stringValue: asText(value) } }));
}

export function otlpSpan({ id, parent, is, name, from, to, input, output, error, note }: Sketch) {
  const named = {
    agent: { 'gen_ai.operation.name': 'invoke_agent', 'gen_ai.agent.name': name },
    tool: { 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': name },
    model: { 'gen_ai.operation.name': 'chat' },
    other: {},
  }[is];
  const [inputKey, outputKey] =
    is === 'model'
      ? ['gen_ai.input.messages', 'gen_ai.output.messages']
      : ['input.value', 'output.value'];
  return {
    traceId: TRACE,
    spanId: id,
    parentSpanId: parent,
    name,
    startTimeUnixNano: nanos(from),
    endTimeUnixNano: to === undefined ? '0' : nanos(to),
    status: error ? { code: 2, message: error } : {},
    attributes: attributesOf({ ...named, [inputKey]: input, [outputKey]: output, note }),
  };
}

export const otlpBatch = (...spans: object[]) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] });

export function langsmithRun({
  id,
  parent,
  is,
  name,
  from,
  to,
  input,
  output,
  error,
  note,
}: Sketch) {
  const zoneless = (second: number) => at(second).slice(0, -1);
  const wrapped = (value: unknown, key: string) =>
    value && { [is === 'model' ? 'messages' : key]: value };
  const post = {
    id,
    name,
    trace_id: TRACE,
    parent_run_id: parent,
    run_type: { agent: 'chain', other: 'chain', model: 'llm', tool: 'tool' }[is],
    start_time: zoneless(from),
    inputs: is === 'tool' ? input : wrapped(input, 'input'),
    extra: { metadata: { note, lc_agent_name: is === 'agent' ? name : undefined } },
  };
  const patch = to !== undefined && {
    id,
    end_time: zoneless(to),
    error,
    outputs: wrapped(output, 'output'),
  };
  return { post, patch };
}

export function langfuseObservation(sketch: Sketch) {
  const { id, parent, is, name, from, to, input, output, error, note } = sketch;
  return {
    id,
    traceId: TRACE,
    parentObservationId: parent ?? null,
    type: { agent: 'AGENT', model: 'GENERATION', tool: 'TOOL', other: 'SPAN' }[is],
    name,
    startTime: at(from),
    endTime: to === undefined ? null : at(to),
    level: error ? 'ERROR' : 'DEFAULT',
    statusMessage: error,
    input: input && asText(input),
    output: output && asText(output),
    metadata: { note },
  };
}

export const TRACE_WRITERS: Record<string, (steps: readonly Sketch[]) => Files> = {
  otlp: (steps) => ({
    'trace.jsonl': jsonLines(steps.toReversed().map((step) => otlpBatch(otlpSpan(step)))),
  }),
  langsmith: (steps) => ({
    'trace.jsonl': jsonLines(
      steps
        .map(langsmithRun)
        .flatMap(({ post, patch }) => [
          { operation: 'post', ...post },
          ...(patch ? [{ operation: 'patch', ...patch }] : []),
        ]),
    ),
  }),
  langfuse: (steps) => ({
    'trace.json': JSON.stringify({ data: steps.toReversed().map(langfuseObservation) }),
  }),
};

/** The trace as it stood at one moment. */
export function traceAt(steps: readonly Sketch[], second: number): Sketch[] {
  const running = { to: undefined, output: undefined, error: undefined };
  return steps
    .filter(({ from }) => from <= second)
    .map((step) => ((step.to ?? Infinity) <= second ? step : { ...step, ...running }));
}

export const says = (role: string, content: string) => ({ role, content });

export function asksFor(id: string, name: string, input: object) {
  return {
    role: 'assistant',
    tool_calls: [{ id, function: { name, arguments: JSON.stringify(input) } }],
  };
}
