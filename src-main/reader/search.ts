import { unicodeEscape } from '../ingest/text/json.ts';
import type { RecordContent } from '../model/record.ts';
import { blockwise, type ColumnReader, type Contents } from './contents.ts';
import type { IndexedBlock, RecordIndex } from './record-index.ts';

/** A longer needle is found by its opening, and confirmed on the record. */
const PATTERN_CHARACTERS = 64;

function literalBytes(text: string): string {
  return [...Buffer.from(text)].map((byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('');
}

/** The ways in which CSV and JSON may write a character that is no letter or digit of ASCII. */
function escapedForms(character: string): string[] {
  if (/[a-z0-9]/i.test(character)) return [];
  const json = character === '/' ? '\\/' : JSON.stringify(character).slice(1, -1);
  return [unicodeEscape(character), literalBytes(json), ...(character === '"' ? ['""'] : [])];
}

/** Matches the needle in any letter case, in a latin1 view of UTF-8 bytes. */
function bytePattern(characters: readonly string[], withEscapes: boolean): RegExp {
  const parts = characters.map((character) => {
    const folded = character.toLowerCase();
    const cases = [...new Set([character, folded, character.toUpperCase()])].filter(
      (form) => form.toLowerCase() === folded,
    );
    if (/[a-z0-9]/i.test(character)) return `[${cases.join('')}]`;
    const forms = cases.flatMap((form) => [
      literalBytes(form),
      ...(withEscapes ? escapedForms(form) : []),
    ]);
    return `(?:${[...new Set(forms)].join('|')})`;
  });
  return new RegExp(parts.join(''), 'g');
}

function mentions(values: Readonly<Record<string, string | undefined>>, folded: string): boolean {
  return Object.values(values).some((value) => value?.toLowerCase().includes(folded));
}

/** Says for each row, with 1 or 0, whether one of its fields holds the needle in any letter case. */
export function searchFor(
  needle: string,
  index: RecordIndex,
  contents: Contents,
): ColumnReader<number> {
  const folded = needle.toLowerCase();
  const characters = [...needle];
  const opening = characters.slice(0, PATTERN_CHARACTERS);
  const [plain, escaped] = [bytePattern(opening, false), bytePattern(opening, true)];
  const holds = ({ fields, trace }: RecordContent): boolean =>
    mentions(fields, folded) || mentions(trace, folded);

  function searchBlock(block: IndexedBlock): Uint8Array {
    const rows = contents.rowReaderOf(block.reading);
    if (!rows) return Uint8Array.from(contents.keptIn(block), (content) => Number(holds(content)));
    const { start, length } = index.columns;
    const base = start[block.firstRow] ?? 0;
    const bytes = block.reading.text.read(base, index.spanOf(block.firstRow + block.count - 1).end);
    const text = bytes.toString('latin1');
    const isCertain = characters.length === opening.length && rows.storesVerbatim?.(needle);
    const pattern = isCertain ? plain : escaped;
    const hits = new Uint8Array(block.count);
    let hit = -1;
    for (let at = 0; at < block.count; at++) {
      const from = (start[block.firstRow + at] ?? 0) - base;
      const to = from + (length[block.firstRow + at] ?? 0);
      if (hit < from) {
        pattern.lastIndex = from;
        hit = pattern.exec(text)?.index ?? Infinity;
      }
      if (hit < to && (isCertain || holds(rows.content(bytes.subarray(from, to))))) hits[at] = 1;
    }
    return hits;
  }

  return blockwise(index, searchBlock);
}
