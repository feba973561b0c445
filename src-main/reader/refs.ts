import { partitionPoint } from '../model/partition-point.ts';
import type { IndexedReading, RecordIndex } from './record-index.ts';

export const DIGEST_DIGITS = 16;
const REF = /^([^:]+):(\d+)-(\d+)(?:\.(\d+))?$/;

/**
 * A ref is `DIGEST:START-END`. `/2` after the digest is a file's second sheet, `@2` the second
 * file in the case with these bytes, and `.1` at the end a further record in the same span.
 */
export class Refs {
  readonly #index: RecordIndex;
  readonly #names = new Map<IndexedReading, string>();
  readonly #readings = new Map<string, IndexedReading>();
  readonly #isInSpanOrder = new Map<IndexedReading, boolean>();

  constructor(index: RecordIndex) {
    this.#index = index;
    const copies = new Map<string, number>();
    for (const reading of index.readings) {
      const digest = reading.sha256.slice(0, DIGEST_DIGITS);
      const base = reading.partNumber > 0 ? `${digest}/${reading.partNumber + 1}` : digest;
      const copy = (copies.get(base) ?? 0) + 1;
      copies.set(base, copy);
      const name = copy > 1 ? `${base}@${copy}` : base;
      this.#names.set(reading, name);
      this.#readings.set(name, reading);
    }
  }

  refOf(row: number): string {
    const { start, end } = this.#index.spanOf(row);
    const nth = this.#index.columns.nth[row];
    return `${this.#names.get(this.#index.blockOf(row).reading)}:${start}-${end}${nth ? `.${nth}` : ''}`;
  }

  readingOf(ref: string): IndexedReading | undefined {
    return this.#readings.get(REF.exec(ref)?.[1] ?? '');
  }

  /** Given a `reading`, it looks there for the ref's span, whichever file the ref names. */
  rowOf(ref: string, reading = this.readingOf(ref)): number | undefined {
    if (!reading) return undefined;
    const [, , start, end, nth = 0] = REF.exec(ref) ?? [];
    const { columns } = this.#index;
    const starts = columns.start.subarray(reading.firstRow, reading.firstRow + reading.records);
    const isOrdered = this.#hasOrderedSpans(reading, starts);
    const first = isOrdered
      ? partitionPoint(starts.length, (at) => (starts[at] ?? 0) < Number(start))
      : 0;
    for (let at = first; at < starts.length; at++) {
      const row = reading.firstRow + at;
      if (starts[at] !== Number(start)) {
        if (isOrdered) break;
      } else if (
        columns.length[row] === Number(end) - Number(start) &&
        columns.nth[row] === Number(nth)
      ) {
        return row;
      }
    }
    return undefined;
  }

  #hasOrderedSpans(reading: IndexedReading, starts: Float64Array): boolean {
    const known =
      this.#isInSpanOrder.get(reading) ??
      starts.every((start, at) => start >= (starts[at - 1] ?? 0));
    this.#isInSpanOrder.set(reading, known);
    return known;
  }
}
