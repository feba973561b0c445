import type { ImportSettings } from '../../../model/import-settings.ts';
import type { Fields, Span } from '../../../model/record.ts';
import type { ReadProblem, Source } from '../../format.ts';
import { CsvCursor, type RowScanner } from './csv-cursor.ts';
import type { KnownName } from './csv-header.ts';
import { noteHeader, noteRow } from './csv-notes.ts';
import { shapeOf, widthOf, type Shape } from './csv-shape.ts';
import { Notes } from './notes.ts';

export interface CsvRow {
  readonly type: 'row';
  readonly cells: readonly string[];
  readonly fields: Fields;
  readonly span: Span;
  readonly line: number;
}

const DOS_END_OF_FILE = '\x1a';
const TABLE_NAME = /\.(?:csv|tsv|tab|psv)(?:\.gz|\.zst)?$/i;

/** By its name, or as a sheet of a workbook. */
export function isNamedAsTable({ path, part }: Source): boolean {
  return TABLE_NAME.test(path) || (part !== '' && /\.xls[xm]?(?:\.gz|\.zst)?$/i.test(path));
}

const nameAt = (index: number): string => `column_${index + 1}`;

function distinct(headings: readonly string[]): string[] {
  const taken = new Set(headings);
  const copies = new Map<string, number>();
  return headings.map((heading) => {
    let copy = (copies.get(heading) ?? 0) + 1;
    while (copy > 1 && taken.has(`${heading}_${copy}`)) copy++;
    copies.set(heading, copy);
    return copy === 1 || heading === '' ? heading : `${heading}_${copy}`;
  });
}

/** A cell under no name is kept as `column_7`, unless it is empty. */
export function fieldsOfCells(names: readonly string[], cells: readonly string[]): Fields {
  const named = new Map<string, string>();
  names.forEach((name, index) => name && named.set(name, cells[index] ?? ''));
  cells.forEach((cell, index) => {
    if (names[index] || cell === '') return;
    let name = nameAt(index);
    while (named.has(name)) name += '_';
    named.set(name, cell);
  });
  return Object.fromEntries(named);
}

/** A delimited table as people save it: any usual delimiter, title rows, ragged rows and all. */
export class CsvTable {
  readonly shape: Shape;
  /** Trimmed and distinct. A column with an empty heading has an empty name. */
  readonly names: readonly string[];
  readonly #source: Source;
  readonly #settings: ImportSettings;
  readonly #headings: readonly string[];
  /** For telling a header from data further down. Empty where that cannot be told. */
  readonly #lowered: ReadonlySet<string>;
  readonly #headingLengths: ReadonlySet<number>;

  /** `isKnown` helps to find the header below title rows. It defaults to the trace fields. */
  constructor(source: Source, settings: ImportSettings = {}, isKnown?: KnownName) {
    this.#source = source;
    this.#settings = settings;
    this.shape = shapeOf(source, settings, isKnown);
    const header = this.#cursor();
    this.#headings =
      this.shape.header && header.advance()
        ? header.row.cells().map((cell) => cell.trim())
        : Array.from({ length: widthOf(this.shape) }, (_, index) => nameAt(index));
    this.names = distinct(this.#headings);
    const telling = this.shape.header && this.#headings.length > 1 ? this.#headings : [];
    this.#lowered = new Set(telling.map((name) => name.toLowerCase()));
    this.#headingLengths = new Set(telling.map((name) => name.length));
  }

  /** Every row of data, and then the problems that were met. */
  *rows(): Generator<CsvRow | ReadProblem> {
    const notes = new Notes();
    for (const cursor = this.open(notes); this.advance(cursor, notes);) {
      const { start, end, line } = cursor;
      const cells = cursor.row.cells();
      yield {
        type: 'row',
        cells,
        fields: fieldsOfCells(this.names, cells),
        span: { start, end },
        line,
      };
    }
    yield* notes.all();
  }

  /** A cursor just before the first row of data. Move it with `advance`. */
  open(notes: Notes): CsvCursor {
    noteHeader(notes, this.shape, this.#headings, this.names, this.#settings);
    const cursor = this.#cursor(this.names.length);
    if (this.shape.header) cursor.advance();
    return cursor;
  }

  /** Moves to the next row of data, noting what it passes over and what is odd about the row. */
  advance(cursor: CsvCursor, notes: Notes): boolean {
    while (cursor.advance()) {
      const { row, line } = cursor;
      const first = row.cell(0).trim();
      if (first === DOS_END_OF_FILE && row.count === 1) continue;
      const isBlank = first === '' && row.cells().every((cell) => cell.trim() === '');
      if (isBlank && row.count === 1) continue;
      const passedOver = isBlank ? 'empty_row' : this.#headerIn(row, first);
      if (passedOver) noteRow(notes, passedOver, line);
      else {
        if (row.hasStrayQuote) noteRow(notes, 'stray_quote', line);
        if (row.count !== this.names.length) this.#noteWidth(notes, row, line);
        return true;
      }
    }
    return false;
  }

  #cursor(width?: number): CsvCursor {
    return new CsvCursor(this.#source, this.shape, this.shape.top, width);
  }

  /** Exports that were joined bring their headers along. */
  #headerIn(row: RowScanner, first: string): 'repeated_header' | 'reordered_header' | undefined {
    if (!this.#headingLengths.has(first.length) || !this.#lowered.has(first.toLowerCase()))
      return undefined;
    const cells = row.cells().map((cell) => cell.trim().toLowerCase());
    if (this.#headings.every((name, index) => (cells[index] ?? '') === name.toLowerCase()))
      return 'repeated_header';
    return [...this.#lowered].every((name) => cells.includes(name))
      ? 'reordered_header'
      : undefined;
  }

  #noteWidth(notes: Notes, row: RowScanner, line: number): void {
    const { names } = this;
    const isLong = row.count > names.length;
    const beyond = isLong ? row.cells().slice(names.length) : names.slice(row.count);
    if (beyond.every((text) => text.trim() === '')) return;
    notes.each('ragged_row', () => ({
      line,
      message: `The row has ${row.count} ${row.count === 1 ? 'cell' : 'cells'} where the table has ${names.length} columns. It is kept, with ${isLong ? 'the extra cells under numbered names' : 'the missing cells empty'}.`,
      remedy:
        'Check that its values are under the right columns: a delimiter may be missing or unquoted, or the file cut off.',
    }));
  }
}
