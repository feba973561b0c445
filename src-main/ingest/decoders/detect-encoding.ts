import { isAscii, isUtf8 } from 'node:buffer';
import type { Bytes } from '../../model/bytes.ts';
import { isControl, isMostlyText } from '../text/binary.ts';

export interface Encoding {
  readonly name: string;
  /** `marked` by a byte-order mark, `valid` as UTF-8, or else only likely. */
  readonly basis: 'marked' | 'valid' | 'guessed';
  /** Where the first byte is that UTF-8 does not allow, in a file that is otherwise UTF-8. */
  readonly firstBadByte?: number;
}

const OPENING_BYTES = 8192;
const PIECE_BYTES = 1024 * 1024;
const MARKS = Object.entries({
  'utf-32le': 'fffe0000',
  'utf-32be': '0000feff',
  'utf-16le': 'fffe',
  'utf-16be': 'feff',
  'utf-8': 'efbbbf',
});

/** These two work on a latin1 view, in which one character is one byte. */
const UTF8_SEQUENCE =
  /[\xC2-\xDF][\x80-\xBF]|[\xE0-\xEF][\x80-\xBF]{2}|[\xF0-\xF4][\x80-\xBF]{3}|[\x80-\xFF]/g;
const GBK_SEQUENCE = /[\x81-\xFE][\x40-\x7E\x80-\xFE]|[\x81-\xFE]\d[\x81-\xFE]\d|[\x80-\xFF]/g;

/** Latin letters in UTF-16 have a zero in every second byte. */
function unmarkedUtf16(opening: Buffer): string | undefined {
  const units = Math.floor(opening.length / 2);
  for (const [name, high] of [
    ['utf-16le', 1],
    ['utf-16be', 0],
  ] as const) {
    const narrow = Array.from({ length: units }, (_, at) => 2 * at)
      .filter((at) => opening[at + high] === 0)
      .map((at) => opening[at + 1 - high] ?? 0);
    if (narrow.length > Math.max(1, units / 4) && !narrow.some(isControl)) return name;
  }
  return undefined;
}

/** Pieces that end between characters, if the text is UTF-8. */
function* wholePieces(bytes: Bytes): Generator<{ start: number; piece: Buffer }> {
  for (let start = 0; start < bytes.size;) {
    const read = bytes.read(start, start + PIECE_BYTES + 3);
    let end = Math.min(PIECE_BYTES, read.length);
    while (((read[end] ?? 0) & 0xc0) === 0x80) end++;
    yield { start, piece: read.subarray(0, end) };
    start += end;
  }
}

/** Chinese comes in runs of high bytes. An accented letter sits inside a word of plain ones. */
function looksLikeGbk(view: string): boolean {
  let [likely, unlikely] = [0, 0];
  for (const { 0: sequence, index } of view.matchAll(GBK_SEQUENCE)) {
    const isInWord = /[a-z]/i.test(view[index - 1] ?? '') && /[a-z]/i.test(view[index + 2] ?? '');
    if (sequence.length === 1) unlikely += index === view.length - 1 ? 1 : 20;
    else if (/^[\xA1-\xF7][\xA1-\xFE]$/.test(sequence) && !isInWord) likely++;
    else unlikely++;
  }
  return likely > unlikely * 2;
}

function encodingOfText(bytes: Bytes, isMarked: boolean): Encoding {
  const basis = isMarked ? 'marked' : 'valid';
  let hasValidPiece = false;
  for (const { start, piece } of wholePieces(bytes)) {
    if (isUtf8(piece)) {
      hasValidPiece ||= !isAscii(piece);
      continue;
    }
    const view = piece.toString('latin1');
    let [balance, first] = [0, Infinity];
    for (const { 0: sequence, index } of view.matchAll(UTF8_SEQUENCE)) {
      balance += sequence.length > 1 ? 1 : -1;
      if (sequence.length === 1) first = Math.min(first, index);
    }
    const isGbk = !isMarked && !hasValidPiece && balance <= 0 && looksLikeGbk(view);
    if (isGbk) return { name: 'gbk', basis: 'guessed' };
    if (!isMarked && !hasValidPiece && balance < 0)
      return { name: 'windows-1252', basis: 'guessed' };
    return { name: 'utf-8', basis, firstBadByte: start + (first < Infinity ? first : 0) };
  }
  return { name: 'utf-8', basis };
}

/** Undefined for a file that is no text. All of it is looked at: the first accent may come late. */
export function detectEncoding(bytes: Bytes): Encoding | undefined {
  const opening = bytes.read(0, OPENING_BYTES);
  const [marked] = MARKS.find(([, mark]) => opening.toString('hex', 0, 4).startsWith(mark)) ?? [];
  if (marked && marked !== 'utf-8') return { name: marked, basis: 'marked' };
  const wide = opening.includes(0) ? unmarkedUtf16(opening) : undefined;
  if (wide) return { name: wide, basis: 'guessed' };
  if (!isMostlyText(bytes) || opening.subarray(0, 5).includes('%PDF-')) return undefined;
  const encoding = encodingOfText(bytes, marked !== undefined);
  // A NUL among bytes that are no UTF-8 is more likely a binary file than an odd export.
  return encoding.basis === 'guessed' && opening.includes(0) ? undefined : encoding;
}

export function isPlainAscii(bytes: Bytes): boolean {
  for (const { piece } of wholePieces(bytes)) if (!isAscii(piece)) return false;
  return true;
}
