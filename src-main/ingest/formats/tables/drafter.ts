import type { ImportSettings } from '../../../model/import-settings.ts';
import type { Span } from '../../../model/record.ts';
import { UNDATED, type Time } from '../../../model/time.ts';
import type { Draft } from '../../format.ts';
import { DOUBTS } from '../../times/doubts.ts';
import { epochBySize, isWhole, parseDecimal } from '../../times/numbers.ts';
import { looksLikeTime, TimeReader } from '../../times/time-reader.ts';
import type { Cells, Columns, TimeColumn } from './columns.ts';
import { quoted, type Notes } from './notes.ts';

export interface MappedRow {
  readonly columns: Columns;
  readonly cells: Cells;
}

const NO_FIELDS = {};
const ROWS_SEARCHED_FOR_TIMES = 20;
const COMPACT_DATE = /^20\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])$/;
const CLOCK_ONLY = /^\d\d?[:.]\d\d(?![./-]\d{4})|^\d{6}$/;

/** A date is joined to its time of day where the two are in different columns. */
function writtenTime({ columns, cells }: MappedRow, column: TimeColumn): string {
  const text = cells.cell(column.index).trim();
  if (columns.timeOfDay < 0 || text === '') return text;
  const clock = cells.cell(columns.timeOfDay).trim();
  const date = text.replace(/[T ]0?0:00(?::00)?$/, '');
  if (clock === '' || date.includes(':')) return text;
  if (/^\d+$/.test(date) && /^0[.,]\d+$/.test(clock) && date.length < 8)
    return date + clock.slice(1);
  return !CLOCK_ONLY.test(clock) && looksLikeTime(clock) ? clock : `${date} ${clock}`;
}

/** Beside a sequence, a small number under a name such as `time` says how long, not when. */
function isDuration(text: string, { name, isAssumed }: TimeColumn, columns: Columns): boolean {
  return (
    isAssumed &&
    name !== 'occurred_at' &&
    columns.sequence >= 0 &&
    /^\d{1,8}(?:[.,]\d+)?$/.test(text)
  );
}

function* timesIn(rows: Iterable<MappedRow>): Generator<string> {
  for (const row of rows) for (const column of row.columns.times) yield writtenTime(row, column);
}

/** Makes the draft of each row of one file, and notes what is wrong with its time. */
export class Drafter {
  readonly #notes: Notes;
  readonly #times: TimeReader;
  #rows = 0;
  #line = 0;
  #written = '';
  #isAssumed = false;
  #hasEpochs = false;

  /** `allRows` goes through the file again, for what one row cannot tell. */
  constructor(settings: ImportSettings, notes: Notes, allRows: () => Iterable<MappedRow>) {
    this.#notes = notes;
    this.#times = new TimeReader(
      settings,
      () => timesIn(allRows()),
      (doubt) =>
        notes.once(doubt, () => ({ line: this.#line, ...DOUBTS[doubt](quoted(this.#written)) })),
    );
  }

  draft(row: MappedRow, span: Span, line: number): Draft {
    this.#line = line;
    this.#isAssumed = false;
    const time = this.#timeOf(row);
    const trace = row.columns.indexedTrace(row.cells);
    if (trace.id?.[1] === '.') this.#noteIfRounded(trace.id);
    return {
      type: 'record',
      span,
      line,
      time,
      timeAssumed: this.#isAssumed,
      trace,
      fields: NO_FIELDS,
    };
  }

  #timeOf(row: MappedRow): Time {
    const { columns, cells } = row;
    for (const column of columns.times) {
      this.#written = writtenTime(row, column);
      if (this.#written === '') continue;
      const zone = cells.cell(columns.timeZone).trim() || column.zone;
      const time = this.#times.read(this.#written, zone, column.isDate);
      if (time?.clock !== 'instant' && isDuration(this.#written, column, columns)) break;
      // An earlier time must not stand in for a malformed one: that would admit the row too soon.
      if (!time)
        return this.#malformed(
          column.name,
          'a time',
          'Write it in ISO 8601, such as 2026-08-01T10:00:00Z',
        );
      this.#isAssumed = column.isAssumed;
      if (time.clock === 'ordinal') this.#noteIfNoOrdinal();
      else this.#hasEpochs ||= this.#written.length < 20 && /^\d{9,}$/.test(this.#written);
      if (column !== columns.otherTime && column.isAssumed) this.#compareWithOther(row, time);
      return time;
    }
    if (columns.times.length === 0) this.#lookForTimes(row);
    this.#written = cells.cell(columns.sequence).trim();
    if (this.#written === '') return UNDATED;
    const number = parseDecimal(this.#written);
    if (number && isWhole(number) && Number.isSafeInteger(Number(number.whole)))
      return { clock: 'ordinal', ordinal: Number(number.whole) };
    return this.#malformed(
      columns.mapping['sequence'] ?? '',
      'an ordinal',
      'Write it as a whole number',
    );
  }

  /** A timeline may give one time twice, as a date and as a count since 1970. */
  #compareWithOther({ columns: { otherTime }, cells }: MappedRow, time: Time): void {
    if (!otherTime || time.clock !== 'instant' || time.spread > 0) return;
    const text = cells.cell(otherTime.index).trim();
    const number = parseDecimal(text);
    const other = number && epochBySize(number);
    if (!other || Math.abs(other.seconds - time.seconds + (other.nanos - time.nanos) / 1e9) < 1)
      return;
    this.#notes.once('times_disagree', () => ({
      line: this.#line,
      message: `The time ${quoted(this.#written)} was used, but ${quoted(text)} in the column ${quoted(otherTime.name)} is another.`,
      remedy: 'If that column is the right one, choose it with --map.',
    }));
  }

  #noteIfNoOrdinal(): void {
    if (COMPACT_DATE.test(this.#written)) {
      this.#notes.once('ordinal_like_date', () => ({
        line: this.#line,
        message: `${quoted(this.#written)} is read as an ordinal, though it could be a date.`,
        remedy: 'If it is a date, write it as 2026-08-01, or name its column "date".',
      }));
    }
    if (!this.#hasEpochs) return;
    this.#notes.once('mixed_clocks', () => ({
      line: this.#line,
      message: `${quoted(this.#written)} is read as an ordinal, though the times above it count from 1970.`,
      remedy: 'Check whether the value was cut off, or stands for a time that is unknown.',
    }));
  }

  #noteIfRounded(id: string): void {
    if (!/^\d\.\d+E\+\d\d$/i.test(id)) return;
    this.#notes.once('rounded_id', () => ({
      line: this.#line,
      message: `The id ${quoted(id)} looks like a long number that a spreadsheet has rounded. It is kept as written.`,
      remedy: 'Import the file as it was before the spreadsheet saved it, if you have it.',
    }));
  }

  #malformed(column: string, what: string, advice: string): Time {
    this.#notes.each('malformed_time', () => ({
      line: this.#line,
      message: `${quoted(this.#written)} in the column ${quoted(column)} cannot be read as ${what}. The row is kept, undated.`,
      remedy: `${advice}, or choose another column with --map. You can also assert a time for the record.`,
    }));
    return UNDATED;
  }

  /** A table of events whose time column has an unusual name must not be quietly undated. */
  #lookForTimes({ columns, cells }: MappedRow): void {
    if (this.#rows++ >= ROWS_SEARCHED_FOR_TIMES) return;
    const name = columns.names.find((_, index) => looksLikeTime(cells.cell(index).trim()));
    if (!name) return;
    this.#rows = Infinity;
    this.#notes.once('time_not_mapped', () => ({
      line: this.#line,
      message: `No column is mapped to a time, but ${quoted(name)} seems to hold times.`,
      remedy: `If it says when a row became readable, state --map ${quoted(`available_at=${name}`)}.`,
    }));
  }
}
