import { isUtf8 } from 'node:buffer';
import { crc32, createZstdDecompress } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { messageOf, Refusal } from '../../model/refusal.ts';
import { allowedExpansion, LIMITS } from '../limits.ts';
import type { FileSet, FoundFile, SkippedFile } from './file-set.ts';

const FILE_TYPE_BITS = 0o170000;
const REGULAR_FILE = 0o100000;
const UTF8_NAME_FLAG = 0x800;
const ZSTANDARD = 93;

function badZip(name: string, error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  return new Refusal('bad_zip', {
    message: `"${name}" cannot be read as a zip: ${messageOf(error)}. Nothing was changed.`,
    remedy: 'Get a complete, unencrypted copy, or unpack it yourself and use the folder.',
  });
}

function refuseIfTooLarge(name: string, zip: ZipFile, unpackedBytes: number): void {
  if (zip.entryCount <= LIMITS.archiveMembers && unpackedBytes <= allowedExpansion(zip.fileSize))
    return;
  throw new Refusal('archive_too_large', {
    message: `"${name}" has over ${LIMITS.archiveMembers} members or expands over ${LIMITS.expansionRatio} times. Nothing was changed.`,
    remedy: 'If you trust it, unpack it yourself and use the folder.',
  });
}

function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: Entry): string {
  // Many tools write UTF-8 names and do not set the flag that says so.
  const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? UTF8_NAME_FLAG : 0);
  return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
}

function reasonToSkip(entry: Entry, path: string, seen: ReadonlySet<string>): string | undefined {
  const type = (entry.externalFileAttributes >>> 16) & FILE_TYPE_BITS;
  if (type !== 0 && type !== REGULAR_FILE) return 'it is a link or a special file';
  if (yauzl.validateFileName(path) !== null) return 'its path leads outside the archive';
  if (path.startsWith('__MACOSX/')) return 'it holds only macOS file attributes';
  return seen.has(path) ? 'the archive already has a member with this path' : undefined;
}

async function openMember(zip: ZipFile, entry: Entry): Promise<AsyncIterable<Buffer>> {
  if (entry.compressionMethod !== ZSTANDARD) return zip.openReadStreamPromise(entry);
  const packed = await zip.openReadStreamPromise(entry, { decodeFileData: false });
  return packed.compose(createZstdDecompress());
}

async function* piecesOfMember(name: string, zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  try {
    let [checksum, size] = [0, 0];
    for await (const piece of await openMember(zip, entry)) {
      size += piece.length;
      if (size > entry.uncompressedSize)
        throw new Error(`"${nameOf(entry)}" is larger than it declares`);
      checksum = crc32(piece, checksum);
      yield piece;
    }
    if (checksum !== entry.crc32) throw new Error(`the checksum of "${nameOf(entry)}" is wrong`);
  } catch (error) {
    throw badZip(name, error);
  }
}

/** The members of a zip on disk or in memory. Sizes and checksums are held to what it declares. */
export async function filesInZip(
  name: string,
  zipped: string | Buffer,
  { keepsRepeats = false } = {},
): Promise<FileSet> {
  const options = { lazyEntries: true, autoClose: false, decodeStrings: false };
  const files: FoundFile[] = [];
  const skipped: SkippedFile[] = [];
  const seen = new Set<string>();
  let opened: ZipFile | undefined;
  try {
    const zip = (opened = await (typeof zipped === 'string'
      ? yauzl.openPromise(zipped, options)
      : yauzl.fromBufferPromise(zipped, options)));
    let unpackedBytes = 0;
    for await (const entry of zip.eachEntry()) {
      refuseIfTooLarge(name, zip, (unpackedBytes += entry.uncompressedSize));
      const path = nameOf(entry).replace(/^(\.\/)+/, '');
      if (path !== '' && !path.endsWith('/')) {
        const reason = reasonToSkip(entry, path, seen);
        if (reason) skipped.push({ path, reason });
        else
          files.push({
            path,
            size: entry.uncompressedSize,
            pieces: () => piecesOfMember(name, zip, entry),
          });
        if (!keepsRepeats) seen.add(path);
      }
    }
    return { files, skipped, close: () => zip.close() };
  } catch (error) {
    opened?.close();
    throw badZip(name, error);
  }
}
