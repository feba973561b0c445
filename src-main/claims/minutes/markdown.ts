import type { Block } from './outline.ts';

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
/** Whatever starts markup within a line, and the marks by which viewers spot an address. */
const INLINE_MARKUP = /[\\`*_[\]|~#$@]|:(?=\/\/)|(?<=www)\./gi;
/** What starts a list or underlines a heading, at the start of a line. */
const BLOCK_MARKUP = /^[-+=]|(?<=^\d+)[.)](?= |$)/;

/** Users' words as one line of Markdown that renders as those words. */
function literal(text: string): string {
  return text
    .trim()
    .replace(INLINE_MARKUP, '\\$&')
    .replace(/[&<>]/g, (character) => ENTITIES[character] ?? character)
    .replace(BLOCK_MARKUP, '\\$&')
    .replace(/\r\n?|\n/g, '<br>');
}

function markdownOfBlock(block: Block): string {
  const row = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  switch (block.type) {
    case 'heading':
      return `${'#'.repeat(block.level)} ${literal(block.text)}`;
    case 'paragraph':
      return literal(block.text);
    case 'quotation':
      return `> ${literal(block.text)}`;
    case 'facts':
      return block.facts.map(([name, value]) => `- **${name}:** ${literal(value)}`).join('\n');
    case 'table':
      return [
        row(block.columns),
        row(block.columns.map(() => '---')),
        ...block.rows.map((cells) => row(cells.map(literal))),
      ].join('\n');
  }
}

export function markdownOf(blocks: readonly Block[]): string {
  return `${blocks.map(markdownOfBlock).join('\n\n')}\n`;
}
