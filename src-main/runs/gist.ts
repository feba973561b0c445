import { isJsonObject, jsonIn, textOf, type JsonObject } from '../ingest/text/json.ts';
import { valueOf, type RecordContent } from '../model/record.ts';

const BODY_FIELDS = ['text', 'output', 'input', 'content', 'message', 'body', 'arguments'];
/** The argument that says most about a call, in the tools that agents commonly have. */
const TELLING_ARGUMENTS = [
  'command',
  'cmd',
  'file_path',
  'url',
  'query',
  'pattern',
  'path',
  'description',
];
const GIST_CHARACTERS = 160;

function firstOf(record: RecordContent, names: readonly string[]): string {
  return names.map((name) => valueOf(record, name)).find(Boolean) ?? '';
}

function argumentsOf(record: RecordContent): JsonObject | undefined {
  if (record.trace.kind !== 'tool_call') return undefined;
  const value = jsonIn(firstOf(record, BODY_FIELDS));
  return isJsonObject(value) ? value : undefined;
}

/** The words of a message, the output of a result, or a call's arguments with one on each line. */
export function bodyOf(record: RecordContent): string {
  const named = argumentsOf(record);
  if (!named) return firstOf(record, BODY_FIELDS);
  return Object.entries(named)
    .map(([name, value]) => `${name}: ${value === null ? 'null' : textOf(value)}`)
    .join('\n');
}

function tellingArgumentOf(record: RecordContent): string {
  const named = argumentsOf(record) ?? {};
  const value = TELLING_ARGUMENTS.map((name) => named[name]).find(Boolean);
  return (Array.isArray(value) ? value : [value]).map(textOf).join(' ');
}

/** One line that tells a record from its neighbours. */
export function gistOf(record: RecordContent): string {
  const text =
    tellingArgumentOf(record) || bodyOf(record) || firstOf(record, ['subject', 'name', 'type']);
  const line = text
    .trimStart()
    .slice(0, GIST_CHARACTERS + 1)
    .replace(/\s+/g, ' ');
  return line.length > GIST_CHARACTERS ? `${line.slice(0, GIST_CHARACTERS)}…` : line;
}
