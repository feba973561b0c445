import { createHash } from 'node:crypto';

/** Bytes that may be too many to hold at once. */
export interface Bytes {
  readonly size: number;
  /** Clipped to `size`. */
  read(start: number, end: number): Buffer;
}

const PIECE_BYTES = 1024 * 1024;

export function* piecesOf(bytes: Bytes, pieceBytes = PIECE_BYTES): Generator<Buffer> {
  for (let start = 0; start < bytes.size; start += pieceBytes) {
    yield bytes.read(start, start + pieceBytes);
  }
}

export function bytesInMemory(buffer: Buffer): Bytes {
  return { size: buffer.length, read: (start, end) => buffer.subarray(start, end) };
}

export function sha256Of(data: string | Uint8Array): string {
  return createHash('sha256').update(data).digest('hex');
}

export function digestOf(bytes: Bytes, algorithm = 'sha256'): string {
  const hash = createHash(algorithm);
  for (const piece of piecesOf(bytes)) hash.update(piece);
  return hash.digest('hex');
}
