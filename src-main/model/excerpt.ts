import type { Span } from './record.ts';

/** The opening of a text on one line. White space takes up no room, and a cut is always marked. */
export function excerpt(text: string, characters: number): string {
  let line = '';
  for (const [word] of text.matchAll(/\S+/g)) {
    line += (line && ' ') + word.slice(0, characters + 1);
    if (line.length <= characters) continue;
    const kept = line.slice(0, characters).replace(/[\uD800-\uDBFF]$/, '');
    return `${kept.trimEnd()}…`;
  }
  return line;
}

/** Words between quotation marks that differ from any of their own. */
export function inQuotes(words: string): string {
  return words.includes('"') ? `“${words}”` : `"${words}"`;
}

/** Where a text holds an excerpt. Of a quotation that joins several, the last that it holds. */
export function placeOfExcerpt(text: string, quote: string): Span | undefined {
  const found = quote
    .split(/ → |…/)
    .map((piece) =>
      piece
        .match(/\S+/g)
        ?.map(RegExp.escape)
        .join(String.raw`\s+`),
    )
    .map((words) => (words ? new RegExp(words).exec(text) : null))
    .findLast(Boolean);
  return found ? { start: found.index, end: found.index + found[0].length } : undefined;
}
