import { bytesInMemory } from '../../../model/bytes.ts';
import type { ImportSettings } from '../../../model/import-settings.ts';
import type { Source } from '../../format.ts';
import { bomLength } from '../../text/lines.ts';
import { CsvCursor, type Dialect } from './csv-cursor.ts';
import {
  filledIn,
  isData,
  knownIn,
  topRowOf,
  usualWidth,
  type KnownName,
  type SampledRow,
} from './csv-header.ts';
import { spellingOf } from './spellings.ts';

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

const DELIMITERS = [',', ';', '\t', '|'];
const SAMPLE_BYTES = 512 * 1024;
const SAMPLE_ROWS = 60;

export const isTraceName: KnownName = (name) => name.length < 64 && spellingOf(name) !== undefined;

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
