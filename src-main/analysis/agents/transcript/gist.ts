import { argumentsIn } from '../tools/arguments.ts';
import { failureLine } from '../verifications/closing-lines.ts';
import { isJsonObject, jsonIn, textOf, type JsonObject } from '../../../model/json/json.ts';
import { excerpt } from '../../../model/excerpt.ts';
import { kindSet, word } from '../../../model/kinds.ts';
import { valueOf, type EvidenceRecord, type RecordContent } from '../../../model/record.ts';
import { troubleOf, type Trouble } from './trouble.ts';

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
/** The ids of these are a harness's own, and tell a reader nothing. */
const KNOWN_BY_KIND = kindSet('reasoning', 'log_entry', 'inherited');
const GIST_CHARACTERS = 160;
const FAILURE_CHARACTERS = 200_000;
const CONTENT_CHARACTERS = 20_000;

function firstOf(record: RecordContent, names: readonly string[]): string {
  return names.map((name) => valueOf(record, name)).find(Boolean) ?? '';
}

export function writtenBodyOf(record: RecordContent): string {
  return firstOf(record, BODY_FIELDS);
}

function argumentsOf(record: RecordContent): JsonObject | undefined {
  if (word(record.trace.kind) !== 'tool_call') return undefined;
  const value = jsonIn(writtenBodyOf(record));
  return isJsonObject(value) ? value : undefined;
}

/** The words of a message, the output of a result, or a call's arguments with one on each line. */
export function bodyOf(record: RecordContent): string {
  const named = argumentsOf(record);
  if (!named) return writtenBodyOf(record);
  return Object.entries(named)
    .map(([name, value]) => `${name}: ${value === null ? 'null' : textOf(value)}`)
    .join('\n');
}

/** A call's arguments as the facts read them, out of whatever wraps them. */
export function requestIn(record: RecordContent): JsonObject {
  return word(record.trace.kind) === 'tool_call' ? argumentsIn(writtenBodyOf(record)) : {};
}

/** Of a failed step's output, the line that matters. */
function failureIn(record: RecordContent): string {
  if (word(record.trace.kind) !== 'tool_result' || !troubleOf(record.trace.status)) return '';
  return failureLine(bodyOf(record).slice(-FAILURE_CHARACTERS));
}

function tellingArgumentOf(record: RecordContent): string {
  const named = requestIn(record);
  const value = TELLING_ARGUMENTS.map((name) => named[name]).find(Boolean);
  return (Array.isArray(value) ? value : [value]).map(textOf).join(' ');
}

/** A logged decision is its action, then any arguments that it has. */
function actionIn(record: RecordContent): string {
  const given = word(record.trace.kind) === 'decision' ? valueOf(record, 'arguments') : undefined;
  return given ? `${record.trace.subject ?? ''} ${given.replace(/^\{\s*\}$/, '')}`.trim() : '';
}

/** One line that tells a record from its neighbours. */
export function gistOf(record: RecordContent): string {
  const text =
    failureIn(record) ||
    actionIn(record) ||
    tellingArgumentOf(record) ||
    bodyOf(record) ||
    (word(record.trace.kind) === 'tool_result' ? '' : firstOf(record, ['subject', 'name', 'type']));
  return excerpt(text, GIST_CHARACTERS);
}

/** A record as a list shows it. */
export interface RecordLine {
  readonly ref: string;
  /** The tool, the speaker, or else the record's id or kind. */
  readonly label: string;
  readonly gist: string;
  readonly trouble: Trouble | null;
}

export function lineOf(record: EvidenceRecord): RecordLine {
  const { kind, id, role, tool, status } = record.trace;
  const speaker = kind === 'message' ? role : undefined;
  const sort = KNOWN_BY_KIND.has(word(kind)) ? word(kind).replace('_', ' ') : undefined;
  const doer = kind === 'tool_result' ? `${tool ?? 'tool'} result` : tool;
  return {
    ref: record.ref,
    label: doer ?? speaker ?? sort ?? id ?? kind ?? record.ref,
    gist: gistOf(record),
    trouble: troubleOf(status),
  };
}

/** What a record says, for reading: the start of its body, and of a failure the line that matters. */
export function contentOf(record: RecordContent): {
  text: string;
  omitted: number;
  failure: string | null;
} {
  const body = bodyOf(record);
  return {
    text: body.slice(0, CONTENT_CHARACTERS),
    omitted: Math.max(0, body.length - CONTENT_CHARACTERS),
    failure: failureIn(record) || null,
  };
}
