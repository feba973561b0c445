import { bytesInMemory } from '../../../model/bytes.ts';
import { CsvTable } from '../tables/csv-table.ts';
import { columnsOf, isColumnName, parseRows, type Row } from './columns.ts';
import { parseDigest, type ParsedList } from './manifest.ts';

function tableIn(text: string, headerLine?: number): CsvTable {
  const source = { ...bytesInMemory(Buffer.from(text)), path: 'list.csv', sha256: '', part: '' };
  return new CsvTable(source, { headerLine }, isColumnName);
}

function* rowsOf(table: CsvTable, names: readonly string[]): Generator<Row> {
  for (const row of table.rows()) {
    if (row.type !== 'row') continue;
    yield { cells: new Map(names.map((name, at) => [name, row.cells[at] ?? ''])), line: row.line };
  }
}

function listOf(table: CsvTable, names: readonly string[]): ParsedList | undefined {
  const columns = columnsOf(names);
  return columns && parseRows(rowsOf(table, names), columns);
}

/** Two columns need no header, since a digest is known by its form. */
function headerlessList(text: string): ParsedList | undefined {
  const table = tableIn(text, 0);
  const [first] = table.rows();
  if (first?.type !== 'row' || first.cells.length !== 2) return undefined;
  const at = first.cells.findLastIndex((cell) => parseDigest(cell));
  return at < 0 ? undefined : listOf(table, ['path'].toSpliced(at, 0, 'digest'));
}

/** A CSV of paths and digests, as people and spreadsheets save it. */
export function parseTableList(text: string): ParsedList | undefined {
  const table = tableIn(text);
  return listOf(table, table.names) ?? headerlessList(text);
}
