import { decode } from '../../ingest/decode.ts';
import { filesAt } from '../../ingest/files/find.ts';
import type { DecodedPart, Source } from '../../ingest/format.ts';
import { LIMITS } from '../../ingest/limits.ts';
import { bytesInMemory, sha256Of, type Bytes } from '../../model/bytes.ts';
import { Refusal } from '../../model/refusal.ts';

async function inMemory(path: string, pieces: DecodedPart['bytes']): Promise<Bytes> {
  const kept: Uint8Array[] = [];
  let size = 0;
  for await (const piece of pieces) {
    kept.push(Buffer.from(piece));
    if ((size += piece.length) <= LIMITS.wholeFileBytes) continue;
    throw new Refusal('file_too_large', {
      message: `"${path}" is over ${LIMITS.wholeFileBytes / 2 ** 20} MiB, which is too much to score.`,
      remedy: 'Keep only the columns that hold the labels and the flags.',
    });
  }
  return bytesInMemory(Buffer.concat(kept));
}

/** The files at a path as UTF-8 text, unwrapped as an import would unwrap them. */
export async function textsAt(location: string): Promise<Source[]> {
  const set = await filesAt(location);
  try {
    const texts: Source[] = [];
    for (const { path, pieces } of set.files) {
      const bytes = await inMemory(path, pieces());
      const file = { ...bytes, path, part: '', sha256: sha256Of(bytes.read(0, bytes.size)) };
      const parts = await decode(file, {}, (decoded) => inMemory(path, decoded));
      texts.push(...parts.map(({ source }) => source));
    }
    return texts;
  } finally {
    set.close();
  }
}
