import type { ImportSettings } from '../../../model/import-settings.ts';
import { looseName, valueOf, type RecordContent } from '../../../model/record.ts';
import { Refusal } from '../../../model/refusal.ts';
import type { Format, RowReader, Source } from '../../format.ts';
import { isMostlyText } from '../../text/binary.ts';
import { Columns, traceValue } from './columns.ts';
import { RowScanner } from './csv-cursor.ts';
import { noteRow } from './csv-notes.ts';
import { isTraceName } from './csv-shape.ts';
import { CsvTable, fieldsOfCells, isNamedAsTable } from './csv-table.ts';
import { Drafter, type MappedRow } from './drafter.ts';
import type { CsvLayout } from './layout.ts';
import { mappingFor } from './mapping.ts';
import { Notes } from './notes.ts';

const PLAIN_NAME = /(?:^|\/)[^./]*$|\.(?:txt|log|dat|out|xls)$/i;
const TOTAL = /^(?:(?:grand |sub)?totals?|sum|summe|合计|总计)(?![\w-])/i;
const L2T_CSV = 'date,time,timezone,MACB';

/** A file that is not called a table must prove it: by trace fields over rows of one width. */
function isTraceTable(source: Source, settings: ImportSettings): boolean {
  if (!PLAIN_NAME.test(source.path.replace(/\.gz$/i, ''))) return false;
  if (settings.delimiter !== undefined) return true;
  const { header, sample } = new CsvTable(source, settings).shape;
  if (!header || header.cells.filter(isTraceName).length < 2) return false;
  return (
    sample.filter(({ cells }) => cells.length === header.cells.length).length * 2 > sample.length
  );
}

function checkDelimiter({ delimiter = ',' }: ImportSettings): void {
  if (delimiter < '\x80' && !/["\r\n]/.test(delimiter)) return;
  throw new Refusal('bad_delimiter', {
    message: `${JSON.stringify(delimiter)} cannot separate the cells of a table.`,
    remedy: 'Use one ASCII character other than a quotation mark or a line end.',
  });
}

/** Of a row without a time: a line of totals, or of units, in a table of events. */
function isRemark(row: RowScanner, columns: Columns): boolean {
  if (columns.times.length === 0 && columns.sequence < 0) return false;
  return TOTAL.test(row.cell(0).trim()) || Object.keys(columns.trace(row)).length === 0;
}

function* mappedRows(table: CsvTable, columns: Columns): Generator<MappedRow> {
  const notes = new Notes();
  for (const cursor = table.open(notes); table.advance(cursor, notes);)
    yield { columns, cells: cursor.row };
}

function csvRows(layout: CsvLayout): RowReader {
  const columns = new Columns(layout.columns, layout.mapping);
  function contentOf(row: RowScanner): RecordContent {
    const cells = row.cells();
    const trace = columns.trace({ cell: (index) => cells[index] ?? '' });
    return { trace, fields: fieldsOfCells(columns.names, cells) };
  }
  const mayBeUnnamed = (name: string): boolean =>
    /^column\d+$/.test(looseName(name)) && !columns.names.includes(name);
  return {
    content(bytes) {
      const row = new RowScanner(bytes, layout);
      row.scan(0, bytes.length);
      return contentOf(row);
    },
    lacks(name) {
      const { traced, written } = columns.positionsOf(name);
      return traced < 0 && written < 0 && !mayBeUnnamed(name);
    },
    column(name, text, spans) {
      const { traced, written } = columns.positionsOf(name);
      const isUnnamed = mayBeUnnamed(name);
      const row = new RowScanner(text, layout);
      return spans.map(({ start, end }) => {
        row.scan(start, end);
        if (isUnnamed) return valueOf(contentOf(row), name);
        const mapped = traced < 0 ? undefined : traceValue(name, row.keptCell(traced));
        return mapped ?? (written < 0 ? undefined : row.keptCell(written));
      });
    },
    storesVerbatim: (text) =>
      text === text.trim() && !text.includes(layout.delimiter) && !/["\r\n]/.test(text),
  };
}

export const csvFormat: Format = {
  id: 'csv',
  label: 'Table',
  recognises: (source, { settings }) =>
    isMostlyText(source) && (isNamedAsTable(source) || isTraceTable(source, settings)),
  *read(source, { settings }) {
    checkDelimiter(settings);
    const table = new CsvTable(source, settings);
    const { names, shape } = table;
    const mapping = mappingFor(names, settings.map);
    const { delimiter, padded } = shape;
    const layout: CsvLayout = {
      columns: names,
      mapping,
      delimiter,
      padded,
      headerLine: shape.header?.line ?? 0,
    };
    yield { type: 'layout', layout };

    const notes = new Notes();
    const columns = new Columns(names, mapping);
    // Plaso's l2tcsv is month-first by definition.
    const dateOrder =
      settings.dateOrder ?? (names.slice(0, 4).join() === L2T_CSV ? 'mdy' : undefined);
    const drafter = new Drafter({ ...settings, dateOrder }, notes, () =>
      mappedRows(table, columns),
    );
    for (const cursor = table.open(notes); table.advance(cursor, notes);) {
      const { row, start, end, line } = cursor;
      const draft = drafter.draft({ columns, cells: row }, { start, end }, line);
      if (draft.time.clock === 'none' && isRemark(row, columns)) noteRow(notes, 'remark_row', line);
      yield draft;
    }
    if (shape.sample.length === 0) {
      notes.once('no_rows', () => ({
        line: null,
        message: shape.header ? 'The table has a header but no rows.' : 'The table is empty.',
        remedy: 'Check that the export finished. If the only line is data, state --header-line 0.',
      }));
    }
    yield* notes.all();
  },
  rows: (layout) => csvRows(layout as CsvLayout),
};
