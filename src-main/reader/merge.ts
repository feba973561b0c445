import { crc32 } from 'node:zlib';
import { CLOCK, putTime, timeAt } from '../case/codes.ts';
import type { RecordIndex } from './record-index.ts';

const SEVERAL_CAPTURES = -1;

/** Equal for copies of one record, and cheap: it needs only the index. */
function roughKey(index: RecordIndex, row: number, documentKind: number | undefined): number {
  const { owner, kind, nth, length, idHash } = index.columns;
  // A document's id is its path, and a document that moved is still the same one.
  let key = kind[row] === documentKind ? 0 : (idHash[row] ?? 0);
  for (const column of [owner, kind, nth, length])
    key = Math.imul(key ^ (column[row] ?? 0), 0x9e3779b1);
  return key >>> 0;
}

/** Rows whose rough key may occur in more than one capture. The others' bytes are never read. */
function candidateRows(index: RecordIndex, keyOf: (row: number) => number): number[] {
  const captureBySlot = new Int32Array(index.size * 8 + 1);
  for (const { capture, firstRow, records } of index.readings) {
    for (let row = firstRow; row < firstRow + records; row++) {
      const slot = keyOf(row) % captureBySlot.length;
      const seen = captureBySlot[slot];
      captureBySlot[slot] = seen === 0 || seen === capture ? capture : SEVERAL_CAPTURES;
    }
  }
  const rows: number[] = [];
  for (let row = 0; row < index.size; row++) {
    if (captureBySlot[keyOf(row) % captureBySlot.length] === SEVERAL_CAPTURES) rows.push(row);
  }
  return rows;
}

/** The first copy stays, with the best that any copy knows of its standing and its time. */
function absorb({ columns }: RecordIndex, kept: number, copy: number): void {
  // STANDINGS is so ordered that importing a file again without its manifest clears no mismatch.
  columns.standing[kept] = Math.max(columns.standing[kept] ?? 0, columns.standing[copy] ?? 0);
  const vagueness = (row: number): number =>
    columns.clock[row] === CLOCK.none ? Infinity : (columns.spread[row] ?? 0);
  if (vagueness(copy) < vagueness(kept)) {
    putTime(columns, kept, timeAt(columns, copy));
    columns.assumed[kept] = columns.assumed[copy] ?? 0;
  }
}

/** Rows with one key, oldest first, and how many of them the current capture has matched. */
interface Originals {
  readonly rows: number[];
  capture: number;
  matched: number;
}

/**
 * The same evidence captured twice counts once. Maps each later copy to the row that stays. Equal
 * rows within one capture are separate events, so each original absorbs one copy per capture.
 */
export function mergeCaptures(index: RecordIndex): Map<number, number> {
  const keptByCopy = new Map<number, number>();
  if (new Set(index.readings.map((reading) => reading.capture)).size < 2) return keptByCopy;
  const documentKind = index.dictionaries.kind.find('document');
  const keyOf = (row: number): number => roughKey(index, row, documentKind);
  const captureOf = (row: number): number => index.blockOf(row).reading.capture;
  const originalsByKey = new Map<number, Originals>();

  for (const row of candidateRows(index, keyOf)) {
    const [bytes, capture] = [index.bytesOf(row), captureOf(row)];
    const key = keyOf(row) * 2 ** 21 + (crc32(bytes) >>> 11);
    const originals = originalsByKey.get(key) ?? { rows: [], capture, matched: 0 };
    originalsByKey.set(key, originals);
    if (originals.capture !== capture) Object.assign(originals, { capture, matched: 0 });
    const kept = originals.rows[originals.matched];
    const isCopy =
      kept !== undefined &&
      captureOf(kept) !== capture &&
      index.columns.owner[kept] === index.columns.owner[row] &&
      index.bytesOf(kept).equals(bytes);
    if (isCopy) {
      originals.matched += 1;
      keptByCopy.set(row, kept);
      absorb(index, kept, row);
    } else {
      originals.rows.push(row);
    }
  }
  return keptByCopy;
}
