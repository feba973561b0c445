import type { Problem } from '../../../../model/problem.ts';
import type { Fields } from '../../../../model/record.ts';
import type { Source } from '../../../format.ts';
import { JsonNode } from '../../../text/json-node.ts';
import { jsonValuesOf, opensWithHint, sampleOf } from '../../../text/json-values.ts';
import { withoutEmpty } from '../log-input.ts';
import type { Found, Role, Step } from '../traces/step.ts';
import { bookmark, traceFormat, type Finding } from '../traces/trace-format.ts';
import {
  AGENT_NAME_KEYS,
  attribute,
  CALL_ID_KEYS,
  INPUT_KEYS,
  instanceOf,
  markOf,
  MODEL_KEYS,
  nameOf,
  OUTPUT_KEYS,
  roleOf,
  strangeToolKey,
  TOOL_NAME_KEYS,
} from './conventions.ts';
import { eventsOf, holdsMessages, utterancesOf } from './messages.ts';
import { END_KEYS, readSpan, spansIn, START_KEYS, type TraceSpan } from './spans.ts';

const OTLP_WRAPPER =
  /^\s*(\[\s*)?\{\s*"(resourceSpans|resource_spans)"|"(scopeSpans|instrumentationLibrarySpans)"\s*:\s*\[/;
const SPAN_HINT = /"(spanId|span_id|spanID)"\s*:/;

/** Only a span that holds what was said counts as a model's. */
function roleOfSpan(span: TraceSpan): Role {
  const { name, attributes } = span;
  const role = roleOf(name, markOf(attributes)?.role ?? 'other', attributes);
  if (role !== 'model' && role !== 'other') return role;
  const hasContent = role === 'model' && attribute(attributes, ...INPUT_KEYS, ...OUTPUT_KEYS);
  return hasContent || holdsMessages(span) ? 'model' : 'other';
}

function inEvent(span: TraceSpan, name: string, ...keys: string[]): JsonNode | undefined {
  const event = eventsOf(span).find((each) => each.name === name);
  return event && attribute(event.attributes, ...keys);
}

function fieldsOf({ node, attributes }: TraceSpan, omitted: readonly JsonNode[]): Fields {
  const kept = [...attributes].filter(([, value]) => !omitted.includes(value));
  return {
    ...node.fields('attributes', 'tags', 'status', 'kind'),
    ...withoutEmpty({ span_status: node.get('status').text, span_kind: node.get('kind').text }),
    ...Object.fromEntries(kept.map(([key, value]) => [key, value.text])),
  };
}

function stepOf(span: TraceSpan, role: Role, service: string): Step {
  const { node, attributes } = span;
  const textAt = (...keys: string[]): string => attribute(attributes, ...keys)?.text ?? '';
  const isTool = role === 'tool';
  // Strands keeps a tool's input and output in the span's events.
  const [input, output] = [
    attribute(attributes, ...INPUT_KEYS) ??
      (isTool ? inEvent(span, 'gen_ai.tool.message', 'content') : undefined),
    attribute(attributes, ...OUTPUT_KEYS) ??
      (isTool ? inEvent(span, 'gen_ai.choice', 'message') : undefined),
  ];
  const named = attribute(attributes, ...TOOL_NAME_KEYS) ?? markOf(attributes)?.node;
  const thrown = inEvent(span, 'exception', 'exception.message', 'exception.type');
  const failure = (): string =>
    node.get('status').get('message', 'description').text || (thrown?.text ?? textAt('error.type'));
  return {
    opening: {
      node: isTool && named ? named : node.get('name', 'operationName'),
      writtenTime: node.get(...START_KEYS),
      input,
      callId: textAt(...CALL_ID_KEYS),
      actor: textAt(...AGENT_NAME_KEYS),
      service,
      model: textAt(...MODEL_KEYS),
      fields: withoutEmpty({
        name: span.name,
        trace_id: span.traceId,
        span_id: span.spanId,
        parent_span_id: span.parentId,
        'service.name': service,
        'gen_ai.conversation.id': textAt('gen_ai.conversation.id'),
      }),
    },
    ending: {
      node,
      writtenTime: node.get(...END_KEYS),
      output,
      failure: span.hasFailed || (isTool && thrown && !output) ? failure() : undefined,
      fields: (omitted) => fieldsOf(span, omitted),
    },
    utterances: (side) => utterancesOf(span, side, role === 'model'),
  };
}

const readerOf = (again: () => JsonNode, role: Role, service: string) => (): Step =>
  stepOf(readSpan(again()), role, service);

function outlineOf(source: Source, span: TraceSpan, service: string): Found {
  const { node, traceId, spanId: id, parentId, start, end, attributes } = span;
  const role = roleOfSpan(span);
  const name = nameOf(span.name, role, attributes);
  const read = readerOf(bookmark(source, node), role, service);
  return { traceId, id, parentId, role, name, start, end, read, ...instanceOf(attributes) };
}

function strangeTools(line: number, key: string): Problem {
  return {
    code: 'unknown_tool_spans',
    line,
    message: `Spans with the attribute "${key.slice(0, 60)}" look like calls of tools, in a convention that Knowable does not know. They are kept as records, and are not counted as calls.`,
    remedy: "Export them with OpenTelemetry's GenAI attributes, or with OpenInference's.",
  };
}

function* findIn(source: Source): Generator<Finding> {
  const strange = new Set<string | undefined>();
  for (const item of jsonValuesOf(source)) {
    let isEmpty = true;
    for (const { node, service } of item instanceof JsonNode ? spansIn(item) : []) {
      isEmpty = false;
      const span = readSpan(node);
      const found = outlineOf(source, span, service);
      const key = found.role === 'other' ? strangeToolKey(span.attributes) : undefined;
      if (key && !strange.has(key)) yield strangeTools(node.line, key);
      strange.add(key);
      yield found;
    }
    if (isEmpty) yield item;
  }
}

/** A table may have a `span_id` column too, but not a span's attributes and times. */
function isSpan({ node }: { node: JsonNode }): boolean {
  const { traceId, spanId, start } = readSpan(node);
  const attributes = node.get('attributes', 'tags');
  return Boolean(traceId && spanId && start) && (attributes.isList || attributes.isObject);
}

/** Defined in open-telemetry/semantic-conventions, `docs/gen-ai/`, and Arize-ai/openinference, `spec/`. */
export const otlpFormat = traceFormat({
  id: 'otlp',
  version: 3,
  label: 'OpenTelemetry spans',
  records: ['times', 'system_prompt', 'reasoning', 'sub_agents'],
  recognises: (source) =>
    opensWithHint(source, OTLP_WRAPPER) ||
    sampleOf(source, SPAN_HINT).some((value) => spansIn(value).some(isSpan)),
  findIn,
});
