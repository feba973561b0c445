import type { JsonNode } from '../../text/json-node.ts';

const MEDIA_BLOCK = /^(input_|output_)?(image|audio|video|document|file|blob)(_url)?$/;
const REASONING_BLOCK = /^(redacted_)?(thinking|reasoning)$/;

export function isReasoning(block: JsonNode): boolean {
  return REASONING_BLOCK.test(block.get('type').text);
}

function textOfBlock(block: JsonNode): string {
  const type = block.get('type').text;
  if (MEDIA_BLOCK.test(type)) return `[${type}]`;
  const text = type === 'text' ? block.get('text', 'content') : block.get('text');
  return type !== '' && text.exists ? text.text : block.text;
}

export function textOfBlocks(blocks: readonly JsonNode[]): string {
  return blocks.map(textOfBlock).join('\n');
}

/** A string, a block or a list of blocks as words. Media are named; their data stays in the bytes. */
export function textOfContent(content: JsonNode): string {
  if (!content.isList) return textOfBlock(content);
  const isBlock = (item: JsonNode): boolean => item.has('type') || typeof item.value === 'string';
  const { items } = content;
  return items.some(isBlock) ? textOfBlocks(items) : content.text;
}
