import { bytesInMemory } from '../../../model/bytes.ts';
import type { ImportSettings } from '../../../model/import-settings.ts';
import type { Span } from '../../../model/record.ts';
import type { Source } from '../../format.ts';
import { bomLength } from '../../text/lines.ts';
import { looksLikeTime } from '../../times/time-reader.ts';
import { CsvCursor, type Dialect } from './csv-cursor.ts';
import { spellingOf } from './spellings.ts';

export interface SampledRow {
  readonly cells: readonly string[];
  readonly span: Span;
  readonly line: number;
}

/** How a table is laid out, as far as its opening shows. */
export interface Shape extends Dialect {
  /** Rows above the header, such as a title. */
  readonly titles: readonly SampledRow[];
  readonly header: SampledRow | undefined;
  /** The first rows of data. */
  readonly sample: readonly SampledRow[];
  /** The header, or else the first row of data. */
  readonly top: { readonly start: number; readonly line: number };
}

/** Says whether a cell is a name that a header is expected to hold. */
export type KnownName = (name: string) => boolean;

const DELIMITERS = [',', ';', '\t', '|'];
const SAMPLE_BYTES = 512 * 1024;
const SAMPLE_ROWS = 60;
const NUMBER = /^[+-]?\d[\d,. ]*%?$/;

export const isTraceName: KnownName = (name) => name.length < 64 && spellingOf(name) !== undefined;

const filledIn = ({ cells }: SampledRow): number =>
  cells.filter((cell) => cell.trim() !== '').length;
const isValue = (cell: string): boolean => NUMBER.test(cell.trim()) || looksLikeTime(cell.trim());
const knownIn = ({ cells }: SampledRow, isKnown: KnownName): number =>
  new Set(cells.filter((cell) => isKnown(cell.trim()))).size;

function sampleRows(
  opening: Source,
  delimiter: string,
  from: Shape['top'],
  headerLine = 0,
): SampledRow[] {
  const cursor = new CsvCursor(opening, { delimiter, padded: false }, from);
  const rows: SampledRow[] = [];
  while ((rows.length < SAMPLE_ROWS || cursor.line < headerLine + 2) && cursor.advance()) {
    const row = {
      cells: cursor.row.cells(),
      span: { start: cursor.start, end: cursor.end },
      line: cursor.line,
    };
    if (filledIn(row) > 0) rows.push(row);
  }
  return rows;
}

/** The number of cells that most rows have, and how many rows have it. */
function usualWidth(rows: readonly SampledRow[]): { width: number; rows: number } {
  const counts = new Map<number, number>();
  for (const { cells } of rows)
    if (cells.length > 1) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  const [width = 1, count = 0] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [];
  return { width, rows: count };
}

/** Known names say the most, then rows of one width, then the width itself. */
function merit(rows: readonly SampledRow[], isKnown: KnownName): number {
  const known = Math.max(0, ...rows.slice(0, 20).map((row) => knownIn(row, isKnown)));
  const usual = usualWidth(rows);
  const isOneColumn = rows[0]?.cells.length === 1 && usual.rows * 2 <= rows.length - 1;
  if (known < 2 && isOneColumn) return 0;
  return (
    (known > 1 ? known * 2 : 0) +
    usual.rows / Math.max(1, rows.length) +
    Math.min(usual.width, 50) / 1000
  );
}

function topRowOf(rows: readonly SampledRow[], isKnown: KnownName): number {
  const named = rows.findIndex(
    (row) => knownIn(row, isKnown) > 1 && !row.cells.some(looksLikeTime),
  );
  const candidate = rows[named];
  const isTitleOf = (header: SampledRow, row: SampledRow): boolean =>
    filledIn(row) < filledIn(header) || row.cells[0]?.startsWith('#') === true;
  if (candidate) {
    // A line such as `Owner, run-1, Status, final` may come before the real header.
    const fuller = rows.findIndex(
      (row, at) =>
        at > named &&
        knownIn(row, isKnown) > knownIn(candidate, isKnown) &&
        !row.cells.some(isValue) &&
        isTitleOf(row, candidate),
    );
    if (fuller > 0 && fuller < named + 6) return fuller;
    if (rows.slice(0, named).every((row) => isTitleOf(candidate, row))) return named;
  }
  const { width } = usualWidth(rows);
  const full = rows.findIndex((row) => filledIn(row) > Math.max(1, width / 2));
  const isHeader = rows[full]?.cells.every((cell) => !isValue(cell));
  const isUnderTitles = rows.slice(0, Math.max(0, full)).every((row) => row.cells.length < width);
  return full > 0 && (isHeader || isUnderTitles) ? full : 0;
}

/** A first row is data if it is like the rows below it, and in no column unlike them. */
function isData(top: SampledRow, below: readonly SampledRow[], isKnown: KnownName): boolean {
  const known = knownIn(top, isKnown);
  if (top.cells.some((cell) => looksLikeTime(cell.trim())) && known < 2 && below.length === 0)
    return true;
  let isAlike = false;
  for (const [index, cell] of top.cells.entries()) {
    const column = below
      .map((row) => row.cells[index]?.trim() ?? '')
      .filter((value) => value !== '');
    if (cell.trim() === '') continue;
    if (isValue(cell)) isAlike ||= column.length === 0 || column.some(isValue);
    else if (column.length > 0 && column.every(isValue)) return false;
    else
      isAlike ||=
        known === 0 && column.filter((value) => value === cell.trim()).length * 2 > column.length;
  }
  return isAlike && (known < 2 || top.cells.some(looksLikeTime));
}

function isPadded({ cells }: SampledRow): boolean {
  return (
    cells.length > 1 && cells.filter((cell) => cell !== cell.trim()).length * 2 >= cells.length
  );
}

/** Finds a table's delimiter and header, unless the settings or a `sep=` line state them. */
export function shapeOf(source: Source, settings: ImportSettings, isKnown = isTraceName): Shape {
  const bytes = source.read(0, SAMPLE_BYTES);
  const opening = { ...source, ...bytesInMemory(bytes) };
  const bom = bomLength(opening);
  const declared = /^"?sep=([^\r\n])"?[,;\t]*(?:\r\n?|\n)/i.exec(
    bytes.toString('latin1', bom, bom + 256),
  );
  const from = { start: bom + (declared?.[0].length ?? 0), line: declared ? 2 : 1 };
  // A sheet was written by a decoder, with commas.
  const stated = source.part === '' ? (settings.delimiter ?? declared?.[1]) : ',';
  const { headerLine } = settings;
  let best = { delimiter: ',', rows: [] as SampledRow[], merit: -1 };
  for (const delimiter of stated === undefined ? DELIMITERS : [stated]) {
    const rows = sampleRows(opening, delimiter, from, headerLine);
    const score = merit(
      rows.filter(({ line }) => line >= (headerLine ?? 0)),
      isKnown,
    );
    if (score > best.merit) best = { delimiter, rows, merit: score };
  }
  const { delimiter, rows } = best;
  const at = Math.max(
    0,
    headerLine === undefined
      ? topRowOf(rows, isKnown)
      : rows.findIndex(({ line }) => line >= headerLine),
  );
  const [top, ...below] = rows.slice(at);
  const hasHeader =
    top && (headerLine === undefined ? !isData(top, below, isKnown) : headerLine > 0);
  return {
    delimiter,
    padded: top !== undefined && isPadded(top),
    titles: rows.slice(0, at),
    header: hasHeader ? top : undefined,
    sample: rows.slice(hasHeader ? at + 1 : at),
    top: top ? { start: top.span.start, line: top.line } : from,
  };
}

export function widthOf({ header, sample }: Shape): number {
  return header?.cells.length ?? (sample.length > 0 ? usualWidth(sample).width : 0);
}
