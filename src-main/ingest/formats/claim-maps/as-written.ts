// A spreadsheet saves 007 as 7, and no quoting stops it. An apostrophe would, but other programs
// would read that as text. So a map repeats such cells as JSON, which a spreadsheet leaves alone.
import { z } from 'zod';

export const AsWritten = z.record(z.string(), z.string());

const SPREADSHEET_DIGITS = 15;
const SMALL_WHOLE_NUMBER = /^(?:0|[1-9]\d{0,14})$/;
const NUMBER = /^(?:\d[\d,]*(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const ZONELESS_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?$/;

const numberIn = (text: string): number =>
  NUMBER.test(text) ? Number(text.replaceAll(',', '')) : NaN;

const timeIn = (text: string): number =>
  ZONELESS_TIME.test(text) ? Date.parse(`${text.replace(' ', 'T')}Z`) : NaN;

export function mayBeRespelled(text: string): boolean {
  return (NUMBER.test(text) && !SMALL_WHOLE_NUMBER.test(text)) || ZONELESS_TIME.test(text);
}

/** False once someone has edited the cell, even in a digit that a spreadsheet would drop. */
export function isRespelling(cell: string, written: string): boolean {
  const rounded = Number(numberIn(written).toPrecision(SPREADSHEET_DIGITS));
  return numberIn(cell) === rounded || timeIn(cell) === timeIn(written);
}
