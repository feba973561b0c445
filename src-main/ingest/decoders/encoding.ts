import { isAscii, isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { glimpsesOf, piecesOf, type Bytes } from '../../model/bytes.ts';
import { problem, type Decoder, type ReadProblem } from '../format.ts';
import { isMostlyText } from '../text/binary.ts';
import { guessEncoding } from './guess-encoding.ts';

export const ENCODING_DECODER = 'encoding';

const REMEDY =
  'If its text looks wrong, state the encoding with --encoding, such as utf-8, windows-1252, gbk or shift_jis.';
const MARKS = Object.entries({
  'utf-32le': 'fffe0000',
  'utf-32be': '0000feff',
  'utf-16le': 'fffe',
  'utf-16be': 'feff',
  'utf-8': 'efbbbf',
});

const isUtf8Name = (name: string): boolean => /^utf[-_]?8$/i.test(name);
const isWideName = (name: string): boolean => /^(?:utf[-_]?(?:16|32)|ucs)/i.test(name);
const opensWithNuls = (bytes: Bytes): boolean => bytes.read(0, 8192).includes(0);

/** The encoding that a byte-order mark names. */
export function markedEncoding(opening: Buffer): string | undefined {
  return MARKS.find(([, mark]) => opening.toString('hex', 0, 4).startsWith(mark))?.[0];
}

interface Piece {
  readonly start: number;
  readonly bytes: Buffer;
}

/** All of a file is looked at, since its first accent may come late. Pieces end between characters. */
function firstPieceNot(holds: (bytes: Buffer) => boolean, source: Bytes): Piece | undefined {
  let [start, cut] = [0, Buffer.alloc(0)];
  for (const piece of glimpsesOf(source)) {
    const bytes = cut.length > 0 ? Buffer.concat([cut, piece]) : piece;
    const isLast = start + bytes.length === source.size;
    // The last character may go on in the next piece.
    const opensLast = bytes.subarray(-4).findLastIndex((byte) => (byte & 0xc0) !== 0x80);
    const mayGoOn = !isLast && opensLast >= 0 && (bytes.at(-1) ?? 0) >= 0x80;
    const end = mayGoOn ? bytes.length - 4 + opensLast : bytes.length;
    if (!holds(bytes.subarray(0, end))) return { start, bytes: bytes.subarray(0, end) };
    cut = Buffer.from(bytes.subarray(end));
    start += end;
  }
  return undefined;
}

function firstInvalidLine(source: Bytes, { start, bytes }: Piece): number {
  let line = 1;
  for (const piece of piecesOf({
    size: start,
    read: (from, to) => source.read(from, Math.min(to, start)),
  }))
    for (let at = piece.indexOf(0x0a); at >= 0; at = piece.indexOf(0x0a, at + 1)) line++;
  const lines = bytes.toString('latin1').split('\n');
  return line + lines.findIndex((text) => !isUtf8(Buffer.from(text, 'latin1')));
}

function badBytes(name: string, line: number | null): ReadProblem {
  return problem({
    code: 'invalid_bytes',
    line,
    message: `Some bytes are not valid in the encoding ${name}, and are shown as �. The file itself is kept unchanged.`,
    remedy: REMEDY,
  });
}

export function* asUtf8(source: Bytes, name: string, onBadBytes?: () => void): Generator<Buffer> {
  const decoder = iconv.getDecoder(name as iconv.Encoding);
  let held = '';
  for (const piece of piecesOf(source)) {
    const text = held + decoder.write(piece);
    if (text.includes('\uFFFD')) onBadBytes?.();
    // Half of a surrogate pair waits for the other.
    held = /[\uD800-\uDBFF]/.test(text.slice(-1)) ? text.slice(-1) : '';
    yield Buffer.from(text.slice(0, text.length - held.length));
  }
  const rest = held + (decoder.end() ?? '');
  if (/[\uFFFD\uD800-\uDBFF]/.test(rest)) onBadBytes?.();
  yield Buffer.from(rest);
}

/** What the user states wins, but for a byte-order mark, and for text that is plainly wide. */
function chosen(stated: string | undefined, own: string | null, isMarked: boolean): string | null {
  if (stated === undefined || isMarked) return own;
  if (isWideName(stated)) return stated;
  return own === null || isWideName(own) ? own : stated;
}

const guessed = (name: string): ReadProblem =>
  problem({
    code: 'encoding_guessed',
    line: null,
    message: `The file is not UTF-8 and does not name its encoding. It was read as ${name}, which is a guess that --encoding overrides.`,
    remedy: REMEDY,
  });

const doubted = (name: string): ReadProblem =>
  problem({
    code: 'encoding_doubted',
    line: null,
    message: `The file was read in the stated encoding, ${name}, but it is valid UTF-8, which is seldom chance.`,
    remedy: 'If its text looks wrong, read it again with --encoding utf-8.',
  });

/** Gives text in any other encoding a UTF-8 copy, which is what formats read. */
export const encodingDecoder: Decoder = {
  id: ENCODING_DECODER,
  // A sheet or a member was written by a decoder, in UTF-8.
  accepts: ({ part }) => part === '',
  async *decode(source, { encoding: stated }, earlierGuess) {
    const marked = markedEncoding(source.read(0, 4));
    const invalid = source.seen?.isUtf8 ? undefined : firstPieceNot(isUtf8, source);
    const isEvident = marked !== undefined || (!invalid && !opensWithNuls(source));
    let guess = isEvident ? undefined : earlierGuess?.();
    if (!isEvident && guess === undefined) guess = await guessEncoding(source, invalid?.bytes);
    const evident = marked ?? (isMostlyText(source) ? 'utf-8' : null);
    const own = guess === undefined ? evident : guess;
    const name = chosen(stated, own, marked !== undefined);
    yield { type: 'encoding', name, guess };
    if (name === null) return;
    if (isUtf8Name(name)) {
      if (invalid)
        yield badBytes('UTF-8', own === 'utf-8' ? firstInvalidLine(source, invalid) : null);
      return;
    }
    if (!isWideName(name) && !firstPieceNot(isAscii, source)) return;
    let hasBadBytes = false;
    yield { name: '', bytes: asUtf8(source, name, () => (hasBadBytes = true)) };
    if (hasBadBytes) yield badBytes(name, null);
    if (stated === undefined && !marked) yield guessed(name);
    else if (own === 'utf-8' && !invalid) yield doubted(name);
  },
};
