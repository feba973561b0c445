import type { ImportSettings } from '../../../model/import-settings.ts';
import { looseName, type Fields, type Span } from '../../../model/record.ts';
import type { ReadProblem, Source } from '../../format.ts';
import { CsvCursor, type RowScanner } from './csv-cursor.ts';
import { shapeOf, widthOf, type KnownName, type Shape } from './csv-shape.ts';
import { Notes, quoted } from './notes.ts';

export interface CsvRow {
  readonly type: 'row';
  readonly cells: readonly string[];
  readonly fields: Fields;
  readonly span: Span;
  readonly line: number;
}

const DOS_END_OF_FILE = '\x1a';
const TABLE_NAME = /\.(?:csv|tsv|tab|psv)(?:\.gz)?$/i;

/** By its name, or as a sheet of a workbook. */
export function isNamedAsTable({ path, part }: Source): boolean {
  return TABLE_NAME.test(path) || (part !== '' && /\.xls[xm]?(?:\.gz)?$/i.test(path));
}

const nameAt = (index: number): string => `column_${index + 1}`;

/** A cell under no name is kept as `column_7`, unless it is empty. */
export function fieldsOfCells(names: readonly string[], cells: readonly string[]): Fields {
  const named = new Map(names.flatMap((name, index) => (name ? [[name, cells[index] ?? '']] : [])));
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
    const taken = new Set(this.#headings);
    const copies = new Map<string, number>();
    this.names = this.#headings.map((heading) => {
      let copy = copies.get(heading) ?? 0;
      do copy++;
      while (copy > 1 && taken.has(`${heading}_${copy}`));
      copies.set(heading, copy);
      return copy === 1 || heading === '' ? heading : `${heading}_${copy}`;
    });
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
    this.#noteShape(notes);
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
      if (first === '' && row.cells().every((cell) => cell.trim() === '')) {
        if (row.count > 1) noteEmptyRow(notes, line);
      } else if (this.#repeatsHeader(row, first)) noteRepeatedHeader(notes, line);
      else {
        if (row.hasStrayQuote) noteStrayQuote(notes, line);
        if (row.count !== this.names.length) this.#noteWidth(notes, row, line);
        return true;
      }
    }
    return false;
  }

  #cursor(width?: number): CsvCursor {
    return new CsvCursor(this.#source, this.shape, this.shape.top, width);
  }

  #repeatsHeader(row: RowScanner, first: string): boolean {
    const headings = this.#headings;
    if (first.length !== headings[0]?.length || headings.length < 2 || !this.shape.header)
      return false;
    if (first.toLowerCase() !== headings[0].toLowerCase()) return false;
    return headings.every((name, index) => looseName(row.cell(index)) === looseName(name));
  }

  #noteWidth(notes: Notes, row: RowScanner, line: number): void {
    const { names } = this;
    const beyond =
      row.count > names.length ? row.cells().slice(names.length) : names.slice(row.count);
    if (beyond.every((text) => text.trim() === '')) return;
    notes.each('ragged_row', () => ({
      line,
      message: `The row has ${row.count} ${row.count === 1 ? 'cell' : 'cells'} where the table has ${names.length} columns. It is kept, with ${row.count > names.length ? 'the extra cells under numbered names' : 'the missing cells empty'}.`,
      remedy:
        'Check that its values are under the right columns: a delimiter may be missing or unquoted, or the file cut off.',
    }));
  }

  #noteShape(notes: Notes): void {
    const { titles, header, sample, top } = this.shape;
    for (const { cells, line } of titles) {
      notes.each('title_row', () => ({
        line,
        message: `${quoted(cells.join(' ').trim())} stands above the table, and is read as a title, not as a record.`,
        remedy: 'If it is the header, state its line with --header-line.',
      }));
    }
    if (!header && sample.length > 0 && this.#settings.headerLine === undefined) {
      notes.once('no_header', () => ({
        line: top.line,
        message: `The table has no header: its first row looks like data. The columns are called column_1 to column_${this.names.length}.`,
        remedy:
          'Say what they hold with --map, as in --map id=column_1. If the row is a header, state --header-line.',
      }));
    }
    const { headerLine } = this.#settings;
    if (header && headerLine && header.line !== headerLine) {
      notes.once('no_header_there', () => ({
        line: header.line,
        message: `No row begins on line ${headerLine}, which was stated as the header. This line was taken for it.`,
        remedy: 'State the right line with --header-line, or leave it out.',
      }));
    }
    this.names.forEach((name, index) => {
      const heading = this.#headings[index] ?? '';
      if (name === heading) return;
      notes.each('repeated_column', () => ({
        line: top.line,
        message: `The header has ${quoted(heading)} more than once. Column ${index + 1} is kept as ${quoted(name)}.`,
        remedy:
          'If a field should come from this column and not from the first, state it with --map.',
      }));
    });
  }
}

function noteEmptyRow(notes: Notes, line: number): void {
  notes.once('empty_row', () => ({
    line,
    message: 'The row has only empty cells, and is no record.',
    remedy: 'Nothing needs doing, unless the row should hold something.',
  }));
}

function noteRepeatedHeader(notes: Notes, line: number): void {
  notes.each('repeated_header', () => ({
    line,
    message: 'The row repeats the header, and is no record.',
    remedy: 'Nothing needs doing if several exports were joined into this file.',
  }));
}

function noteStrayQuote(notes: Notes, line: number): void {
  notes.each('stray_quote', () => ({
    line,
    message: 'A quotation mark in the row does not pair up. It is read as an ordinary character.',
    remedy: 'Check the row’s cells. Inside a quoted cell, a quotation mark is written twice.',
  }));
}
