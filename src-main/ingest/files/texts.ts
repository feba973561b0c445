import { bytesInMemory, sha256Of, type Bytes } from '../../model/bytes.ts';
import { statSync } from '../../model/disk.ts';
import type { ImportSettings } from '../../model/import-settings.ts';
import type { Problem } from '../../model/problem.ts';
import { Refusal } from '../../model/refusal.ts';
import { checkSettings } from '../check-settings.ts';
import { decode } from '../decode.ts';
import type { DecodedPart, Source } from '../format.ts';
import { LIMITS } from '../limits.ts';
import { filesAt } from './find.ts';

/** A file, or one of its sheets, as UTF-8 in memory, and what was met in decoding it. */
export type TextInMemory = Source & { readonly problems: readonly Problem[] };

async function inMemory(path: string, pieces: DecodedPart['bytes'], most: number): Promise<Bytes> {
  const kept: Uint8Array[] = [];
  let size = 0;
  for await (const piece of pieces) {
    kept.push(Buffer.from(piece));
    if ((size += piece.length) <= most) continue;
    throw new Refusal('file_too_large', {
      message: `"${path}" is over ${Math.ceil(most / 2 ** 20)} MiB, which is too much to read at once.`,
      remedy: 'Check that it is the file you meant, and keep only what is needed of it.',
    });
  }
  return bytesInMemory(Buffer.concat(kept));
}

/** The files at a path, unwrapped as an import would unwrap them. They do not enter the case. */
export async function textsAt(
  location: string,
  settings: ImportSettings = {},
  mostBytes: number = LIMITS.wholeFileBytes,
): Promise<TextInMemory[]> {
  checkSettings(settings);
  const set = await filesAt(location);
  try {
    const texts: TextInMemory[] = [];
    for (const { path, pieces } of set.files) {
      const bytes = await inMemory(path, pieces(), mostBytes);
      const file = { ...bytes, path, part: '', sha256: sha256Of(bytes.read(0, bytes.size)) };
      const parts = await decode(file, settings, (decoded) => inMemory(path, decoded, mostBytes));
      texts.push(...parts.map(({ source, problems }) => ({ ...source, problems })));
    }
    return texts;
  } finally {
    set.close();
  }
}

export function textsOfFile(
  ...[path, ...rest]: Parameters<typeof textsAt>
): Promise<TextInMemory[]> {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return textsAt(path, ...rest);
  throw new Refusal('not_a_file', {
    message: `"${path}" is a folder. Nothing was changed.`,
    remedy: 'Name one file in it.',
  });
}
