import { inWords } from '../documents/compose.ts';
import { valueOf, type RecordContent } from '../model/record.ts';
import { bodyOf } from '../runs/gist.ts';

const PROSE_FIELDS = 'summary title message description text note detail reason body effects'.split(
  ' ',
);
/** A longer id, or one with a run of mixed letters and digits, was made for machines. */
const READABLE_ID = /^(?!.*(?=[a-z]{0,11}\d)[a-z\d]{12})(?!\d+$).{1,32}$/i;

/** What a record says in words: its prose, or else what a call was given or gave back. */
export function proseOf(record: RecordContent): string {
  const prose = PROSE_FIELDS.map((name) => valueOf(record, name)).find(
    (text) => text && !/^[[{]/.test(text),
  );
  return prose ?? bodyOf(record);
}

/** Its id if a person can read that, and otherwise what it is. */
export function nameOfRecord(record: RecordContent): string {
  const { id, kind = 'record', role, subject } = record.trace;
  if (id !== undefined && READABLE_ID.test(id)) return id;
  const tool = valueOf(record, 'tool');
  if (tool) return `${tool} ${inWords(kind).replace(/^tool /, '')}`;
  if (kind === 'message' && role) return `${role} message`;
  return subject ? `${inWords(kind)} on ${subject}` : inWords(kind);
}
