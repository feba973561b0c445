import Papa from 'papaparse';
import { columnsOf, parseRows, type Columns, type Row } from './columns.ts';
import { parseDigest, type ParsedList } from './manifest.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** Title rows may stand above the header. */
const HEADER_WITHIN_ROWS = 12;

interface Header {
  readonly names: readonly string[];
  readonly columns: Columns;
  readonly firstRow: number;
}

function headerAmong(rows: readonly string[][]): Header | undefined {
  for (const [at, row] of rows.entries()) {
    const names = row.map((name) => name.trim());
    const columns = columnsOf(names);
    if (columns) return { names, columns, firstRow: at + 1 };
  }
  const [first = []] = rows;
  if (first.length !== 2 || !first.some((cell) => parseDigest(cell))) return undefined;
  const names = parseDigest(first[1] ?? '') ? ['path', 'digest'] : ['digest', 'path'];
  const columns = columnsOf(names);
  return columns && { names, columns, firstRow: 0 };
}

function* rowsBelow({ names, firstRow }: Header, rows: readonly string[][]): Generator<Row> {
  for (const [at, row] of rows.entries()) {
    const isFiller = row.every((cell, column) => ['', names[column]].includes(cell.trim()));
    if (at < firstRow || isFiller) continue;
    yield { cells: new Map(names.map((name, column) => [name, row[column] ?? ''])), line: at + 1 };
  }
}

/** A CSV of paths and digests, as people and spreadsheets save it. */
export function parseTableList(written: string): ParsedList | undefined {
  const text = written.replace(/\r\n?/g, '\n');
  for (const delimiter of DELIMITERS) {
    const rowsOf = (preview = 0): string[][] =>
      Papa.parse<string[]>(text, { delimiter, newline: '\n', preview }).data;
    const header = headerAmong(rowsOf(HEADER_WITHIN_ROWS));
    if (header) return parseRows(rowsBelow(header, rowsOf()), header.columns);
  }
  return undefined;
}
