import type { Bytes } from '../model/bytes.ts';
import type { EvidenceRecord, Span } from '../model/record.ts';
import type { Evidence } from './evidence.ts';
import type { IndexedReading } from './record-index.ts';
import type { View } from './view.ts';

const PAGE_BYTES = 64 * 1024;
const CONTEXT_BYTES = 600;

/** A record's bytes as text, with some of the source around them. */
export interface Excerpt {
  readonly before: string;
  readonly text: string;
  readonly after: string;
  /** Where `text` starts in the source. */
  readonly start: number;
  /** The `bytesFrom` that continues a long span; null at its end. */
  readonly more: number | null;
  /** `text` is then a hex dump. */
  readonly isBinary: boolean;
  /** The bytes around the span are left out because the contract rejects part of the source. */
  readonly isContextWithheld: boolean;
  /** `text` is empty because these bytes hold a rejected record, or a field that the view leaves out. */
  readonly isTextWithheld: boolean;
  /** The decoders that made this text from the file; empty if these are the file's own bytes. */
  readonly decoders: readonly string[];
}

/** Moves an offset back to the start of the UTF-8 character that it falls in. */
function characterStart(bytes: Bytes, offset: number): number {
  const from = Math.max(0, offset - 3);
  const nearby = bytes.read(from, offset + 1);
  let at = offset - from;
  while (at > 0 && ((nearby[at] ?? 0) & 0xc0) === 0x80) at -= 1;
  return from + at;
}

function hexDump(bytes: Buffer): string {
  return bytes
    .toString('hex')
    .replace(/(..)/g, '$1 ')
    .replace(/(.{47}) /g, '$1\n');
}

/** Whether the view rejects all or part of a record of this reading that lies within `span`. */
function rejectsWithin(
  { catalogue }: Evidence,
  view: View,
  { firstRow, records }: IndexedReading,
  span: Span,
): boolean {
  if (Object.keys(view.rejected).length === 0) return false;
  const { start, length } = catalogue.index.columns;
  for (let row = firstRow; row < firstRow + records; row++) {
    const from = start[row] ?? 0;
    const isWithin = from >= span.start && from + (length[row] ?? 0) <= span.end;
    if (!isWithin) continue;
    const kept = catalogue.keptRow(row);
    if (!view.isAdmitted(kept) || !view.isWhole(kept)) return true;
  }
  return false;
}

export function excerptOf(
  evidence: Evidence,
  view: View,
  { row, span }: EvidenceRecord,
  bytesFrom: number,
): Excerpt {
  const { reading } = evidence.catalogue.index.blockOf(row);
  const { text: source, decoders } = reading;
  const start = Math.min(span.start + bytesFrom, span.end);
  const end = start + PAGE_BYTES < span.end ? characterStart(source, start + PAGE_BYTES) : span.end;
  const isTextWithheld = rejectsWithin(evidence, view, reading, span);
  const bytes = source.read(start, isTextWithheld ? start : end);
  const isBinary = bytes.includes(0);
  const isContextWithheld = rejectsWithin(evidence, view, reading, { start: 0, end: source.size });
  const context = (from: number, to: number): string =>
    isContextWithheld || isBinary
      ? ''
      : source.read(characterStart(source, from), characterStart(source, to)).toString('utf8');
  return {
    before: start === span.start ? context(Math.max(0, start - CONTEXT_BYTES), start) : '',
    text: isBinary ? hexDump(bytes) : bytes.toString('utf8'),
    after: end === span.end ? context(end, Math.min(source.size, end + CONTEXT_BYTES)) : '',
    start,
    more: end < span.end && !isTextWithheld ? end - span.start : null,
    isBinary,
    isContextWithheld,
    isTextWithheld,
    decoders,
  };
}
