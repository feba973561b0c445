import type { Transform } from 'node:stream';
import { createGunzip, createZstdDecompress, type Zlib } from 'node:zlib';
import { messageOf } from '../../model/refusal.ts';
import { problem, type Decoder, type Source } from '../format.ts';
import { allowedExpansion } from '../limits.ts';
import { expandsTooFar } from './expansion.ts';

interface Compression {
  readonly id: string;
  /** Matches the first four bytes of a member or frame, in hexadecimal. */
  readonly magic: RegExp;
  /** So small that what one piece expands to never fills the memory. */
  readonly pieceBytes: number;
  open(options: { chunkSize: number }): Transform & Zlib;
}

const COMPRESSIONS: readonly Compression[] = [
  { id: 'gzip', magic: /^1f8b08/, pieceBytes: 32 * 1024, open: createGunzip },
  { id: 'zstd', magic: /^(?:28b52ffd|5.2a4d18)/, pieceBytes: 2048, open: createZstdDecompress },
];

const startsAt = ({ magic }: Compression, source: Source, offset: number): boolean =>
  magic.test(source.read(offset, offset + 4).toString('hex'));

/**
 * Yields all that comes before a fault, which an ordinary stream would drop. Returns where zlib
 * stopped, which for Zstandard may be at the end of any frame.
 */
async function* unpackedFrom(
  compression: Compression,
  source: Source,
  start: number,
  onFault: (error: unknown) => void,
): AsyncGenerator<Buffer, number> {
  const stream = compression.open({ chunkSize: 64 * 1024 });
  const ready: Buffer[] = [];
  let wake = (): void => undefined;
  stream.on('error', onFault);
  stream.on('close', () => wake());
  stream.on('data', (piece: Buffer) => ready.push(piece));
  try {
    let at = start;
    while (at < source.size && !stream.destroyed && start + stream.bytesWritten === at) {
      const piece = source.read(at, (at = Math.min(at + compression.pieceBytes, source.size)));
      await new Promise<void>((resolve) => stream.write(piece, (wake = () => resolve())));
      yield* ready.splice(0);
    }
    if (!stream.destroyed) {
      await new Promise<void>((resolve) => {
        wake = resolve;
        stream.end();
      });
    }
    yield* ready;
    return stream.errored ? source.size : start + stream.bytesWritten;
  } finally {
    stream.destroy();
  }
}

async function* unpacked(
  compression: Compression,
  source: Source,
  onFault: (error: unknown) => void,
): AsyncGenerator<Buffer> {
  for (let at = 0; startsAt(compression, source, at);)
    at = yield* unpackedFrom(compression, source, at, onFault);
}

async function* withinLimit(source: Source, pieces: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const piece of pieces) {
    if ((size += piece.length) > allowedExpansion(source.size)) throw expandsTooFar(source);
    yield piece;
  }
}

export const compressionDecoders: readonly Decoder[] = COMPRESSIONS.map((compression) => ({
  id: compression.id,
  accepts: (source) => startsAt(compression, source, 0),
  *decode(source) {
    const faults: unknown[] = [];
    const pieces = unpacked(compression, source, (error) => faults.push(error));
    yield { name: '', bytes: withinLimit(source, pieces) };
    if (faults.length === 0) return;
    yield problem({
      code: `broken_${compression.id}`,
      line: null,
      message: `The compressed file is damaged or cut off (${messageOf(faults[0])}). What could be unpacked was read, and may be incomplete or wrong.`,
      remedy: 'Import a complete copy.',
    });
  },
}));
