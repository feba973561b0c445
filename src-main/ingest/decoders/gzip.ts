import { createGunzip } from 'node:zlib';
import { piecesOf } from '../../model/bytes.ts';
import { messageOf } from '../../model/refusal.ts';
import { problem, type Decoder, type Source } from '../format.ts';
import { allowedExpansion } from '../limits.ts';
import { expandsTooFar } from './expansion.ts';

const MAGIC = Buffer.from([0x1f, 0x8b, 0x08]);
/** Deflate expands a thousandfold at most, so one piece never fills the memory. */
const PIECE_BYTES = 32 * 1024;

/** Yields all that comes before a fault, which an ordinary stream would drop, then reports it. */
async function* inflated(
  source: Source,
  onFault: (error: unknown) => void,
): AsyncGenerator<Buffer> {
  const gunzip = createGunzip({ chunkSize: 256 * 1024 });
  const ready: Buffer[] = [];
  let size = 0;
  let wake = (): void => undefined;
  gunzip.on('error', onFault);
  gunzip.on('close', () => wake());
  gunzip.on('data', (piece: Buffer) => {
    size += piece.length;
    ready.push(piece);
  });
  try {
    for (const piece of piecesOf(source, PIECE_BYTES)) {
      if (gunzip.destroyed) break;
      await new Promise<void>((resolve) => gunzip.write(piece, (wake = () => resolve())));
      if (size > allowedExpansion(source.size)) throw expandsTooFar(source);
      yield* ready.splice(0);
    }
    if (!gunzip.destroyed) {
      await new Promise<void>((resolve) => {
        wake = resolve;
        gunzip.end();
      });
    }
    yield* ready;
  } finally {
    gunzip.destroy();
  }
}

export const gzipDecoder: Decoder = {
  id: 'gzip',
  accepts: (source) => source.read(0, MAGIC.length).equals(MAGIC),
  *decode(source) {
    const faults: unknown[] = [];
    yield { name: '', bytes: inflated(source, (error) => faults.push(error)) };
    if (faults.length === 0) return;
    yield problem({
      code: 'broken_gzip',
      line: null,
      message: `The compressed file is damaged or cut off (${messageOf(faults[0])}). What could be unpacked was read, and may be incomplete or wrong.`,
      remedy: 'Import a complete copy.',
    });
  },
};
