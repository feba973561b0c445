import type { DecodedPart } from '../ingest/format.ts';
import { bytesInMemory, type Bytes } from '../model/bytes.ts';

/**
 * Gives the stored copy that equals what a decoder yields now. Only bytes that equal none of them,
 * such as the middle stage of a nested decoding, are gathered in memory.
 */
export async function replayCopy(
  pieces: DecodedPart['bytes'],
  stored: readonly Bytes[],
): Promise<Bytes> {
  const strayed: Uint8Array[] = [];
  let alike = stored;
  let agreed = 0;
  for await (const piece of pieces) {
    const end = agreed + piece.length;
    const still =
      strayed.length > 0 ? [] : alike.filter((copy) => copy.read(agreed, end).equals(piece));
    if (still.length > 0) [alike, agreed] = [still, end];
    else strayed.push(Buffer.from(piece));
  }
  const same = strayed.length === 0 && alike.find((copy) => copy.size === agreed);
  return (
    same || bytesInMemory(Buffer.concat([alike[0]?.read(0, agreed) ?? Buffer.alloc(0), ...strayed]))
  );
}
