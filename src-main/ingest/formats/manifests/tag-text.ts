import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { markedEncoding } from '../../decoders/encoding.ts';

/** Nothing is guessed for a manifest: it is read in each, and the names of the files decide. */
const LEGACY_ENCODINGS = ['windows-1252', 'gbk'];

/** What a manifest's bytes may say. */
export function textsOf(bytes: Buffer, declared?: string): string[] {
  const isWide = bytes.subarray(0, 2).includes(0);
  const evident =
    markedEncoding(bytes) ??
    (isWide ? 'utf-16' : undefined) ??
    (isUtf8(bytes) ? 'utf-8' : declared);
  return (evident ? [evident] : LEGACY_ENCODINGS).map((encoding) => iconv.decode(bytes, encoding));
}
