import { valueOf, type RecordContent } from '../model/record.ts';

const BODY_FIELDS = ['text', 'output', 'input', 'content', 'message', 'body', 'arguments'];
/** The argument that says most about a call, in the tools that agents commonly have. */
const TELLING_ARGUMENTS = [
  'command',
  'cmd',
  'file_path',
  'path',
  'url',
  'query',
  'pattern',
  'description',
];
const GIST_CHARACTERS = 160;

function firstOf(record: RecordContent, names: readonly string[]): string {
  return names.map((name) => valueOf(record, name)).find(Boolean) ?? '';
}

/** The words of a message, the input of a call or the output of a result. */
export function bodyOf(record: RecordContent): string {
  return firstOf(record, BODY_FIELDS);
}

function tellingArgumentOf(input: string): string | undefined {
  try {
    const parsed = JSON.parse(input) as Record<string, unknown>;
    const value = TELLING_ARGUMENTS.map((name) => parsed[name]).find(Boolean);
    const words = [value].flat().filter((part) => typeof part === 'string');
    return words.join(' ') || undefined;
  } catch {
    return undefined;
  }
}

/** One line that tells a record from its neighbours. */
export function gistOf(record: RecordContent): string {
  const body = bodyOf(record) || firstOf(record, ['subject', 'name', 'type']);
  const text = (record.trace.kind === 'tool_call' && tellingArgumentOf(body)) || body;
  const line = text
    .trimStart()
    .slice(0, GIST_CHARACTERS + 1)
    .replace(/\s+/g, ' ');
  return line.length > GIST_CHARACTERS ? `${line.slice(0, GIST_CHARACTERS)}…` : line;
}
