import { isAscii } from 'node:buffer';
import type { Source } from '../../format.ts';
import { LIMITS } from '../../limits.ts';
import { recordTooLarge } from '../../text/lines.ts';

export interface Dialect {
  readonly delimiter: string;
  /** Cells are set off with spaces, which are no part of them. */
  readonly padded: boolean;
}

const [LF, CR, SPACE, QUOTE] = [0x0a, 0x0d, 0x20, 0x22];
/** Small enough for its text to be collected young. Reading further ahead spares the store. */
const WINDOW_BYTES = 32 * 1024;
const READ_AHEAD_BYTES = 1024 * 1024;
/** V8 makes a longer slice a view, which keeps the whole window alive. */
const LONGEST_COPIED_SLICE = 12;
const [NOT_CLOSED, NOT_QUOTED] = [-1, -2];

/**
 * Finds the cells of a row without making strings of them. A quote that does not pair up is read
 * as a character, so that it costs no other row and a row reads the same alone as in its file.
 */
export class RowScanner {
  count = 0;
  hasStrayQuote = false;
  /** A quote was still open where the text ended. More text might close it. */
  ranOut = false;
  readonly #bytes: Buffer;
  /** In a latin1 view one character is one byte. */
  readonly #text: string;
  readonly #isAscii: boolean;
  readonly #delimiter: number;
  readonly #padded: boolean;
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];
  readonly #quoted: boolean[] = [];

  constructor(bytes: Buffer, { delimiter, padded }: Dialect) {
    this.#bytes = bytes;
    this.#text = bytes.toString('latin1');
    this.#isAscii = isAscii(bytes);
    this.#delimiter = delimiter.charCodeAt(0);
    this.#padded = padded;
  }

  /** Scans the row that begins at `start`, and returns where it ends. */
  scan(start: number, limit: number): number {
    const bytes = this.#bytes;
    const delimiter = this.#delimiter;
    this.hasStrayQuote = this.ranOut = false;
    for (let at = start, count = 0; ; at++) {
      const open = this.#pastSpaces(at, limit);
      const close =
        open < limit && bytes[open] === QUOTE ? this.#closingQuote(open, limit) : NOT_QUOTED;
      this.#quoted[count] = close >= 0;
      this.#starts[count] = close >= 0 ? open + 1 : at;
      if (close >= 0) at = this.#pastSpaces(close + 1, limit);
      for (; at < limit; at++) {
        const byte = bytes[at];
        if (byte === delimiter || byte === LF || byte === CR) break;
      }
      this.#ends[count++] = close >= 0 ? close : at;
      if (at >= limit || bytes[at] !== delimiter) {
        this.count = count;
        return at;
      }
    }
  }

  /** Empty beyond the row's last cell. */
  cell(index: number): string {
    if (index < 0 || index >= this.count) return '';
    const start = this.#starts[index] ?? 0;
    const end = this.#ends[index] ?? 0;
    return this.#unescaped(
      index,
      this.#isAscii ? this.#text.slice(start, end) : this.#decoded(start, end),
    );
  }

  /** The same as `cell`, for a value that will outlive the text. */
  keptCell(index: number): string {
    if (index < 0 || index >= this.count) return '';
    return this.#unescaped(index, this.#decoded(this.#starts[index] ?? 0, this.#ends[index] ?? 0));
  }

  cells(): string[] {
    const cells: string[] = [];
    for (let index = 0; index < this.count; index++) cells.push(this.keptCell(index));
    return cells;
  }

  /** Where the next `character` is, or else the end of the text. */
  next(character: string, from: number): number {
    const at = this.#text.indexOf(character, from);
    return at < 0 ? this.#text.length : at;
  }

  #decoded(start: number, end: number): string {
    let isPlain = end - start <= LONGEST_COPIED_SLICE;
    for (let at = start; isPlain && at < end; at++) isPlain = (this.#bytes[at] ?? 0) < 0x80;
    return isPlain ? this.#text.slice(start, end) : this.#bytes.toString('utf8', start, end);
  }

  #unescaped(index: number, cell: string): string {
    if (this.#quoted[index]) return cell.includes('""') ? cell.replaceAll('""', '"') : cell;
    return this.#padded ? cell.trim() : cell;
  }

  #pastSpaces(from: number, limit: number): number {
    let at = from;
    while (at < limit && this.#bytes[at] === SPACE && this.#delimiter !== SPACE) at++;
    return at;
  }

  #endsCell(quote: number, limit: number): boolean {
    const at = this.#pastSpaces(quote + 1, limit);
    const byte = this.#bytes[at];
    return at >= limit || byte === this.#delimiter || byte === LF || byte === CR;
  }

  #closingQuote(open: number, limit: number): number {
    let at = this.#text.indexOf('"', open + 1);
    while (at >= 0 && at + 1 < limit && this.#bytes[at + 1] === QUOTE)
      at = this.#text.indexOf('"', at + 2);
    if (at < 0 || at >= limit) this.ranOut = true;
    else if (this.#endsCell(at, limit)) return at;
    this.hasStrayQuote = true;
    return this.#looseClosingQuote(open, limit);
  }

  /** For `"a "b" c"`: the first quote on the line that ends a cell, unless another cell opens. */
  #looseClosingQuote(open: number, limit: number): number {
    for (let at = open + 1; at < limit; at++) {
      const byte = this.#bytes[at];
      if (byte === LF || byte === CR) break;
      if (byte === this.#delimiter && this.#bytes[this.#pastSpaces(at + 1, limit)] === QUOTE) break;
      if (byte === QUOTE && this.#endsCell(at, limit)) return at;
    }
    return NOT_CLOSED;
  }
}

/** Walks the rows of a table of any size. LF, CRLF and CR all end a line. */
export class CsvCursor {
  /** The current row: its cells, its span and the line on which it starts. */
  row: RowScanner;
  start = 0;
  end = 0;
  line = 0;
  readonly #source: Source;
  readonly #dialect: Dialect;
  readonly #width: number | undefined;
  #window: Buffer = Buffer.alloc(0);
  /** The window, and what has been read beyond it. */
  #ahead: Buffer = this.#window;
  #base: number;
  #at = 0;
  #nextLine: number;
  #nextLf = -1;
  #nextCr = -1;

  /** `width` is the number of cells that a row should have, where that is known. */
  constructor(
    source: Source,
    dialect: Dialect,
    from: { start: number; line: number },
    width?: number,
  ) {
    this.#source = source;
    this.#dialect = dialect;
    this.#width = width;
    this.#base = from.start;
    this.#nextLine = from.line;
    this.row = new RowScanner(this.#window, dialect);
  }

  /** Moves to the next row, which may be a blank line. False at the end. */
  advance(): boolean {
    if (this.#base + this.#at >= this.#source.size) return false;
    let end = this.#scanWholeRow();
    const start = this.#at;
    const firstBreak = this.#firstBreak(start);
    if (firstBreak < end && this.#width !== undefined && this.row.count !== this.#width) {
      // Two stray quotes can pair up across rows. The first line alone then fits better.
      this.row.scan(start, firstBreak);
      end = this.row.count === this.#width ? firstBreak : this.row.scan(start, end);
    }
    this.start = this.#base + start;
    this.end = this.#base + end;
    this.line = this.#nextLine++;
    for (let at = firstBreak; at < end; at = this.#firstBreak(this.#pastBreak(at)))
      this.#nextLine++;
    this.#at = this.#pastBreak(end);
    return true;
  }

  #scanWholeRow(): number {
    for (;;) {
      const { length } = this.#window;
      const end = this.row.scan(this.#at, length);
      const held = length - this.#at;
      if (end - this.#at > LIMITS.recordBytes) throw recordTooLarge(this.#source, this.#nextLine);
      const isOpen = this.row.ranOut && held <= LIMITS.recordBytes;
      const isCut = isOpen || end + 2 >= length;
      if (!isCut || this.#base + length >= this.#source.size) return end;
      this.#load(Math.max(WINDOW_BYTES, Math.min(held * 4, LIMITS.recordBytes + WINDOW_BYTES)));
    }
  }

  #load(bytes: number): void {
    this.#base += this.#at;
    this.#ahead = this.#ahead.subarray(this.#at);
    if (this.#ahead.length < Math.min(bytes, this.#source.size - this.#base))
      this.#ahead = this.#source.read(this.#base, this.#base + Math.max(bytes, READ_AHEAD_BYTES));
    this.#window = this.#ahead.subarray(0, bytes);
    this.row = new RowScanner(this.#window, this.#dialect);
    this.#at = 0;
    this.#nextLf = this.#nextCr = -1;
  }

  #firstBreak(from: number): number {
    if (this.#nextLf < from) this.#nextLf = this.row.next('\n', from);
    if (this.#nextCr < from) this.#nextCr = this.row.next('\r', from);
    return Math.min(this.#nextLf, this.#nextCr);
  }

  /** CR CR LF is one line end: it is what CRLF becomes when Windows translates it again. */
  #pastBreak(at: number): number {
    const window = this.#window;
    if (window[at] !== CR) return at + 1;
    if (window[at + 1] === LF) return at + 2;
    return window[at + 1] === CR && window[at + 2] === LF ? at + 3 : at + 1;
  }
}
