/** Finds values in JSON text without building them, so that each keeps its place and spelling. */
import { printParseErrorCode, visit } from 'jsonc-parser';
import type { Span } from '../../../model/record.ts';
import { messageOf, Refusal } from '../../../model/refusal.ts';
import { LIMITS } from '../../limits.ts';

export interface Child extends Span {
  /** As written, with its quotes. Empty in an array. */
  readonly key: string;
}

const [QUOTE, COMMA, BACKSLASH] = [0x22, 0x2c, 0x5c];
const opens = (code: number): boolean => code === 0x7b || code === 0x5b;
const closes = (code: number): boolean => code === 0x7d || code === 0x5d;

export function pastSpace(text: string, from: number): number {
  let at = from;
  while (text.charCodeAt(at) <= 0x20) at++;
  return at;
}

function endOfString(text: string, open: number): number {
  for (let at = text.indexOf('"', open + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let escapes = 0;
    while (text.charCodeAt(at - escapes - 1) === BACKSLASH) escapes++;
    if (escapes % 2 === 0) return at + 1;
  }
  return Infinity;
}

/** Infinity if the text ends first. */
export function endOfValue(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      at = endOfString(text, at) - 1;
      if (depth === 0) return at + 1;
    } else if (opens(code)) {
      if (++depth > LIMITS.nestingDepth) throw nestedTooDeep();
    } else if (depth === 0) {
      if (code === COMMA || code <= 0x20 || closes(code)) return at;
    } else if (closes(code) && --depth === 0) return at + 1;
  }
  return Infinity;
}

function nestedTooDeep(): Refusal {
  return new Refusal('nested_too_deep', {
    message: `A JSON value is nested more than ${LIMITS.nestingDepth} levels deep.`,
    remedy: 'Flatten it, or keep the file whole with --format document.',
  });
}

/** The members of the object, or the items of the array, that opens at `open` in valid JSON. */
export function childrenOf(text: string, open: number): Child[] {
  const children: Child[] = [];
  let at = pastSpace(text, open + 1);
  while (at < text.length && !closes(text.charCodeAt(at))) {
    let key = '';
    if (text[open] === '{') {
      const keyEnd = endOfString(text, at);
      key = text.slice(at, keyEnd);
      at = pastSpace(text, pastSpace(text, keyEnd) + 1);
    }
    const end = endOfValue(text, at);
    children.push({ key, start: at, end });
    at = pastSpace(text, end);
    if (text.charCodeAt(at) !== COMMA) break;
    at = pastSpace(text, at + 1);
  }
  return children;
}

export function unquoted(string: string): string {
  return string.includes('\\') ? (JSON.parse(string) as string) : string.slice(1, -1);
}

/** Valid JSON without its spaces, and with strings escaped as `JSON.stringify` escapes them. */
export function compact(text: string, spell = (number: string): string => number): string {
  const pieces: string[] = [];
  for (let at = 0; at < text.length;) {
    const quote = text.indexOf('"', at);
    const between = text.slice(at, quote < 0 ? undefined : quote);
    pieces.push(between.replace(/\s+/g, '').replace(/-?\d[\d.eE+-]*/g, spell));
    if (quote < 0) break;
    at = endOfString(text, quote);
    const string = text.slice(quote, at);
    pieces.push(string.includes('\\') ? JSON.stringify(JSON.parse(string)) : string);
  }
  return pieces.join('');
}

/** A string as it is, null as nothing, and any other value as compact JSON. */
export function textOfValue(value: string): string {
  if (value.startsWith('"')) return unquoted(value);
  if (opens(value.charCodeAt(0))) return compact(value);
  return value === 'null' ? '' : value;
}

function parses(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** `NaN` and `Infinity` pass, because Python writes them. They are kept as written. */
export function isValidJson(text: string): boolean {
  if (parses(text)) return true;
  const finite = text.replace(/(?<=[\s:,[])-?(?:NaN|Infinity)(?=[\s,}\]])/g, '0');
  return finite !== text && parses(finite);
}

export interface JsonFault {
  /** One-based. */
  readonly line: number;
  readonly column: number;
  readonly reason: string;
}

/** Where text that is not valid JSON first goes wrong. */
export function faultIn(text: string): JsonFault {
  let fault: JsonFault | undefined;
  const stop = new Error('not JSON');
  try {
    const onError: Parameters<typeof visit>[1]['onError'] = (
      code,
      offset,
      _length,
      line,
      column,
    ) => {
      const words = printParseErrorCode(code)
        .replace(/(?<=.)[A-Z]/g, ' $&')
        .toLowerCase();
      fault = {
        line: line + 1,
        column: column + 1,
        reason: offset >= text.trimEnd().length ? 'it ends too soon' : words,
      };
      throw stop;
    };
    visit(text, { onError }, { disallowComments: true });
  } catch (error) {
    fault ??= {
      line: 1,
      column: 1,
      reason: error instanceof RangeError ? 'it is nested too deep' : messageOf(error),
    };
  }
  return fault ?? { line: 1, column: 1, reason: 'it has a character that JSON forbids' };
}
