import type { FoundFile } from '../ingest/files/file-set.ts';
import { unreadable } from '../ingest/files/folder.ts';
import type { NamedBytes } from '../ingest/formats/manifests/manifest.ts';
import { LIMITS } from '../ingest/limits.ts';
import { bytesInMemory, type Bytes } from '../model/bytes.ts';
import { closeSync, constants, openSync, readSync } from '../model/disk.ts';
import { errorCodeOf } from '../model/refusal.ts';

const HELD_BYTES = 1024 * 1024;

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

function readAt(location: string, start: number, length: number): Buffer {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(
      location,
      constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK,
    );
    const piece = Buffer.allocUnsafe(length);
    return piece.subarray(0, readSync(descriptor, piece, 0, length, start));
  } catch (error) {
    throw unreadable(location, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Undefined for a zip member that is too large to hold, since that can only be streamed. */
export async function randomAccessTo(file: FoundFile): Promise<Bytes | undefined> {
  const { location, size } = file;
  if (location === undefined || size <= HELD_BYTES)
    return size <= LIMITS.wholeFileBytes ? loaded(file) : undefined;
  return {
    size,
    read: (start, end) => readAt(location, start, Math.max(0, Math.min(end, size) - start)),
  };
}
