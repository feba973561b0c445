import { visit } from 'jsonc-parser';
import { isLosslessNumber, parse, stringify, type LosslessNumber } from 'lossless-json';
import type { Fields, Span } from '../../model/record.ts';
import { messageOf } from '../../model/refusal.ts';
import { problem, type ReadProblem, type Source } from '../format.ts';
import { linesOf, type Line } from './lines.ts';

/** Numbers keep their spelling, so ids beyond 2^53 and nanosecond times stay exact. */
export type Json = string | LosslessNumber | boolean | null | Json[] | JsonObject;

export interface JsonObject {
  readonly [key: string]: Json | undefined;
}

export type ParsedJson = { readonly value: Json } | { readonly error: string };

export function parseJson(text: string): ParsedJson {
  try {
    const lastWins = ({ newValue }: { newValue: unknown }): unknown => newValue;
    return {
      value: parse(text.replace(/^\uFEFF/, ''), null, { onDuplicateKey: lastWins }) as Json,
    };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

export function isJsonObject(value: Json | undefined): value is JsonObject {
  return (
    typeof value === 'object' && value !== null && !Array.isArray(value) && !isLosslessNumber(value)
  );
}

/** A string as it is, null as nothing, and any other value as JSON. */
export function textOf(value: Json | undefined): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'string' ? value : (stringify(value) ?? '');
}

export function fieldsOf(object: JsonObject): Fields {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, textOf(value)]));
}

export interface JsonLine extends Line {
  readonly type: 'json';
  readonly object: JsonObject;
}

/** Each line as an object or as a problem, so that a bad line costs no other. */
export function* jsonLinesOf(source: Source): Generator<JsonLine | ReadProblem> {
  for (const line of linesOf(source)) {
    const parsed = parseJson(line.text);
    if ('value' in parsed && isJsonObject(parsed.value)) {
      yield { ...line, type: 'json', object: parsed.value };
    } else {
      yield problem({
        code: 'error' in parsed ? 'broken_json' : 'not_an_object',
        line: line.line,
        message:
          'error' in parsed
            ? `The line is not valid JSON: ${parsed.error}.`
            : 'The line is JSON, but not an object.',
        remedy:
          'If the file was cut off or edited, import a complete copy. Its other lines were read.',
      });
    }
  }
}

export type JsonPath = readonly (string | number)[];

/** The byte span of each object whose path `wanted` accepts, keyed by the path joined with `/`. */
export function objectSpans(text: Buffer, wanted: (path: JsonPath) => boolean): Map<string, Span> {
  const spans = new Map<string, Span>();
  const open: ({ key: string; start: number } | undefined)[] = [];
  // In a latin1 view one character is one byte, so the parser's offsets are byte offsets.
  visit(text.toString('latin1').replace(/^\xEF\xBB\xBF/, '   '), {
    onObjectBegin(start, _length, _line, _column, pathOf) {
      const path = pathOf();
      open.push(wanted(path) ? { key: path.join('/'), start } : undefined);
    },
    onObjectEnd(offset) {
      const object = open.pop();
      if (object) spans.set(object.key, { start: object.start, end: offset + 1 });
    },
  });
  return spans;
}

/** A pattern for a character as JSON may escape it, `\uXXXX`, in either letter case. */
export function unicodeEscape(character: string): string {
  const unit = (code: number): string =>
    code
      .toString(16)
      .padStart(4, '0')
      .replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
  return character
    .split('')
    .map((half) => `\\\\u${unit(half.charCodeAt(0))}`)
    .join('');
}

/** The items of a field that holds a JSON list; undefined if it holds anything else. */
export function listIn(text: string | undefined): Json[] | undefined {
  const parsed = parseJson(text ?? '');
  return 'value' in parsed && Array.isArray(parsed.value) ? parsed.value : undefined;
}
