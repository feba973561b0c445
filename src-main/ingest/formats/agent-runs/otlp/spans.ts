import { epochTime, parseIsoTime } from '../../../../model/parse-time.ts';
import type { ClockTime } from '../../../../model/time.ts';
import type { JsonNode } from '../../../text/json-node.ts';
import type { Json } from '../../../text/json.ts';

export type Attributes = ReadonlyMap<string, JsonNode>;

/** A span of any of the dialects: OTLP/JSON, Tempo, Jaeger, or an SDK's own dump. */
export interface TraceSpan {
  readonly node: JsonNode;
  readonly traceId: string;
  readonly spanId: string;
  readonly parentId: string;
  readonly name: string;
  readonly service: string;
  readonly start: ClockTime | undefined;
  readonly end: ClockTime | undefined;
  readonly hasFailed: boolean;
  /** Each has the span of its own bytes, so that a call can be cited without its result. */
  readonly attributes: Attributes;
}

const BATCH_KEYS = ['resourceSpans', 'resource_spans', 'batches'];
const SCOPE_KEYS = [
  'scopeSpans',
  'scope_spans',
  'instrumentationLibrarySpans',
  'instrumentation_library_spans',
];
export const START_KEYS = ['startTimeUnixNano', 'start_time_unix_nano', 'start_time', 'startTime'];
export const END_KEYS = ['endTimeUnixNano', 'end_time_unix_nano', 'end_time'];

/** Unwraps `{"stringValue": …}` and its like. */
function plainValue(any: JsonNode): Json {
  const [type = ''] = any.keys;
  if (!/[vV]alue$/.test(type)) return any.isObject && type === '' ? null : (any.value ?? null);
  const inner = any.get(type);
  const { items } = inner.get('values');
  if (type.startsWith('array')) return items.map(plainValue);
  if (!type.startsWith('kvlist')) return inner.value ?? null;
  return Object.fromEntries(
    items.map((pair) => [pair.get('key').text, plainValue(pair.get('value'))]),
  );
}

function attributesOf(holder: JsonNode): Attributes {
  const all = holder.get('attributes', 'tags');
  if (!all.isList) return new Map(all.keys.map((key) => [key, all.get(key)]));
  return new Map(
    all.items.map((pair) => [
      pair.get('key').text,
      pair.standingFor(plainValue(pair.get('value'))),
    ]),
  );
}

function timesOf(span: JsonNode): Pick<TraceSpan, 'start' | 'end'> {
  const [micros, duration] = [span.get('startTime').text, span.get('duration').text];
  if (/^\d+$/.test(micros)) {
    const end = /^\d+$/.test(duration) ? String(BigInt(micros) + BigInt(duration)) : '';
    return { start: epochTime(micros, 6), end: epochTime(end, 6) };
  }
  // Zero is how an exporter leaves a time unset.
  const read = ({ text }: JsonNode): ClockTime | undefined =>
    text === '0' ? undefined : (epochTime(text, 9) ?? parseIsoTime(text));
  return { start: read(span.get(...START_KEYS)), end: read(span.get(...END_KEYS)) };
}

function idOf(span: JsonNode, ...keys: string[]): string {
  return span.get(...keys).text || span.get('context').get(...keys).text;
}

const spanIdOf = (span: JsonNode): string => idOf(span, 'spanId', 'span_id', 'spanID');

function readSpan(node: JsonNode, resource: JsonNode): TraceSpan {
  const attributes = attributesOf(node);
  const parent = node.get('references').items[0] ?? node.get('parent');
  const code = node.get('status').get('code', 'status_code').text || node.get('status_code').text;
  return {
    node,
    traceId: idOf(node, 'traceId', 'trace_id', 'traceID'),
    spanId: spanIdOf(node),
    parentId: node.get('parentSpanId', 'parent_span_id', 'parent_id').text || spanIdOf(parent),
    name: node.get('name', 'operationName').text,
    service: attributesOf(resource).get('service.name')?.text ?? resource.get('serviceName').text,
    ...timesOf(node),
    hasFailed:
      /^2$|error$/i.test(code) ||
      attributes.get('error')?.text === 'true' ||
      attributes.get('otel.status_code')?.text === 'ERROR' ||
      attributes.has('error.type'),
    attributes,
  };
}

/** The spans inside any of the usual wrappers. */
export function spansIn(wrapper: JsonNode): TraceSpan[] {
  if (wrapper.isList) return wrapper.items.flatMap(spansIn);
  const batches = wrapper.get(...BATCH_KEYS);
  if (batches.isList) return spansIn(batches);
  const resource = wrapper.get('resource');
  const scopes = wrapper.has('spans') ? [wrapper] : wrapper.get(...SCOPE_KEYS).items;
  if (scopes.length > 0) {
    const resourceOf = (span: JsonNode): JsonNode =>
      [wrapper.get('processes').get(span.get('processID').text), span.get('resource')].find(
        (own) => own.exists,
      ) ?? resource;
    return scopes
      .flatMap((scope) => scope.get('spans').items)
      .map((span) => readSpan(span, resourceOf(span)));
  }
  if (spanIdOf(wrapper) !== '') return [readSpan(wrapper, resource)];
  const inner = wrapper.get('data', 'trace', 'result');
  return inner.exists ? spansIn(inner) : [];
}

export function attribute({ attributes }: TraceSpan, ...keys: string[]): JsonNode | undefined {
  return keys.map((key) => attributes.get(key)).find((node) => node?.exists);
}

/** The attribute that says what a span is, in GenAI's terms or OpenInference's. */
function markedAs(span: TraceSpan, operation: string, kind: string): JsonNode | undefined {
  const [genAi, openInference] = ['gen_ai.operation.name', 'openinference.span.kind'].map((key) =>
    span.attributes.get(key),
  );
  if (genAi?.text === operation) return genAi;
  return openInference?.text.toUpperCase() === kind ? openInference : undefined;
}

export const toolMarkOf = (span: TraceSpan): JsonNode | undefined =>
  markedAs(span, 'execute_tool', 'TOOL');

export const agentMarkOf = (span: TraceSpan): JsonNode | undefined =>
  markedAs(span, 'invoke_agent', 'AGENT');
