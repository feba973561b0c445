import type { Rejection } from '../model/contract.ts';
import type { Evidence } from './evidence.ts';
import type { IndexedReading } from './record-index.ts';
import type { View } from './view.ts';

/** A reading's rows, in file order. A merged copy gives the row of the one kept. */
export function* rowsIn(
  { catalogue }: Evidence,
  { firstRow, records }: IndexedReading,
): Generator<number> {
  for (let row = firstRow; row < firstRow + records; row++) yield catalogue.keptRow(row);
}

/** Every reason for which a view rejects some record, or some field, of a reading. */
export function rejectionsIn(
  evidence: Evidence,
  view: View,
  reading: IndexedReading,
): Set<Rejection> {
  const reasons = new Set<Rejection>();
  for (const row of rowsIn(evidence, reading)) {
    const reason = view.rejectionOf(row) ?? (view.isWhole(row) ? undefined : 'out_of_context');
    if (reason) reasons.add(reason);
  }
  return reasons;
}
