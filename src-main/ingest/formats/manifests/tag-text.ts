import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

const LEGACY_ENCODINGS = ['windows-1252', 'gbk'];

function utf16Of(bytes: Buffer): string | undefined {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || second === 0) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || first === 0 ? 'utf-16be' : undefined;
}

/** What a manifest's bytes may say: one text, or one for each legacy encoding if nothing tells. */
export function textsOf(bytes: Buffer, declared?: string): string[] {
  const evident = utf16Of(bytes) ?? (isUtf8(bytes) ? 'utf-8' : declared);
  return (evident ? [evident] : LEGACY_ENCODINGS).map((encoding) => iconv.decode(bytes, encoding));
}
