import type { FoundFile } from '../../files/file-set.ts';
import { LIMITS } from '../../limits.ts';
import type { Shown, Workbook } from './workbook.ts';
import { CellText, streamXml, type Attribute, type XmlHandler } from './xml.ts';

const DAY_MS = 86_400_000;
const SERIAL_OF_1970 = { from1900: 25_569, from1904: 24_107 };
const LAST_SERIAL = 2_958_465;
const GRID = { rows: 1_048_576, columns: 16_384 };

/** A date cell has no zone, and is written here without one. */
function dateText(serial: number, shown: Shown, { isFrom1904 }: Workbook): string {
  const days = serial - (isFrom1904 ? SERIAL_OF_1970.from1904 : SERIAL_OF_1970.from1900);
  const [date = '', clock = ''] = new Date(Math.round(days * DAY_MS))
    .toISOString()
    .replace(/(?:\.000)?Z$/, '')
    .split('T');
  if (shown === 'time' && serial < 1) return clock;
  return shown === 'date' && Number.isInteger(serial) ? date : `${date} ${clock}`;
}

/** Whole numbers keep their digits. Others lose the noise of 17 digits, which no sheet shows. */
function numberText(value: string): string {
  return /^-?\d+$/.test(value) || !Number.isFinite(Number(value)) ? value : String(Number(value));
}

function cellText(
  value: string,
  type: string | undefined,
  style: number,
  workbook: Workbook,
): string {
  if (value === '') return '';
  if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
  if (type === 's') {
    const shared = workbook.strings[Number(value)];
    if (shared === undefined) throw new Error('a cell refers to text that is missing');
    return shared;
  }
  if (type !== undefined && type !== 'n') return value;
  const shown = workbook.shown[style] ?? 'number';
  const serial = Number(value);
  return shown !== 'number' && serial >= 0 && serial < LAST_SERIAL
    ? dateText(serial, shown, workbook)
    : numberText(value);
}

/** Zero-based, of a reference such as `AB12`. */
function columnOf(reference: string): number {
  return (
    [...reference.replace(/\d+$/, '')].reduce(
      (sum, letter) => sum * 26 + parseInt(letter, 36) - 9,
      0,
    ) - 1
  );
}

const csvCell = (text = ''): string =>
  /[",\r\n]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;

/** Writes a sheet's rows as CSV. Empty rows stay as blank lines, so that line 7 is row 7. */
class CsvWriter implements XmlHandler {
  pending = '';
  readonly #workbook: Workbook;
  readonly #text = new CellText();
  #cells: string[] = [];
  #cell = { column: -1, type: undefined as string | undefined, style: 0 };
  #row = 0;
  #written = 0;
  #width = 0;

  constructor(workbook: Workbook) {
    this.#workbook = workbook;
  }

  open(name: string, attribute: Attribute): void {
    this.#text.open(name);
    if (name === 'row') {
      this.#row = Number(attribute('r') ?? this.#row + 1);
      this.#cell.column = -1;
    } else if (name === 'c') {
      const reference = attribute('r');
      const column = reference ? columnOf(reference) : this.#cell.column + 1;
      if (!(column >= 0 && column < GRID.columns && this.#row <= GRID.rows))
        throw new Error('a cell lies outside the grid');
      this.#cell = { column, type: attribute('t'), style: Number(attribute('s') ?? 0) };
    }
  }

  text(text: string): void {
    this.#text.add(text);
  }

  close(name: string): void {
    this.#text.close(name);
    if (name === 'c') {
      const { column, type, style } = this.#cell;
      const text = cellText(this.#text.take(), type, style, this.#workbook);
      if (text !== '') this.#cells[column] = text;
    } else if (name === 'row' && this.#cells.length > 0) this.#writeRow();
  }

  /** A sheet stores no empty cell at the end of a row, which is not ragged for that. */
  #writeRow(): void {
    this.#width = Math.max(this.#width, this.#cells.length);
    const line = Array.from({ length: this.#width }, (_, index) =>
      csvCell(this.#cells[index]),
    ).join(',');
    this.pending += `${'\n'.repeat(Math.max(0, this.#row - this.#written - 1))}${line}\n`;
    this.#written = this.#row;
    this.#cells = [];
    if (this.pending.length > LIMITS.wholeFileBytes) throw new Error('its rows are too large');
  }
}

/** Yields nothing for a sheet that holds no value. */
export async function* sheetAsCsv(member: FoundFile, workbook: Workbook): AsyncGenerator<Buffer> {
  const writer = new CsvWriter(workbook);
  const pieces = streamXml(member, writer);
  for (let done = false; !done;) {
    done = (await pieces.next()).done === true;
    if (writer.pending !== '') yield Buffer.from(writer.pending);
    writer.pending = '';
  }
}
