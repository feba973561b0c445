import type { Span } from '../../model/record.ts';
import type { Source } from '../format.ts';
import { pastSpace, scanValue, type Scanned } from './json-scan.ts';
import { bomLength } from './lines.ts';

const WINDOW_BYTES = 256 * 1024;

export interface Token extends Pick<Scanned, 'depth' | 'isCut'> {
  readonly bytes: Buffer;
  /** The bytes as latin1. */
  readonly view: string;
  readonly span: Span;
  readonly line: number;
  /** It runs past the limit. Only its opening is given, and nothing after it. */
  readonly isTooLarge: boolean;
}

/**
 * The top-level values of a file of any size. A top-level list is opened: its brackets, its commas
 * and its items are each a token.
 */
export function* tokensOf(source: Source, limit: number): Generator<Token> {
  let line = 1;
  let size = WINDOW_BYTES;
  let isInList = false;
  for (let base = bomLength(source); base < source.size;) {
    const window = source.read(base, base + size);
    const view = window.toString('latin1');
    const isLast = base + window.length === source.size;
    let at = 0;
    let nextBreak = view.indexOf('\n');
    for (;;) {
      at = pastSpace(view, at);
      for (; nextBreak >= 0 && nextBreak < at; nextBreak = view.indexOf('\n', nextBreak + 1))
        line++;
      if (at >= view.length) break;
      const isBracket: boolean = view[at] === (isInList ? ']' : '[');
      const { end, depth, isCut } = isBracket
        ? { end: at + 1, depth: 0, isCut: false }
        : scanValue(view, at);
      const isTooLarge = end - at > limit;
      if (isCut && !isLast && !isTooLarge) break;
      const span = { start: base + at, end: base + end };
      const bytes = window.subarray(at, end);
      yield { bytes, view: view.slice(at, end), span, line, depth, isCut, isTooLarge };
      if (isTooLarge) return;
      if (isBracket) isInList = !isInList;
      at = end;
    }
    // A long value outside any list is most often the whole file, so smaller steps would be waste.
    const isWholeFile = !isInList && size > WINDOW_BYTES && source.size - base <= limit;
    size = at === 0 ? Math.min(isWholeFile ? Infinity : size * 4, limit + 1) : WINDOW_BYTES;
    base += at;
  }
}
