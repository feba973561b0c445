import iconv from 'iconv-lite';
import { piecesOf } from '../../model/bytes.ts';
import type { ImportSettings } from '../../model/import-settings.ts';
import { problem, type Decoder, type ReadProblem, type Source } from '../format.ts';
import { detectEncoding, isPlainAscii, type Encoding } from './detect-encoding.ts';

const REMEDY =
  'If its text looks wrong, state the encoding with --encoding, such as utf-8, windows-1252, gbk or shift_jis.';

const isUtf8Name = (name: string): boolean => /^utf[-_]?8$/i.test(name);
const isWideName = (name: string): boolean => /^(?:utf[-_]?(?:16|32)|ucs)/i.test(name);

/** What the user states holds for all text, unless a byte-order mark says otherwise. */
export function encodingOf(
  source: Source,
  settings: ImportSettings,
): { name: string; detected: Encoding | undefined } | undefined {
  // A sheet or a member was written by a decoder, in UTF-8.
  if (source.part !== '') return undefined;
  const detected = detectEncoding(source);
  const stated = settings.encoding;
  if (stated === undefined || detected?.basis === 'marked')
    return detected && { name: detected.name, detected };
  if (isWideName(stated)) return { name: stated, detected };
  if (!detected) return undefined;
  return { name: isWideName(detected.name) ? detected.name : stated, detected };
}

function lineOfByte(source: Source, offset: number): number {
  let line = 1;
  for (const piece of piecesOf({
    size: offset,
    read: (start, end) => source.read(start, Math.min(end, offset)),
  }))
    for (let at = piece.indexOf(0x0a); at >= 0; at = piece.indexOf(0x0a, at + 1)) line++;
  return line;
}

function badBytes(name: string, line: number | null): ReadProblem {
  return problem({
    code: 'invalid_bytes',
    line,
    message: `Some bytes are not valid in the encoding ${name}, and are shown as �. The file itself is kept unchanged.`,
    remedy: REMEDY,
  });
}

function* asUtf8(source: Source, name: string, onBadBytes: () => void): Generator<Buffer> {
  const decoder = iconv.getDecoder(name as iconv.Encoding);
  let held = '';
  for (const piece of piecesOf(source)) {
    const text = held + decoder.write(piece);
    if (text.includes('\uFFFD')) onBadBytes();
    // Half of a surrogate pair waits for the other.
    held = /[\uD800-\uDBFF]/.test(text.slice(-1)) ? text.slice(-1) : '';
    yield Buffer.from(text.slice(0, text.length - held.length));
  }
  const rest = held + (decoder.end() ?? '');
  if (/[\uFFFD\uD800-\uDBFF]/.test(rest)) onBadBytes();
  yield Buffer.from(rest);
}

/** Gives text in any other encoding a UTF-8 copy, which is what formats read. */
export const encodingDecoder: Decoder = {
  id: 'encoding',
  accepts(source, settings) {
    const { name, detected } = encodingOf(source, settings) ?? {};
    if (name === undefined) return false;
    if (isUtf8Name(name)) return detected?.name !== 'utf-8' || detected.firstBadByte !== undefined;
    return isWideName(name) || !isPlainAscii(source);
  },
  *decode(source, settings) {
    const { name = 'utf-8', detected } = encodingOf(source, settings) ?? {};
    if (isUtf8Name(name)) {
      const at = detected?.firstBadByte;
      yield badBytes('UTF-8', at === undefined ? null : lineOfByte(source, at));
      return;
    }
    const faults = new Set<ReadProblem>();
    const fault = badBytes(name, null);
    yield { name: '', bytes: asUtf8(source, name, () => faults.add(fault)) };
    yield* faults;
    if (settings.encoding === undefined && detected?.basis === 'guessed') {
      yield problem({
        code: 'encoding_guessed',
        line: null,
        message: `The file is not UTF-8 and does not name its encoding. It was read as ${name}, which is a guess that --encoding overrides.`,
        remedy: REMEDY,
      });
    } else if (detected?.basis === 'valid' && detected.firstBadByte === undefined) {
      yield problem({
        code: 'encoding_doubted',
        line: null,
        message: `The file was read in the stated encoding, ${name}, but it is valid UTF-8, which is seldom chance.`,
        remedy: 'If its text looks wrong, read it again with --encoding utf-8.',
      });
    }
  },
};
