import type { FoundFile } from '../ingest/files/file-set.ts';
import type { NamedBytes } from '../ingest/formats/manifests/manifest.ts';
import { bytesInMemory } from '../model/bytes.ts';
import { errorCodeOf } from '../model/refusal.ts';

/** The first `length` bytes of a file, or a little more. A damaged zip member gives what it can. */
export async function openingOf(file: FoundFile, length: number): Promise<Buffer> {
  const pieces: Buffer[] = [];
  let size = 0;
  try {
    for await (const piece of file.pieces()) {
      pieces.push(piece);
      if ((size += piece.length) >= length) break;
    }
  } catch (error) {
    if (errorCodeOf(error) !== 'bad_zip') throw error;
  }
  return Buffer.concat(pieces);
}

export async function loaded(file: FoundFile): Promise<NamedBytes> {
  return { ...bytesInMemory(await openingOf(file, Infinity)), path: file.path };
}
