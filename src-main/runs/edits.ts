import { isJsonObject, textOf, type Json } from '../ingest/text/json.ts';
import { looseName, type RecordContent } from '../model/record.ts';
import { argumentsOf } from './gist.ts';

/** A change to a text, as a call asks for it. */
export type Edit = { readonly before: string; readonly after: string } | { readonly patch: string };

const PATCH = /^\*\*\* Begin Patch\r?\n[^]*?^\*\*\* End Patch/m;

function editsIn(value: Json | undefined): Edit[] {
  if (typeof value === 'string') {
    const [patch] = PATCH.exec(value) ?? [];
    return patch ? [{ patch }] : [];
  }
  if (Array.isArray(value)) return value.flatMap(editsIn);
  if (!isJsonObject(value)) return [];
  const named = (pattern: RegExp): Json | undefined =>
    Object.entries(value).find(([name]) => pattern.test(looseName(name)))?.[1];
  const [before, after] = [named(/^old(string|str|text)$/), named(/^new(string|str|text)$/)];
  if (typeof before === 'string') return [{ before, after: textOf(after) }];
  return Object.values(value).flatMap(editsIn);
}

/** The replacements and patches among a call's arguments, whether or not they were carried out. */
export function editsOf(record: RecordContent): Edit[] {
  return editsIn(argumentsOf(record));
}
