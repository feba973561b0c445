import type { Span } from '../../../model/record.ts';
import { looksLikeTime } from '../../times/time-reader.ts';

export interface SampledRow {
  readonly cells: readonly string[];
  readonly span: Span;
  readonly line: number;
}

/** Says whether a cell is a name that a header is expected to hold. */
export type KnownName = (name: string) => boolean;

const NUMBER = /^[+-]?\d[\d,. ]*%?$/;
const MOST_TITLES = 6;

export const filledIn = ({ cells }: SampledRow): number =>
  cells.filter((cell) => cell.trim() !== '').length;
const isValue = (cell: string): boolean => NUMBER.test(cell.trim()) || looksLikeTime(cell.trim());
export const knownIn = ({ cells }: SampledRow, isKnown: KnownName): number =>
  new Set(cells.filter((cell) => isKnown(cell.trim()))).size;

/** The number of cells that most rows have, and how many rows have it. */
export function usualWidth(rows: readonly SampledRow[]): { width: number; rows: number } {
  const counts = new Map<number, number>();
  for (const { cells } of rows)
    if (cells.length > 1) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  const [width = 1, count = 0] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [];
  return { width, rows: count };
}

const columnOf = (rows: readonly SampledRow[], index: number): string[] =>
  rows.map((row) => row.cells[index]?.trim() ?? '').filter((cell) => cell !== '');

/** Words above a column of numbers or times: the surest sign of a header. */
function headsValues(top: SampledRow, below: readonly SampledRow[]): boolean {
  return top.cells.some((cell, index) => {
    const column = columnOf(below, index);
    return cell.trim() !== '' && !isValue(cell) && column.length > 0 && column.every(isValue);
  });
}

/** The header by the names in it. A line such as `Owner, run-1, Status, final` may come first. */
function namedHeaderIn(rows: readonly SampledRow[], isKnown: KnownName): number | undefined {
  let best: { at: number; known: number } | undefined;
  for (const [at, row] of rows.entries()) {
    if (best && at > best.at + MOST_TITLES) break;
    const known = knownIn(row, isKnown);
    if (known <= (best?.known ?? 1) || row.cells.some(at === 0 ? looksLikeTime : isValue)) continue;
    const isTitle = (above: SampledRow): boolean =>
      filledIn(above) < filledIn(row) || above.cells[0]?.startsWith('#') === true;
    const isPlainlyHeader = !best && at <= MOST_TITLES && headsValues(row, rows.slice(at + 1));
    if (isPlainlyHeader || rows.slice(0, at).every(isTitle)) best = { at, known };
  }
  return best?.at;
}

/** The position of the first row that is no title. */
export function topRowOf(rows: readonly SampledRow[], isKnown: KnownName): number {
  const named = namedHeaderIn(rows, isKnown);
  if (named !== undefined) return named;
  const { width, rows: regular } = usualWidth(rows);
  const wide = rows.findIndex(({ cells }) => cells.length >= width);
  const widest = rows[wide];
  if (
    wide > 0 &&
    widest &&
    !widest.cells.some(isValue) &&
    headsValues(widest, rows.slice(wide + 1))
  )
    return wide;
  const full = rows.findIndex((row) => filledIn(row) > Math.max(1, width / 2));
  if (full <= 0 || regular * 2 < rows.length - full) return 0;
  return !rows[full]?.cells.some(isValue) || full <= wide ? full : 0;
}

/** A first row is data if it is like the rows below it, and in no column plainly unlike them. */
export function isData(top: SampledRow, below: readonly SampledRow[], isKnown: KnownName): boolean {
  if (headsValues(top, below)) return false;
  const pattern = (cell: string): string => cell.trim().replace(/\d+/g, '0');
  const alike = top.cells.filter((cell, index) => {
    const column = columnOf(below, index);
    if (isValue(cell)) return column.length === 0 || column.some(isValue);
    const same = column.filter((other) => pattern(other) === pattern(cell));
    return !isKnown(cell.trim()) && same.length * 2 > column.length;
  });
  const hasTime = top.cells.some((cell) => looksLikeTime(cell.trim()));
  return alike.length > 0 && (hasTime || alike.length >= knownIn(top, isKnown));
}
