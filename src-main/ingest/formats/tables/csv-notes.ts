import type { ImportSettings } from '../../../model/import-settings.ts';
import { looseName } from '../../../model/record.ts';
import { isTraceName, type Shape } from './csv-shape.ts';
import { quoted, type Notes } from './notes.ts';

const ABOUT_A_ROW = {
  empty_row: {
    listed: 'once',
    message: 'The row has only empty cells, and is no record.',
    remedy: 'Nothing needs doing, unless the row should hold something.',
  },
  remark_row: {
    listed: 'once',
    message:
      'The row looks like totals, units or a remark, not like an event. It is kept as an undated record.',
    remedy: 'Bear it in mind when you count records, or import a copy without it.',
  },
  repeated_header: {
    listed: 'each',
    message: 'The row repeats the header, and is no record.',
    remedy: 'Nothing needs doing if several exports were joined into this file.',
  },
  reordered_header: {
    listed: 'each',
    message:
      'The row is the header in another order, and is no record. The rows below it are still read under the first header, so their values may be in the wrong fields.',
    remedy: 'Split the file at this line, and import the parts.',
  },
  stray_quote: {
    listed: 'each',
    message: 'A quotation mark in the row does not pair up. It is read as an ordinary character.',
    remedy: 'Check the row’s cells. Inside a quoted cell, a quotation mark is written twice.',
  },
} as const;

export function noteRow(notes: Notes, code: keyof typeof ABOUT_A_ROW, line: number): void {
  const { listed, message, remedy } = ABOUT_A_ROW[code];
  notes[listed](code, () => ({ line, message, remedy }));
}

function noteRepeatedColumns(
  notes: Notes,
  headings: readonly string[],
  names: readonly string[],
  line: number,
): void {
  const seen = new Set<string>();
  headings.forEach((heading, index) => {
    const loose = looseName(heading);
    if (heading !== '' && seen.has(loose)) {
      notes.each('repeated_column', () => ({
        line,
        message: `The header has ${quoted(heading)} more than once. Column ${index + 1} is kept as ${quoted(names[index] ?? '')}.`,
        remedy: 'Check which of them a field comes from, and state another with --map if need be.',
      }));
    }
    seen.add(loose);
  });
}

/** Says what was assumed about the top of a table. */
export function noteHeader(
  notes: Notes,
  { titles, header, sample, top: { line } }: Shape,
  headings: readonly string[],
  names: readonly string[],
  { headerLine }: ImportSettings,
): void {
  for (const title of titles) {
    notes.each('title_row', () => ({
      line: title.line,
      message: `${quoted(title.cells.join(' ').trim())} stands above the table, and is read as a title, not as a record.`,
      remedy: 'If it is the header, state its line with --header-line.',
    }));
  }
  if (!header && sample.length > 0 && headerLine === undefined) {
    notes.once('no_header', () => ({
      line,
      message: `The table has no header: its first row looks like data. The columns are called column_1 to column_${names.length}.`,
      remedy:
        'Say what they hold with --map, as in --map id=column_1. If the row is a header, state --header-line.',
    }));
  }
  if (header && headerLine && line !== headerLine) {
    notes.once('no_header_there', () => ({
      line,
      message: `No row begins on line ${headerLine}, which was stated as the header. This line was taken for it.`,
      remedy: 'State the right line with --header-line, or leave it out.',
    }));
  }
  if (headings.length === 1 && headings.join().split(/\W+/, 100).filter(isTraceName).length > 1) {
    notes.once('one_column', () => ({
      line,
      message: `The whole header, ${quoted(headings.join())}, is one cell, so no field is mapped.`,
      remedy:
        'State what separates the cells with --delimiter. If each line is in quotes, split it into columns in a spreadsheet and save it again.',
    }));
  }
  noteRepeatedColumns(notes, headings, names, line);
}
