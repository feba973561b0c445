import type { Span } from '../../model/record.ts';

const codeOf = (character: string): number => character.charCodeAt(0);
const QUOTE = codeOf('"');
const BACKSLASH = codeOf('\\');
const OPEN_BRACE = codeOf('{');
const OPEN_BRACKET = codeOf('[');
const CLOSE_BRACE = codeOf('}');
const CLOSE_BRACKET = codeOf(']');
const SEPARATORS = new Set<number | undefined>(Buffer.from(' \t\r\n,:'));

export interface Scanned extends Span {
  /** How many lists and objects lie inside one another, at most. */
  readonly depth: number;
}

const opens = (byte: number | undefined): boolean => byte === OPEN_BRACE || byte === OPEN_BRACKET;
const closes = (byte: number | undefined): boolean =>
  byte === CLOSE_BRACE || byte === CLOSE_BRACKET;

function endOfString(text: Buffer, start: number): number {
  for (let at = text.indexOf(QUOTE, start + 1); at >= 0; at = text.indexOf(QUOTE, at + 1)) {
    let backslashes = 0;
    while (text[at - backslashes - 1] === BACKSLASH) backslashes += 1;
    if (backslashes % 2 === 0) return at + 1;
  }
  return text.length;
}

/** Finds where a value ends without parsing it. One that is cut off runs to the end of the text. */
export function scanValue(text: Buffer, start: number): Scanned {
  if (text[start] === QUOTE) return { start, end: endOfString(text, start), depth: 0 };
  let at = start + 1;
  if (!opens(text[start])) {
    while (at < text.length && !SEPARATORS.has(text[at]) && !closes(text[at])) at += 1;
    return { start, end: at, depth: 0 };
  }
  let [open, depth] = [1, 1];
  while (at < text.length && open > 0) {
    const byte = text[at];
    at = byte === QUOTE ? endOfString(text, at) : at + 1;
    if (opens(byte)) depth = Math.max(depth, ++open);
    else if (closes(byte)) open -= 1;
  }
  return { start, end: at, depth };
}

export function skipSeparators(text: Buffer, from: number): number {
  let at = from;
  while (SEPARATORS.has(text[at])) at += 1;
  return at;
}

/** The items of the list at `start`, or the keys and values of the object there, in turn. */
export function* scanChildren(text: Buffer, start: number): Generator<Scanned> {
  let at = skipSeparators(text, start + 1);
  while (at < text.length && !closes(text[at])) {
    const child = scanValue(text, at);
    yield child;
    at = skipSeparators(text, child.end);
  }
}

/** The members of a valid object as written, repeated keys included. */
export function scanMembers(text: Buffer, start: number): [key: string, value: Span][] {
  const children = [...scanChildren(text, start)];
  return children.flatMap((key, at): [string, Span][] => {
    const value = children[at + 1];
    if (at % 2 === 1 || !value) return [];
    return [[JSON.parse(text.toString('utf8', key.start, key.end)) as string, value]];
  });
}
