import { isLosslessNumber, LosslessNumber, parse, stringify } from 'lossless-json';
import type { Fields } from '../../model/record.ts';
import { messageOf } from '../../model/refusal.ts';

/** Numbers keep their spelling, so ids beyond 2^53 and nanosecond times stay exact. */
export type Json = string | LosslessNumber | boolean | null | Json[] | JsonObject;

export interface JsonObject {
  readonly [key: string]: Json | undefined;
}

export type ParsedJson = { readonly value: Json } | { readonly error: string };

const withoutBom = (text: string): string => text.replace(/^\uFEFF/, '');

function keepSpelling(_: string, value: unknown, written?: { source?: string }): unknown {
  return typeof value === 'number' ? new LosslessNumber(written?.source ?? String(value)) : value;
}

/** Every number in a list or an object, and what only looks like one inside a string. */
const INNER_NUMBER = /[:,[]\s*(-?\d[\d.eE+-]*)(?=\s*[,\]}])/g;
const DEEPEST_WALK = 64;

function spellsNumbersPlainly(text: string): boolean {
  return text.matchAll(INNER_NUMBER).every(([, number]) => String(Number(number)) === number);
}

/** Wraps a container's numbers in place, and counts them. NaN if it is too deep, or one is too large. */
function wrapNumbers(container: object, depth = 0): number {
  if (depth > DEEPEST_WALK) return NaN;
  const members = container as Record<string, unknown>;
  let count = 0;
  for (const key of Array.isArray(container) ? container.keys() : Object.keys(container)) {
    const value = members[key];
    if (typeof value === 'object' && value !== null) count += wrapNumbers(value, depth + 1);
    else if (typeof value === 'number') {
      if (!Number.isFinite(value)) return NaN;
      members[key] = new LosslessNumber(String(value));
      count += 1;
    }
  }
  return count;
}

/** A reviver makes parsing several times slower, so it is used only where a spelling would be lost. */
function parseKeepingSpelling(text: string): Json {
  const value: unknown = JSON.parse(text);
  if (typeof value !== 'number') {
    const numbers = typeof value === 'object' && value !== null ? wrapNumbers(value) : 0;
    if (numbers === 0 || (numbers > 0 && spellsNumbersPlainly(text))) return value as Json;
  }
  return JSON.parse(text, keepSpelling) as Json;
}

/** Undefined if the text is no JSON. */
export function jsonIn(text: string | undefined): Json | undefined {
  try {
    return parseKeepingSpelling(withoutBom(text ?? ''));
  } catch {
    return undefined;
  }
}

/** The library's parser is several times slower, and says better where a text breaks. */
export function parseJson(text: string): ParsedJson {
  const value = jsonIn(text);
  if (value !== undefined) return { value };
  try {
    const lastWins = ({ newValue }: { newValue: unknown }): unknown => newValue;
    return { value: parse(withoutBom(text), null, { onDuplicateKey: lastWins }) as Json };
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
  const value = jsonIn(text);
  return Array.isArray(value) ? value : undefined;
}
