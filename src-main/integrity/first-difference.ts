import { piecesOf, type Bytes } from '../model/bytes.ts';

/** The zero-based offset of the first byte that differs or that one side lacks; null if none. */
export function firstDifference(a: Bytes, b: Bytes): number | null {
  let offset = 0;
  for (const left of piecesOf(a)) {
    const right = b.read(offset, offset + left.length);
    if (!left.equals(right)) return offset + left.findIndex((byte, at) => byte !== right[at]);
    offset += left.length;
  }
  return a.size === b.size ? null : offset;
}
