import { isMap, isNode, isPair, isScalar, isSeq, parseDocument, visit, type Document } from 'yaml';
import type { Fields, Span } from '../../../model/record.ts';
import { messageOf } from '../../../model/refusal.ts';
import { LIMITS } from '../../limits.ts';

/** Every scalar is the text that was written, so `1.0` and `001` survive. */
export type Yaml = string | null | readonly Yaml[] | YamlMap;

export interface YamlMap {
  readonly [key: string]: Yaml | undefined;
}

export interface Entry {
  readonly value: Yaml;
  /** From the key to the end of the value. */
  readonly span: Span;
  /** The spans of a list's items. */
  readonly items: readonly Span[];
}

export interface Fault {
  readonly code: 'broken_front_matter' | 'text_in_comment';
  readonly offset: number;
  readonly message: string;
}

export interface FrontMatter {
  readonly entries: ReadonlyMap<string, Entry>;
  /** With both of its `---` lines. */
  readonly span: Span;
  readonly faults: readonly Fault[];
}

const MOST_BYTES = 4 * 1024 * 1024;
const OPENING = /^(?:\xEF\xBB\xBF)?(?:[ \t]*\r?\n){0,20}---[ \t]*\r?\n/;
const CLOSING = /^(?:---|\.\.\.)[ \t]*\r?$/m;
const TOP_LEVEL_KEY = /^([^\s#:'"-][^:\n]{0,200}):(?=\s|$)/gm;
const PROSE_KEY = /(?:^|_)(?:subject|title|summary|description|message|note|reason|resolution)$/;
const NULL = /^(?:null|Null|NULL|~)$/;

export function isYamlMap(value: Yaml | undefined): value is YamlMap {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A scalar that says something: not empty, and not `null`. */
export function scalarOf(value: Yaml | undefined): string | undefined {
  const text = typeof value === 'string' ? value.trim() : '';
  return text === '' || NULL.test(text) ? undefined : text;
}

/** Every scalar in a value, however deep. */
export function scalarsIn(value: Yaml | undefined): string[] {
  if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(scalarsIn);
  const text = scalarOf(value);
  return text === undefined ? [] : [text];
}

export function fieldsOfYaml(entries: Iterable<readonly [string, Yaml | undefined]>): Fields {
  const textOf = (value: Yaml = null): string =>
    value === null || typeof value === 'string' ? (value ?? '') : JSON.stringify(value);
  return Object.fromEntries([...entries].map(([key, value]) => [key, textOf(value)]));
}

/** Maps offsets in decoded text to byte offsets. Each line starts afresh, so bad bytes cost little. */
function byteOffsets(text: string, bytes: Buffer): Uint32Array {
  const offsets = new Uint32Array(text.length + 1);
  let [at, byte, lineStart] = [0, 0, 0];
  for (const character of text) {
    offsets[at] = Math.min(byte, bytes.length);
    at += character.length;
    byte += Buffer.byteLength(character);
    if (character === '\n') byte = lineStart = bytes.indexOf(0x0a, lineStart) + 1;
  }
  offsets[at] = bytes.length;
  return offsets;
}

function parseYaml(text: string): Document {
  return parseDocument(text, {
    schema: 'failsafe',
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'error',
  });
}

function depthOf(value: Yaml | undefined, depth = 0): number {
  if (typeof value !== 'object' || value === null || depth > LIMITS.nestingDepth) return depth;
  for (const inner of Object.values(value))
    if (depthOf(inner, depth + 1) > LIMITS.nestingDepth) return Infinity;
  return depth;
}

/**
 * To YAML, `Revert PR #41` ends at the `#`. Prose gets its end back. Any other value stays as the
 * team's tools read it, with a fault if what was cut off does not look meant as a comment.
 */
function restoreCutText(document: Document, text: string, base: number): Fault[] {
  const faults: Fault[] = [];
  visit(document, {
    Scalar(place, scalar, parents) {
      const { range, type } = scalar;
      if (place === 'key' || type !== 'PLAIN' || !range) return;
      const cut = /^[ \t]*#[^\r\n]*/.exec(text.slice(range[1], range[2]))?.[0].trimEnd();
      if (!cut) return;
      const key = String(parents.findLast(isPair)?.key);
      if (PROSE_KEY.test(key)) {
        scalar.value = `${String(scalar.value)}${cut}`.trim();
        range[1] += cut.length;
      } else if (/^\s*#\S/.test(cut)) {
        const message = `YAML takes "${cut.trim()}" for a comment, so it is no part of "${key}".`;
        faults.push({ code: 'text_in_comment', offset: base + range[1], message });
      }
    },
  });
  return faults;
}

/** Spans here are offsets in `text`. Throws if any of it cannot be read. */
function entriesIn(text: string, faults: Fault[], base = 0): [string, Entry][] {
  const document = parseYaml(text);
  const { contents, errors } = document;
  if (errors[0]) throw errors[0];
  if (contents === null) return [];
  if (!isMap(contents)) throw new Error('it is not a list of keys and values');
  const cuts = restoreCutText(document, text, base);
  const values = document.toJS({ maxAliasCount: LIMITS.yamlAliases }) as YamlMap;
  if (depthOf(values) > LIMITS.nestingDepth) throw new Error('it is nested too deeply');
  faults.push(...cuts);
  const spanOf = (first: unknown, last: unknown): Span => {
    const start = (isNode(first) && first.range?.[0]) || 0;
    const end = (isNode(last) && last.range?.[1]) || start;
    return { start: base + start, end: base + start + text.slice(start, end).trimEnd().length };
  };
  return contents.items.map(({ key, value }) => {
    const name = isScalar(key) ? String(key.value) : String(key);
    const items = isSeq(value) ? value.items.map((item) => spanOf(item, item)) : [];
    const written = Object.hasOwn(values, name) ? values[name] : null;
    return [name, { value: written ?? null, span: spanOf(key, value ?? key), items }];
  });
}

/** Agents type front matter by hand. A key that is not valid YAML is kept as text, and costs no other. */
function salvage(text: string, faults: Fault[]): [string, Entry][] {
  const keys = [...text.matchAll(TOP_LEVEL_KEY)];
  return keys.flatMap(({ index: start, 0: opening, 1: key = '' }, at): [string, Entry][] => {
    const piece = text.slice(start, keys[at + 1]?.index).trimEnd();
    try {
      return entriesIn(piece, faults, start);
    } catch (error) {
      const message = `"${key}" is not valid YAML (${messageOf(error)}), so it is kept as plain text.`;
      faults.push({ code: 'broken_front_matter', offset: start, message });
      const span = { start, end: start + piece.length };
      return [[key.trim(), { value: piece.slice(opening.length).trim(), span, items: [] }]];
    }
  });
}

function readEntries(text: string): { entries: Map<string, Entry>; faults: Fault[] } {
  const faults: Fault[] = [];
  let found: [string, Entry][];
  try {
    found = entriesIn(text, faults);
  } catch (error) {
    found = salvage(text, faults);
    if (faults.length === 0)
      faults.push({
        code: 'broken_front_matter',
        offset: 0,
        message: `The front matter is not valid YAML: ${messageOf(error)}.`,
      });
  }
  const entries = new Map<string, Entry>();
  for (const [key, entry] of found) {
    const message = `"${key}" is written twice, and the last one is used.`;
    if (entries.has(key))
      faults.push({ code: 'broken_front_matter', offset: entry.span.start, message });
    entries.set(key, entry);
  }
  return { entries, faults };
}

/** In a latin1 view one character is one byte. A lone CR becomes LF, which moves no offset. */
function headOf(file: Buffer): string {
  return file.toString('latin1', 0, MOST_BYTES).replace(/\r(?!\n)/g, '\n');
}

export function opensFrontMatter(file: Buffer): boolean {
  return OPENING.test(headOf(file));
}

/** The first `---` block of a Markdown file. Undefined if it has none, or it never closes. */
export function frontMatterOf(file: Buffer): FrontMatter | undefined {
  const head = headOf(file);
  const start = OPENING.exec(head)?.[0].length;
  const closing = start === undefined ? null : CLOSING.exec(head.slice(start));
  if (start === undefined || !closing) return undefined;
  const bytes = Buffer.from(head.slice(start, start + closing.index), 'latin1');
  const text = bytes.toString('utf8');
  const offsets = byteOffsets(text, bytes);
  const byteAt = (offset: number): number => start + (offsets[offset] ?? bytes.length);
  const inBytes = (span: Span): Span => ({ start: byteAt(span.start), end: byteAt(span.end) });
  const { entries, faults } = readEntries(text);
  return {
    entries: new Map(
      [...entries].map(([key, { value, span, items }]) => [
        key,
        { value, span: inBytes(span), items: items.map(inBytes) },
      ]),
    ),
    span: { start: head.indexOf('---'), end: start + closing.index + 3 },
    faults: faults.map((fault) => ({ ...fault, offset: byteAt(fault.offset) })),
  };
}
