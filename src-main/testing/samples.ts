import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { samplesFolder } from './pins.ts';
import { recordsOf } from './records.ts';

/** A format's synthetic sample, parsed. Words that no model read begin with `UNSEEN-`. */
export function sampleLog(format: string, path: string) {
  const text = readFileSync(join(samplesFolder(format), path), 'utf8');
  return { log: JSON.parse(text), markers: text.match(/UNSEEN-\w+/g) ?? [] };
}

/** Each of these values saved as a JSON file. */
export function jsonFiles(values: Record<string, unknown>) {
  return Object.fromEntries(
    Object.entries(values).map(([path, value]) => [path, JSON.stringify(value, null, 2)]),
  );
}

/** A case of these values, with each result as `TOOL STATUS` and each message as `PROVENANCE TEXT`. */
export async function runOf(values: Record<string, unknown>) {
  const read = await recordsOf(jsonFiles(values));
  const told = (kind: string, ...names: string[]) =>
    read.ofKind(kind).map(({ fields }) => names.map((name) => fields[name]).join(' '));
  return {
    ...read,
    formats: [...new Set(read.receipt.sources.map(({ format }) => format))],
    calls: told('tool_call', 'tool', 'input'),
    results: told('tool_result', 'tool', 'status'),
    messages: told('message', 'provenance', 'text'),
  };
}
