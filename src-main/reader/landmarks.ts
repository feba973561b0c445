import { createHash } from 'node:crypto';
import { piecesOf, type Bytes } from '../model/bytes.ts';
import { partitionPoint } from '../model/partition-point.ts';

/** Line ends, spaces, quotes and commas are below this, and no encoding uses them within a character. */
const FIRST_DIGIT = 0x30;

export interface Landmarks {
  /** Equal for two decodings of one file, whose counts can then be compared. */
  readonly digest: string;
  /** For each offset, how many landmarks lie before it. */
  readonly counts: Float64Array;
}

/** Places in a text that hold whichever encoding it was decoded from, as byte offsets do not. */
export function landmarksOf(text: Bytes, offsets: Float64Array): Landmarks {
  const sorted = offsets.toSorted();
  const before = new Float64Array(sorted.length);
  const hash = createHash('sha256');
  let [next, count, offset] = [0, 0, 0];
  for (const piece of piecesOf(text)) {
    const marks = Buffer.allocUnsafe(piece.length);
    let found = 0;
    for (let at = 0; at < piece.length; at++, offset++) {
      while (sorted[next] === offset) before[next++] = count + found;
      const byte = piece[at] ?? 0;
      if (byte < FIRST_DIGIT) marks[found++] = byte;
    }
    hash.update(marks.subarray(0, found));
    count += found;
  }
  before.fill(count, next);
  const countAt = (wanted: number): number =>
    before[partitionPoint(sorted.length, (at) => (sorted[at] ?? 0) < wanted)] ?? 0;
  return { digest: hash.digest('hex'), counts: offsets.map(countAt) };
}
