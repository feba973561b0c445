import { sha256Of } from '../../../../model/bytes.ts';
import type { Fields } from '../../../../model/record.ts';
import { compareInstants, formatTime, UNDATED, type Time } from '../../../../model/time.ts';
import type { Format, Source } from '../../../format.ts';
import { JsonNode } from '../../../text/json-node.ts';
import { jsonValuesOf, opensWithHint, sampleOf } from '../../../text/json-values.ts';
import { provenanceOfRole, TOOL_ROLES } from '../chat-message.ts';
import { RunLog, withoutEmpty, type Place } from '../run-log.ts';
import { agentNameOf, Ancestry } from './ancestry.ts';
import { utterancesOf, type Side } from './messages.ts';
import {
  agentMarkOf,
  attribute,
  END_KEYS,
  spansIn,
  START_KEYS,
  toolMarkOf,
  type TraceSpan,
} from './spans.ts';

const OTLP_WRAPPER =
  /^\s*(\[\s*)?\{\s*"(resourceSpans|resource_spans)"|"(scopeSpans|instrumentationLibrarySpans)"\s*:\s*\[/;
const SPAN_HINT = /"(spanId|span_id|spanID)"\s*:/;
const INPUT_KEYS = [
  'gen_ai.tool.call.arguments',
  'input.value',
  'gcp.vertex.agent.tool_call_args',
  'gen_ai.tool.args',
  'tool_arguments',
];
const OUTPUT_KEYS = [
  'gen_ai.tool.call.result',
  'output.value',
  'gcp.vertex.agent.tool_response',
  'gen_ai.output',
  'tool_response',
];

/** A span with the places of what it held when it began, and of all of it. */
interface Placed {
  readonly span: TraceSpan;
  readonly start: Place;
  readonly end: Place;
}

function attributeFields({ attributes }: TraceSpan, omitted: readonly JsonNode[] = []): Fields {
  const kept = [...attributes].filter(([, node]) => !omitted.includes(node));
  return Object.fromEntries(kept.map(([key, node]) => [key, node.text]));
}

class SpanReader {
  readonly #log: RunLog;
  readonly #ancestry: Ancestry;
  /** How often each owner has been seen to say each thing. Every prompt repeats the last one. */
  readonly #said = new Map<string, number>();

  constructor(log: RunLog, ancestry: Ancestry) {
    this.#log = log;
    this.#ancestry = ancestry;
  }

  add(span: TraceSpan): void {
    const placed = this.#place(span);
    const toolMark = toolMarkOf(span);
    if (toolMark) return this.#addTool(placed, toolMark);
    const isAgent = agentMarkOf(span) !== undefined;
    if (isAgent || span.parentId === '') this.#addStart(placed);
    if (!isAgent || !this.#ancestry.traceOf(span).hasModelMessages) {
      this.#addUtterances(placed, 'input');
      this.#addUtterances(placed, 'output');
    }
    this.#addEnd(placed);
  }

  #place(span: TraceSpan): Placed {
    const { node, traceId, spanId, parentId, name, service } = span;
    const scope = this.#ancestry.scopeOf(span);
    const run = traceId || this.#log.defaultOwner;
    const timeOf = (time: Time | undefined, written: JsonNode): Time =>
      time ?? (['', '0'].includes(written.text) ? UNDATED : this.#log.badTime(written));
    const start: Place = {
      node: node.get('name', 'operationName'),
      owner: scope.subAgent ? `${run}/${scope.subAgent}` : run,
      id: spanId,
      time: timeOf(span.start, node.get(...START_KEYS)),
      actor: agentNameOf(span) || scope.agent || service,
      fields: withoutEmpty({
        name,
        trace_id: traceId,
        span_id: spanId,
        parent_span_id: parentId,
        'service.name': service,
        'gen_ai.conversation.id': attribute(span, 'gen_ai.conversation.id')?.text,
      }),
    };
    return { span, start, end: { ...start, time: timeOf(span.end, node.get(...END_KEYS)) } };
  }

  /** Everything that the span holds, which is readable only at its end. */
  #whole({ span, start, end }: Placed, omitted: readonly JsonNode[] = []): Place {
    const { node } = span;
    const fields = {
      ...node.fields('attributes', 'tags', 'status', 'kind'),
      ...withoutEmpty({ span_status: node.get('status').text, span_kind: node.get('kind').text }),
      ...attributeFields(span, omitted),
      ...start.fields,
    };
    return { ...end, node, fields, trace: { occurred_at: formatTime(start.time) ?? undefined } };
  }

  #addStart({ span, start }: Placed): void {
    const input = attribute(span, 'input.value');
    const at = { ...start, node: input ?? start.node, id: `${span.spanId}:start` };
    this.#log.add(at, 'span_start', {}, withoutEmpty({ input: input?.text }));
  }

  #addEnd(placed: Placed, dependsOn?: string): void {
    const at = this.#whole(placed);
    const status = placed.span.hasFailed ? 'error' : 'ok';
    const trace = { ...at.trace, depends_on: dependsOn };
    this.#log.add({ ...at, trace }, 'span', { status, provenance: 'observed' });
  }

  #addTool(placed: Placed, mark: JsonNode): void {
    const { span, start } = placed;
    const [input, output] = [attribute(span, ...INPUT_KEYS), attribute(span, ...OUTPUT_KEYS)];
    const named = attribute(span, 'gen_ai.tool.name', 'tool.name');
    const tool = named?.text ?? span.name.replace(/^execute_tool\s+/, '');
    const callId = attribute(span, 'gen_ai.tool.call.id', 'tool_call.id', 'tool.id')?.text;
    const use = { tool, callId: callId || `${span.spanId}:call` };
    const call = { ...use, input: input?.text ?? '' };
    const id = this.#log.call({ ...start, node: input ?? named ?? mark }, call);
    if (!output && !span.hasFailed) return this.#addEnd(placed, id);
    const failure = span.node.get('status').get('message', 'description').text;
    const at = this.#whole(
      placed,
      [input, output].filter((node) => node !== undefined),
    );
    const status = span.hasFailed ? 'error' : 'ok';
    this.#log.result(at, { ...use, output: output?.text ?? failure, status });
  }

  #addUtterances({ span, start, end }: Placed, side: Side): void {
    const { hasToolSpans } = this.#ancestry.traceOf(span);
    const inThisPrompt = new Map<string, number>();
    for (const [position, utterance] of utterancesOf(span, side).entries()) {
      const { node, text } = utterance;
      const at = { ...(side === 'input' ? start : end), node };
      const id = `${span.spanId}:${side}-${position}`;
      if ('tool' in utterance) {
        const named = { tool: utterance.tool, provenance: 'generated' };
        if (side === 'output' && !hasToolSpans)
          this.#log.add({ ...at, id }, 'tool_request', named, { input: text });
        continue;
      }
      const { role } = utterance;
      const isFromTool = TOOL_ROLES.includes(role);
      if (isFromTool && hasToolSpans) continue;
      const key = sha256Of(JSON.stringify([at.owner, role, text]));
      const known = this.#said.get(key) ?? 0;
      const nth = side === 'output' ? known + 1 : (inThisPrompt.get(key) ?? 0) + 1;
      inThisPrompt.set(key, nth);
      if (nth <= known) continue;
      this.#said.set(key, nth);
      const provenance = isFromTool ? 'carried' : provenanceOfRole(role);
      const actor = provenance === 'generated' ? at.actor : role;
      this.#log.message({ ...at, id, actor }, { role, text, provenance });
    }
  }
}

function ancestryIn(source: Source): Ancestry {
  const ancestry = new Ancestry();
  for (const item of jsonValuesOf(source))
    if (item instanceof JsonNode) for (const span of spansIn(item)) ancestry.note(span);
  return ancestry;
}

function byStart(a: TraceSpan, b: TraceSpan): number {
  const never = { seconds: Number.MAX_SAFE_INTEGER, nanos: 0 };
  return compareInstants(a.start ?? never, b.start ?? never);
}

/** A table may have a `span_id` column too, but not a span's attributes and times. */
function isSpan({ traceId, spanId, start, node }: TraceSpan): boolean {
  const attributes = node.get('attributes', 'tags');
  return Boolean(traceId && spanId && start) && (attributes.isList || attributes.isObject);
}

export const otlpFormat: Format = {
  id: 'otlp',
  label: 'OpenTelemetry spans',
  recognises: (source) =>
    opensWithHint(source, OTLP_WRAPPER) ||
    sampleOf(source, SPAN_HINT).flatMap(spansIn).some(isSpan),
  *read(source, context) {
    const log = new RunLog(source, context);
    const reader = new SpanReader(log, ancestryIn(source));
    for (const item of jsonValuesOf(source)) {
      if (item instanceof JsonNode) {
        const spans = spansIn(item);
        for (const span of spans.sort(byStart)) reader.add(span);
        const at = { node: item, owner: log.defaultOwner, time: UNDATED };
        if (spans.length === 0) log.entry({ ...at, fields: item.fields() }, item.keys[0] ?? '');
      } else {
        log.problem(item);
      }
      yield* log.take();
    }
  },
};
