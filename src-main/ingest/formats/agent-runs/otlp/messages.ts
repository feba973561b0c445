import type { JsonNode } from '../../../text/json-node.ts';
import { textOfBlocks, textOfContent } from '../content.ts';
import { attribute, type TraceSpan } from './spans.ts';

/** A message, or a request for a tool, that a span holds in its attributes. */
export type Utterance = { readonly node: JsonNode; readonly text: string } & (
  { readonly role: string } | { readonly tool: string }
);

export type Side = 'input' | 'output';

const FLATTENED = {
  input: /^(?:gen_ai\.prompt|llm\.input_messages)\.(\d+)\.(?:message\.)?(.+)$/,
  output: /^(?:gen_ai\.completion|llm\.output_messages)\.(\d+)\.(?:message\.)?(.+)$/,
};
const FLAT_TEXT = /^content$|^contents\.\d+\.message_content\.text$/;
const FLAT_TOOL_NAME = /^(tool_calls\.\d+\.(?:tool_call\.)?(?:function\.)?)name$/;
const USUAL_ROLE = { input: 'user', output: 'assistant' };

/** `gen_ai.input.messages` and `gen_ai.output.messages`: a list, often inside a string. */
function listed(span: TraceSpan, side: Side): Utterance[] {
  const messages = attribute(span, `gen_ai.${side}.messages`)?.embedded().items ?? [];
  return messages.flatMap((node): Utterance[] => {
    const parts = node.get('parts').items;
    const isRequest = (part: JsonNode): boolean => part.get('type').text === 'tool_call';
    const words = parts.filter((part) => !isRequest(part));
    const text = node.has('parts') ? textOfBlocks(words) : textOfContent(node.get('content'));
    const requests = parts
      .filter(isRequest)
      .map((part) => ({ node, tool: part.get('name').text, text: part.get('arguments').text }));
    return [{ node, role: node.get('role').text || USUAL_ROLE[side], text }, ...requests];
  });
}

/** One attribute for each part of each message, such as `gen_ai.prompt.0.content`. */
function flattened({ attributes }: TraceSpan, side: Side): Utterance[] {
  const messages = new Map<number, Map<string, JsonNode>>();
  for (const [key, node] of attributes) {
    const [, position, part] = FLATTENED[side].exec(key) ?? [];
    if (part === undefined) continue;
    const parts = messages.get(Number(position)) ?? new Map<string, JsonNode>();
    messages.set(Number(position), parts.set(part, node));
  }
  return [...messages]
    .sort(([a], [b]) => a - b)
    .flatMap(([, parts]) =>
      [...parts].flatMap(([part, node]): Utterance[] => {
        const role = parts.get('role')?.text || USUAL_ROLE[side];
        if (FLAT_TEXT.test(part)) return [{ node, role, text: node.text }];
        const [, prefix] = FLAT_TOOL_NAME.exec(part) ?? [];
        if (prefix === undefined) return [];
        return [{ node, tool: node.text, text: parts.get(`${prefix}arguments`)?.text ?? '' }];
      }),
    );
}

export function utterancesOf(span: TraceSpan, side: Side): Utterance[] {
  const system = side === 'input' ? attribute(span, 'gen_ai.system_instructions') : undefined;
  return [
    ...(system ? [{ node: system, role: 'system', text: textOfContent(system.embedded()) }] : []),
    ...listed(span, side),
    ...flattened(span, side),
  ].filter((utterance) => 'tool' in utterance || utterance.text !== '');
}
