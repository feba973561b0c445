import { compareInstants } from '../../../../model/time.ts';
import type { JsonNode } from '../../../text/json-node.ts';
import { textOfContent } from '../content.ts';
import { partsOf, saidIn, USUAL_ROLE, type Side, type Utterance } from '../traces/utterances.ts';
import { attribute, INPUT_KEYS, OUTPUT_KEYS, type Attributes } from './conventions.ts';
import { attributesOf, timeIn, type TraceSpan } from './spans.ts';

const LISTED = {
  input: ['gen_ai.input.messages', 'ai.prompt.messages', 'gcp.vertex.agent.llm_request'],
  output: ['gen_ai.output.messages', 'gcp.vertex.agent.llm_response'],
};
const FLATTENED = {
  input: /^(?:gen_ai\.prompt|llm\.input_messages)\.(\d+)\.(?:message\.)?(.+)$/,
  output: /^(?:gen_ai\.completion|llm\.output_messages)\.(\d+)\.(?:message\.)?(.+)$/,
};
const FLAT_TEXT = /^content$|^contents\.\d+\.message_content\.text$/;
const FLAT_TOOL_NAME = /^((tool_calls\.\d+\.(?:tool_call\.)?)(?:function\.)?)name$/;
const MESSAGE_EVENT = /^gen_ai\.(system|user|assistant|tool)\.message$/;
const HOLDS_MESSAGES =
  /^(gen_ai\.(input\.messages|output\.messages|prompt\.\d|completion\.\d|system_instructions)|llm\.(in|out)put_messages|ai\.prompt\.messages|gcp\.vertex\.agent\.llm_request)/;

/** A list, often inside a string. */
function listed(attributes: Attributes, side: Side): Utterance[] {
  const system = side === 'input' ? attribute(attributes, 'gen_ai.system_instructions') : undefined;
  const text = system ? textOfContent(system.embedded()) : '';
  const replies = side === 'output' ? ['ai.response.text', 'ai.response.toolCalls'] : [];
  return [
    ...(system && text ? [{ kind: 'message' as const, node: system, role: 'system', text }] : []),
    ...saidIn(attribute(attributes, ...LISTED[side]), side, true),
    ...replies.flatMap((key) => saidIn(attributes.get(key), side, true)),
  ];
}

function flatMessage(parts: Attributes, side: Side): Utterance[] {
  const textAt = (key: string): string => parts.get(key)?.text ?? '';
  const role = textAt('role') || USUAL_ROLE[side];
  return [...parts].flatMap(([part, node]): Utterance[] => {
    const { text } = node;
    if (FLAT_TEXT.test(part) && text !== '') {
      return /^(tool|function)$/.test(role)
        ? [{ kind: 'result', node, text, tool: textAt('name'), callId: textAt('tool_call_id') }]
        : [{ kind: 'message', node, text, role, stopReason: textAt('finish_reason') }];
    }
    const [, body, call] = FLAT_TOOL_NAME.exec(part) ?? [];
    if (body === undefined) return [];
    const callId = textAt(`${call}id`);
    return [{ kind: 'request', node, tool: text, callId, text: textAt(`${body}arguments`) }];
  });
}

/** One attribute for each part of each message, such as `gen_ai.prompt.0.content`. */
function flattened(attributes: Attributes, side: Side): Utterance[] {
  const messages = new Map<number, Map<string, JsonNode>>();
  for (const [key, node] of attributes) {
    const [, position, part] = FLATTENED[side].exec(key) ?? [];
    if (part === undefined) continue;
    const parts = messages.get(Number(position)) ?? new Map<string, JsonNode>();
    messages.set(Number(position), parts.set(part, node));
  }
  return [...messages].sort(([a], [b]) => a - b).flatMap(([, parts]) => flatMessage(parts, side));
}

interface SpanEvent {
  readonly name: string;
  readonly node: JsonNode;
  readonly attributes: Attributes;
}

/** Jaeger calls them logs, and early Pydantic AI lists them in an attribute. */
export function eventsOf({ node: span, attributes: all }: TraceSpan): SpanEvent[] {
  const own = span.get('events', 'logs').items.map((node) => {
    const attributes = attributesOf(node);
    const name = node.get('name').text || attribute(attributes, 'event', 'event.name')?.text;
    return { name: name ?? '', node, attributes };
  });
  const inAttribute = (all.get('events')?.embedded().items ?? []).map((node) => ({
    name: node.get('event.name').text,
    node,
    attributes: new Map(node.keys.map((key) => [key, node.get(key)])),
  }));
  return [...own, ...inAttribute];
}

/** An event's attributes as one message. Its lists and objects are often JSON in a string. */
function messageOf({ node, attributes }: SpanEvent): JsonNode {
  const whole = attributes.get('gen_ai.event.content')?.embedded();
  const members = [...attributes].map(([key, value]) => [key, value.embedded().value]);
  return whole?.isObject ? whole : node.standingFor(Object.fromEntries(members));
}

function inEvent(event: SpanEvent, side: Side): Utterance[] {
  const { name, node, attributes } = event;
  const [, role] = MESSAGE_EVENT.exec(name) ?? [];
  if (role) return side === 'input' ? partsOf(messageOf(event), role, node) : [];
  if (name !== 'gen_ai.choice') {
    const whole = attributes.get(side === 'input' ? 'gen_ai.prompt' : 'gen_ai.completion');
    return [...listed(attributes, side), ...saidIn(whole, side, true)];
  }
  if (side === 'input') return [];
  const choice = messageOf(event);
  const reply = choice.get('message');
  if (reply.isObject) return saidIn(choice, side, true);
  const content = reply.value ?? choice.get('content').value;
  const body = { content, finish_reason: choice.get('finish_reason').value };
  return partsOf(choice.standingFor(body), 'assistant', node);
}

/** What a prompt's event holds is not readable before that event. */
function inEvents(span: TraceSpan, side: Side): Utterance[] {
  return eventsOf(span).flatMap((event) => {
    const time = timeIn(event.node.get('timeUnixNano', 'time_unix_nano', 'timestamp'));
    const isWithin = time && span.start && span.end && compareInstants(time, span.start) > 0;
    const isLate = side === 'input' && isWithin && compareInstants(time, span.end) < 0;
    return inEvent(event, side).map((said) => (isLate ? { ...said, time } : said));
  });
}

export function holdsMessages(span: TraceSpan): boolean {
  const holds = ({ name }: SpanEvent): boolean => name.startsWith('gen_ai.');
  return (
    span.attributes.keys().some((key) => HOLDS_MESSAGES.test(key)) || eventsOf(span).some(holds)
  );
}

/** A span may hold one exchange in several ways. The first that has it is read. */
export function utterancesOf(span: TraceSpan, side: Side, isOfModel: boolean): Utterance[] {
  const { attributes } = span;
  const inAttributes = [...listed(attributes, side), ...flattened(attributes, side)];
  const isSystem = (said: Utterance): boolean => 'role' in said && said.role === 'system';
  if (!inAttributes.every(isSystem)) return inAttributes;
  const events = inEvents(span, side);
  const whole = attribute(attributes, ...(side === 'input' ? INPUT_KEYS : OUTPUT_KEYS));
  return [...inAttributes, ...(events.length > 0 ? events : saidIn(whole, side, isOfModel))];
}
