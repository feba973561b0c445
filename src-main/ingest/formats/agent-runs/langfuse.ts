import type { Source } from '../../format.ts';
import { JsonNode } from '../../text/json-node.ts';
import { jsonObjectsOf, sampleOf } from '../../text/json-values.ts';
import {
  attribute,
  CALL_ID_KEYS,
  instanceOf,
  nameOf,
  roleOf,
  type Attributes,
} from './otlp/conventions.ts';
import { withoutEmpty } from './log-input.ts';
import { toolMessageIn } from './traces/returned.ts';
import type { Found, Labels, Role, Step } from './traces/step.ts';
import { bookmark, traceFormat, type Finding } from './traces/trace-format.ts';
import { utcTime } from './traces/utc-time.ts';
import { saidIn, unwrapped } from './traces/utterances.ts';

const HINT = /"(observations|parentObservationId|parent_observation_id|projectId|htmlPath)"\s*:/;
const TYPE = /^(SPAN|EVENT|GENERATION|AGENT|TOOL|CHAIN|RETRIEVER|EVALUATOR|EMBEDDING|GUARDRAIL)$/;
const ROLES = new Map<string, Role>([
  ['GENERATION', 'model'],
  ['TOOL', 'tool'],
  ['AGENT', 'agent'],
  ['GUARDRAIL', 'aside'],
  ['EVALUATOR', 'aside'],
  ['RETRIEVER', 'aside'],
]);

// The API writes its names in camel case, and the exports to storage in snake case.
const TRACE = ['traceId', 'trace_id'];
const PARENT = ['parentObservationId', 'parent_observation_id'];
const START = ['startTime', 'start_time'];
const END = ['endTime', 'end_time'];

function isObservation(node: JsonNode): boolean {
  return TYPE.test(node.get('type').text) && node.get(...TRACE).exists && node.get(...START).exists;
}

/** A download lists the observations twice, and inside `trace` without what they said. */
function* contentsOf(value: JsonNode): Generator<{ observation: JsonNode } | { trace: JsonNode }> {
  if (isObservation(value)) return yield { observation: value };
  const inner = value.isList ? value : value.get('data');
  for (const item of inner.items) yield* contentsOf(item);
  const trace = value.get('trace').isObject ? value.get('trace') : value;
  const lists = [value, trace].map((holder) =>
    holder.get('observations').items.filter(isObservation),
  );
  const observations = lists.find((list) => list.length > 0) ?? [];
  for (const observation of observations) yield { observation };
  if (observations.length > 0 && trace.has('id')) yield { trace };
}

/** What came in as OpenTelemetry keeps its attributes in the metadata. */
function attributesOf(observation: JsonNode): Attributes {
  const metadata = unwrapped(observation.get('metadata'));
  const all = unwrapped(metadata.get('attributes'));
  return new Map([['metadata', metadata], ...all.keys.map((key) => [key, all.get(key)] as const)]);
}

function roleOfObservation(observation: JsonNode, attributes: Attributes): Role {
  const typed = ROLES.get(observation.get('type').text) ?? 'other';
  const isEmpty = typed === 'model' && !observation.get('input', 'output').exists;
  return roleOf(observation.get('name').text, isEmpty ? 'other' : typed, attributes);
}

/** An event is over as it begins. */
const endOf = (observation: JsonNode): JsonNode =>
  observation.get(...END, ...(observation.get('type').text === 'EVENT' ? START : []));

function stepOf(node: JsonNode): Step {
  const attributes = attributesOf(node);
  const isModel = roleOfObservation(node, attributes) === 'model';
  const [input, output] = [node.get('input'), node.get('output')];
  const callId =
    attribute(attributes, ...CALL_ID_KEYS) ?? toolMessageIn(output)?.get('tool_call_id');
  const ending = {
    node,
    writtenTime: endOf(node),
    output,
    failure:
      node.get('level').text === 'ERROR'
        ? node.get('statusMessage', 'status_message').text
        : undefined,
    fields: (omitted: readonly JsonNode[]) =>
      withoutEmpty({
        ...node.fields('input', 'output'),
        // Under their own names these would pass for what the model read and wrote.
        raw_input: omitted.includes(input) ? '' : input.text,
        raw_output: omitted.includes(output) ? '' : output.text,
      }),
  };
  return {
    opening: {
      node: node.get('name', 'type'),
      writtenTime: node.get(...START),
      input: input.exists ? input : undefined,
      callId: callId?.text ?? '',
      actor: '',
      service: '',
      model: node.get('model', 'providedModelName', 'provided_model_name').text,
      fields: withoutEmpty({
        name: node.get('name').text,
        type: node.get('type').text,
        trace_id: node.get(...TRACE).text,
        span_id: node.get('id').text,
        parent_span_id: node.get(...PARENT).text,
      }),
    },
    ending: endOf(node).exists ? ending : undefined,
    utterances: (side) => saidIn(node.get(side), side, isModel),
  };
}

const readerOf = (again: () => JsonNode) => (): Step => stepOf(again());

function outlineOf(source: Source, node: JsonNode): Found {
  const attributes = attributesOf(node);
  const role = roleOfObservation(node, attributes);
  return {
    traceId: node.get(...TRACE).text,
    id: node.get('id').text,
    parentId: node.get(...PARENT).text,
    role,
    name: nameOf(node.get('name').text, role, attributes),
    ...instanceOf(attributes),
    start: utcTime(node.get(...START)),
    end: utcTime(endOf(node)),
    read: readerOf(bookmark(source, node)),
  };
}

/** The trace's own entry holds its output, its scores and its totals. */
function labelsOf(traceId: string, again: () => JsonNode): Labels {
  const readLabels: Labels['readLabels'] = () => {
    const node = again();
    return { node, fields: withoutEmpty(node.fields('observations')) };
  };
  return { traceId, readLabels };
}

function* findIn(source: Source): Generator<Finding> {
  for (const item of jsonObjectsOf(source)) {
    const contents = item instanceof JsonNode ? [...contentsOf(item)] : [];
    if (contents.length === 0) yield item;
    for (const content of contents) {
      yield 'trace' in content
        ? labelsOf(content.trace.get('id').text, bookmark(source, content.trace))
        : outlineOf(source, content.observation);
    }
  }
}

/** Defined in langfuse/langfuse: `packages/shared/src/domain/observations.ts`. */
export const langfuseFormat = traceFormat({
  id: 'langfuse',
  version: 2,
  label: 'Langfuse trace',
  records: ['times', 'system_prompt', 'reasoning', 'sub_agents', 'outcome'],
  recognises: (source) => sampleOf(source, HINT).some((value) => !contentsOf(value).next().done),
  findIn,
});
