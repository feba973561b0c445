import type { JsonNode } from '../../text/json-node.ts';
import { isReasoning, textOfBlocks, textOfContent } from './content.ts';
import type { Place, Provenance, ResultStatus, RunLog } from './run-log.ts';

/** What differs between the logs that hold chat messages. */
export interface Dialect {
  /** `result` is a tool message, or a result block inside a message. */
  statusOf(result: JsonNode, output: string): ResultStatus;
  /** What a call `reads` and `writes`, where its tool is known. */
  effectsOf?(tool: string, input: JsonNode): Record<string, string> | undefined;
}

export interface Turn {
  readonly message: JsonNode;
  readonly role: string;
  /** Where the words came from, if not from whoever has the role. */
  readonly provenance?: Provenance;
}

/** Where one part of a message goes. */
type PlaceOf = (part: JsonNode) => Place;

export const TOOL_ROLES = ['tool', 'function'];
const MODEL_ROLES = ['assistant', 'model', 'ai'];
const BODY_KEYS = ['content', 'parts', 'tool_calls', 'function_call'];

const isCall = (block: JsonNode): boolean =>
  ['tool_use', 'tool_call'].includes(block.get('type').text);
const isResult = (block: JsonNode): boolean => block.get('type').text === 'tool_result';

/** What a message states apart from its words and its calls. */
export function fieldsOfMessage(message: JsonNode): Record<string, string> {
  return message.fields(...BODY_KEYS);
}

export function provenanceOfRole(role: string): Provenance {
  return MODEL_ROLES.includes(role) ? 'generated' : 'authored';
}

function addCall(log: RunLog, at: Place, call: JsonNode, dialect: Dialect): void {
  const body = call.get('function').isObject ? call.get('function') : call;
  const tool = body.get('name', 'function').text;
  const input = body.get('arguments', 'input', 'args');
  const effects = dialect.effectsOf?.(tool, input);
  log.call(at, { callId: call.get('id').text, tool, input: input.text, effects });
}

function addResult(log: RunLog, at: Place, result: JsonNode, dialect: Dialect): void {
  const error = result.get('error');
  const output = [textOfContent(result.get('content')), error.get('message').text]
    .filter(Boolean)
    .join('\n');
  log.result(at, {
    callId: result.get('tool_call_id', 'tool_use_id').text,
    tool: result.get('name', 'function').text,
    output,
    status: dialect.statusOf(result, output),
  });
}

/** Adds a message in the shape of OpenAI's, Anthropic's or Inspect's: always one record or more. */
export function addTurn(log: RunLog, placeOf: PlaceOf, turn: Turn, dialect: Dialect): void {
  const { message, role, provenance = provenanceOfRole(role) } = turn;
  const content = message.get('content', 'parts');
  const blocks = content.items;
  const results = blocks.filter(isResult);
  if (TOOL_ROLES.includes(role) && results.length === 0)
    return addResult(log, placeOf(message), message, dialect);

  const thoughts = blocks.filter(isReasoning);
  const calls = [
    ...blocks.filter(isCall),
    ...message.get('tool_calls').items,
    ...[message.get('function_call')].filter((call) => call.isObject),
  ];
  const words = blocks.filter((block) => ![isCall, isResult, isReasoning].some((is) => is(block)));
  const text = content.isList ? textOfBlocks(words) : textOfContent(content);
  const hasOtherParts = results.length + thoughts.length + calls.length > 0;

  for (const result of results) addResult(log, placeOf(result), result, dialect);
  for (const thought of thoughts) {
    const at = placeOf(thought);
    const id = at.id && `${at.id}:reasoning`;
    const body = { text: thought.get('thinking', 'reasoning', 'text').text };
    log.add({ ...at, id }, 'reasoning', { provenance: 'generated' }, body);
  }
  if (text !== '' || !hasOtherParts) {
    const part = hasOtherParts ? (words[0] ?? content) : message;
    log.message(placeOf(words.length > 1 ? content : part), { role, text, provenance });
  }
  for (const call of calls) addCall(log, placeOf(call), call, dialect);
}
