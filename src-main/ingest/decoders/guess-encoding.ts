import iconv from 'iconv-lite';
import type { Bytes } from '../../model/bytes.ts';
import { isControl, isMostlyText } from '../text/binary.ts';

const OPENING_BYTES = 8192;
const WIDE = ['utf-16-le', 'utf-16-be', 'utf-32-le', 'utf-32-be'];
const COMMON = ['windows-1252', 'gb18030'];
/** A few words are too little to tell these from the common ones. */
const RARER = ['windows-1250', 'windows-1251', 'cp932', 'cp949', 'big5hkscs'];
const ENOUGH_FOR_RARER = 200;

/** A table's ids and times would drown its few accented words, so the library is shown only those. */
function foreignWordsIn(piece: Buffer): Buffer {
  const words = new Set(piece.toString('latin1').match(/[A-Za-z]{0,30}[\x80-\xff][\x40-\xff]*/g));
  return Buffer.from(`${[...words].join(' ')} `, 'latin1');
}

/** UTF-8 that was cut or patched is still UTF-8, which the library does not allow for. */
function isMostlyUtf8(words: Buffer): boolean {
  const sound = Buffer.byteLength(words.toString().replace(/[\0-\x7f\uFFFD]/g, ''));
  return 2 * sound > words.filter((byte) => byte >= 0x80).length;
}

async function likeliest(sample: Buffer, among: string[]): Promise<string | undefined> {
  const { detect } = await import('jschardet'); // Few imports need its models.
  return detect(sample, { detectEncodings: among }).encoding?.toLowerCase();
}

/** The library takes some pictures for UTF-16, and so its answer holds only if it gives text. */
async function wideEncodingOf(opening: Buffer): Promise<string | undefined> {
  const name = (await likeliest(opening, [...WIDE, ...COMMON]))?.replace(/-(?=.e$)/, '');
  const isText =
    name?.startsWith('utf-') && !Buffer.from(iconv.decode(opening, name)).some(isControl);
  return isText ? name : undefined;
}

/**
 * For a file with no byte-order mark, and with NULs or bytes that UTF-8 does not allow. `invalid`
 * is the first piece that has such bytes. Null for a file that is no text.
 */
export async function guessEncoding(
  bytes: Bytes,
  invalid: Buffer | undefined,
): Promise<string | null> {
  const opening = bytes.read(0, OPENING_BYTES);
  const nuls = opening.filter((byte) => byte === 0).length;
  const wide = nuls > Math.max(1, opening.length / 8) ? await wideEncodingOf(opening) : undefined;
  if (wide) return wide;
  if (!isMostlyText(bytes) || opening.subarray(0, 5).includes('%PDF-')) return null;
  const words = invalid && foreignWordsIn(invalid);
  if (!words || isMostlyUtf8(words)) return 'utf-8';
  if (nuls > 0) return null;
  return (
    (await likeliest(words, words.length < ENOUGH_FOR_RARER ? COMMON : [...COMMON, ...RARER])) ??
    null
  );
}
