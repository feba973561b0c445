import { jsonLinesFormat } from '../ingest/formats/tables/jsonl.ts';
import { linesOf } from '../ingest/text/lines.ts';
import { partitionPoint } from '../model/partition-point.ts';
import type { EvidenceRecord } from '../model/record.ts';
import type { Evidence } from './evidence.ts';
import type { IndexedReading } from './record-index.ts';

/** The record on a one-based data row. In JSON Lines, a line that could not be read is a row too. */
export function recordAtRow(
  evidence: Evidence,
  reading: IndexedReading,
  row: number,
): EvidenceRecord | undefined {
  const recordAt = (index: number): EvidenceRecord | undefined => {
    const [ref] = evidence.refsIn(reading, index);
    return ref === undefined ? undefined : evidence.identify(ref);
  };
  if (row < 1) return undefined;
  const counted = recordAt(row - 1);
  if (reading.format !== jsonLinesFormat.id || counted?.line === row) return counted;
  const { text, path, sha256, part } = reading;
  const first = recordAt(0)?.span;
  const isIndented = first && text.read(first.start, first.end).includes('\n');
  if (isIndented) return counted;
  const [wanted] = linesOf({ ...text, path, sha256, part }).drop(row - 1);
  if (!wanted) return undefined;
  const isEarlier = (index: number): boolean => (recordAt(index)?.line ?? 0) < wanted.line;
  const record = recordAt(partitionPoint(reading.records, isEarlier));
  return record?.line === wanted.line ? record : undefined;
}
