import type { ClockTime } from '../../../../model/time.ts';
import type { JsonNode } from '../../../text/json-node.ts';
import { isReasoning, textOfBlocks, textOfContent } from '../content.ts';

export type Side = 'input' | 'output';

interface Spoken {
  readonly node: JsonNode;
  readonly text: string;
  /** Where it has a time of its own. */
  readonly time?: ClockTime;
}

export interface Remark extends Spoken {
  readonly kind: 'message' | 'reasoning';
  readonly role: string;
  readonly stopReason?: string;
}

export interface ToolPart extends Spoken {
  readonly kind: 'request' | 'result';
  readonly tool: string;
  readonly callId: string;
  readonly hasFailed?: boolean;
}

/** One part of a prompt or of a reply. */
export type Utterance = Remark | ToolPart;

export const USUAL_ROLE = { input: 'user', output: 'assistant' };

/** LangChain's names for the roles, in its types and its class names. */
const ROLES = new Map([
  ['human', 'user'],
  ['ai', 'assistant'],
  ['system', 'system'],
  ['tool', 'tool'],
]);
const REQUEST = /^(server_|mcp_|custom_)?(tool[_-](call|use)|function_call)$/;
const RESULT = /(tool[_-]result|_call_(response|output))$/;
const REQUEST_HOLDERS = ['functionCall', 'function_call', 'toolUse'];
const RESULT_HOLDERS = ['functionResponse', 'function_response', 'toolResult'];
const MEDIA_HOLDERS = ['inline_data', 'inlineData', 'file_data', 'fileData', 'image', 'document'];
const CALL_IDS = ['tool_call_id', 'call_id', 'toolCallId', 'tool_use_id', 'toolUseId', 'id'];
const STOP_REASONS = ['finish_reason', 'finishReason', 'stop_reason'];
const SYSTEM_KEYS = ['system', 'instructions', 'system_instruction', 'systemInstruction'];
/** Where the SDKs keep the messages of a request and of a response. */
const HOLDERS = {
  input: ['messages', 'contents', 'new_message', 'input', 'prompt', 'prompts'],
  output: ['generations', 'choices', 'candidates', 'messages', 'message', 'output', 'text'],
};

/** Some exporters write JSON into a string twice over. */
export function unwrapped(node: JsonNode): JsonNode {
  const isQuoted = typeof node.value === 'string' && /^"[^]*"$/.test(node.value);
  const [inner] = isQuoted ? node.standingFor(`[${node.text}]`).embedded().items : [];
  return (inner ?? node).embedded();
}

export function isMarkedFailed(result: JsonNode): boolean {
  const isFlagged = result.get('isError', 'is_error').value === true;
  return isFlagged || (result.get(...CALL_IDS).exists && result.get('status').text === 'error');
}

function requestIn(part: JsonNode): ToolPart {
  const call = [part.get(...REQUEST_HOLDERS), part].find((each) => each.isObject) ?? part;
  const body = call.get('function').isObject ? call.get('function') : call;
  return {
    kind: 'request',
    node: part,
    tool: body.get('name', 'toolName').text,
    callId: call.get(...CALL_IDS).text,
    text: body.get('arguments', 'args', 'input').text,
  };
}

function resultIn(part: JsonNode): ToolPart {
  const result = [part.get(...RESULT_HOLDERS), part].find((each) => each.isObject) ?? part;
  const body = result.get('response', 'result', 'output', 'content');
  // The AI SDK wraps what came back with its type.
  const isTyped = body.has('type') && body.has('value');
  return {
    kind: 'result',
    node: part,
    tool: result.get('name', 'toolName').text,
    callId: result.get(...CALL_IDS).text,
    text: textOfContent(isTyped ? body.get('value') : body),
    hasFailed: isMarkedFailed(result) || (isTyped && body.get('type').text.startsWith('error')),
  };
}

function kindOf(part: JsonNode): Utterance['kind'] {
  const type = part.get('type').text;
  if (RESULT.test(type) || part.get(...RESULT_HOLDERS).isObject) return 'result';
  if (REQUEST.test(type) || (part.has('toolName') && type === '')) return 'request';
  if (!part.has('role') && part.get(...REQUEST_HOLDERS).isObject) return 'request';
  return isReasoning(part) || part.get('thought').value === true ? 'reasoning' : 'message';
}

function thoughtIn(part: JsonNode): string {
  return textOfContent(part.get('thinking', 'reasoning', 'text', 'content', 'summary'));
}

/** Gemini's and Bedrock's parts state no type. */
function asBlock(part: JsonNode): JsonNode {
  if (part.has('type')) return part;
  if (part.get(...MEDIA_HOLDERS).exists) return part.standingFor({ type: 'blob' });
  return part.has('text') ? part.get('text') : part;
}

const textOfParts = (parts: readonly JsonNode[]): string => textOfBlocks(parts.map(asBlock));

/** A message's words and calls. They all cite `node`. */
export function partsOf(message: JsonNode, role: string, node = message): Utterance[] {
  const content = message.get('parts', 'content');
  const all = content.isList ? content.items : [content].filter((part) => part.exists);
  const parts = Map.groupBy(all, kindOf);
  const results = (parts.get('result') ?? []).map(resultIn);
  if (/^(tool|function)$/.test(role) && results.length === 0) {
    // Langfuse lists the tools on offer as if they had spoken.
    const isOffer = content.get('function').isObject && !message.has('tool_call_id');
    return isOffer ? [] : [{ ...resultIn(message), node }];
  }
  const extra = message.get('additional_kwargs');
  const calls = [
    message.get('tool_calls', 'toolCalls').embedded().items,
    parts.get('request') ?? [],
    extra.get('tool_calls').items,
    [message.get('function_call')].filter((call) => call.isObject),
  ].find((list) => list.length > 0);
  const thoughts = [
    ...(parts.get('reasoning') ?? []).map(thoughtIn),
    message.get('reasoning_content').text || extra.get('reasoning_content').text,
  ];
  const stopReason = [message, message.get('response_metadata')]
    .map((holder) => holder.get(...STOP_REASONS).text)
    .find(Boolean);
  const text = textOfParts(parts.get('message') ?? []) || message.get('refusal').text;
  const utterances: Utterance[] = [
    ...results,
    ...thoughts.map((thought) => ({ kind: 'reasoning' as const, node, role, text: thought })),
    { kind: 'message', node, role, text, stopReason },
    ...(calls ?? []).map(requestIn),
  ];
  return utterances
    .filter((each) => 'tool' in each || each.text !== '')
    .map((each) => ({ ...each, node }));
}

/** Undefined if `node` is no message. LangChain serialises one in three ways. */
function asMessage(node: JsonNode, side: Side): Utterance[] | undefined {
  const className = node.has('lc') ? (node.get('id').items.at(-1)?.text ?? '') : '';
  const type = (className.replace(/Message(Chunk)?$/, '') || node.get('type').text).toLowerCase();
  const body = [node.get('kwargs', 'data')].find((inner) => inner.has('content')) ?? node;
  const role = body.get('role').text || ROLES.get(type);
  const hasBody = body.has('parts') || body.has('tool_calls') || body.has('content');
  if (body.get('content').has('parts')) return asMessage(body.get('content'), side);
  return role || hasBody ? partsOf(body, role || USUAL_ROLE[side], node) : undefined;
}

function systemPromptIn(request: JsonNode): Utterance[] {
  const node = [request, request.get('config')]
    .map((holder) => holder.get(...SYSTEM_KEYS))
    .find((each) => each.exists);
  if (!node) return [];
  const text = textOfParts(node.has('parts') ? node.get('parts').items : listed(node));
  return text === '' ? [] : [{ kind: 'message', node, role: 'system', text }];
}

const listed = (node: JsonNode): JsonNode[] => (node.isList ? node.items : [node]);

/**
 * The messages in a request or a response, in the shape of any of the usual SDKs. Text that
 * stands alone counts only where `isOfModel`: a chain's may never have reached one.
 */
function utterancesIn(node: JsonNode, side: Side, isOfModel: boolean): Utterance[] {
  if (node.isList) return node.items.flatMap((item) => utterancesIn(item, side, isOfModel));
  if (!node.isObject) {
    const isSaid = isOfModel && node.text !== '';
    return isSaid ? [{ kind: 'message', node, role: USUAL_ROLE[side], text: node.text }] : [];
  }
  const kind = kindOf(node);
  if (kind === 'request') return [requestIn(node)];
  if (kind === 'result') return [resultIn(node)];
  if (kind === 'reasoning') {
    const text = thoughtIn(node);
    return /^(\[\])?$/.test(text) ? [] : [{ kind, node, role: 'assistant', text }];
  }
  const message = asMessage(node, side);
  const held = message ?? utterancesIn(node.get(...HOLDERS[side]), side, isOfModel);
  const stopReason = node.get(...STOP_REASONS).text;
  return [
    ...(side === 'input' && !message ? systemPromptIn(node) : []),
    ...held.map((each) => (stopReason && each.kind === 'message' ? { ...each, stopReason } : each)),
  ];
}

/** What a step took or gave. A model's in a shape that is not known is kept whole, as one message. */
export function saidIn(written: JsonNode | undefined, side: Side, isOfModel: boolean): Utterance[] {
  if (!written?.exists) return [];
  const node = unwrapped(written);
  const found = utterancesIn(node, side, isOfModel);
  if (found.length > 0 || !isOfModel) return found;
  const first = node.items[0] ?? node;
  if (/^(\{\}|\[\])?$/.test(node.text) || first.get(...HOLDERS[side], 'role').exists) return [];
  return [{ kind: 'message', node, role: USUAL_ROLE[side], text: node.text }];
}
