import type { Format, Source } from '../../format.ts';
import { linesOf } from '../../text/lines.ts';
import { isMostlyText } from '../../text/binary.ts';
import { opensWithObjectLines } from './json-file.ts';
import { objectRows, readObjects, type Piece } from './json-rows.ts';

export const JSONL_NAME = /\.(?:jsonl|ndjson|jsonlines|ldjson)(?:\.gz|\.zst)?$/i;

/** Files that were joined leave byte-order marks before lines, and arrays commas after them. */
function* objectLinesOf(source: Source): Generator<Piece> {
  for (const piece of linesOf(source)) {
    const { text, span, line } = piece;
    const [mark, comma] = [Number(text.startsWith('\uFEFF')), Number(text.endsWith('},'))];
    if (mark + comma === 0) yield piece;
    else
      yield {
        line,
        text: text.slice(mark, text.length - comma),
        span: { start: span.start + 3 * mark, end: span.end - comma },
      };
  }
}

export const jsonLinesFormat: Format = {
  id: 'jsonl',
  label: 'JSON Lines',
  recognises: (source) =>
    isMostlyText(source) && (JSONL_NAME.test(source.path) || opensWithObjectLines(source)),
  read: (source, { settings }) => readObjects(source, () => objectLinesOf(source), settings),
  rows: objectRows,
};
