import { epochTime, type WallTime } from '../../model/parse-time.ts';
import type { ClockTime } from '../../model/time.ts';

/** A number in digits, so that no double rounds it. */
export interface Decimal {
  readonly whole: string;
  readonly fraction: string;
}

export const ORDINAL_LIMIT = 1e8;

const DAY_MS = 86_400_000;
const SERIAL_OF_1970 = 25_569;
/** From 1954 to 2119. A number outside these is more likely a count than a date. */
const SERIALS = { from: 20_000, to: 80_000 };

/** `1.75401E+12` is refused: a spreadsheet has thrown away the digits that tell the time. */
export function parseDecimal(text: string): Decimal | undefined {
  const [, whole, fraction = '', exponent = 0] =
    /^(\d{1,20})(?:[.,](\d{1,30}))?(?:e\+?(\d\d?))?$/i.exec(text) ?? [];
  const shift = Number(exponent);
  if (whole === undefined || shift > fraction.length) return undefined;
  return { whole: whole + fraction.slice(0, shift), fraction: fraction.slice(shift) };
}

export function isWhole({ fraction }: Decimal): boolean {
  return Number(fraction) === 0;
}

/** Seconds, milliseconds, microseconds or nanoseconds since 1970, told apart by their size. */
export function epochBySize({ whole, fraction }: Decimal): ClockTime | undefined {
  const size = Number(whole);
  const digits = ([0, 3, 6] as const).find((unit) => size < 1e11 * 10 ** unit) ?? 9;
  return epochTime(fraction ? `${whole}.${fraction}` : whole, digits);
}

export function couldBeSerial({ whole }: Decimal): boolean {
  return Number(whole) >= SERIALS.from && Number(whole) < SERIALS.to;
}

/** A spreadsheet's count of days, which is good to a millisecond at best. */
export function wallOfSerial({ whole, fraction }: Decimal, isDay: boolean): WallTime {
  const unit = fraction.length < 8 ? 1000 : 1;
  const sinceMidnight = Math.round((Number(`0.${fraction}`) * DAY_MS) / unit) * unit;
  const date = new Date((Number(whole) - SERIAL_OF_1970) * DAY_MS + sinceMidnight);
  const digits = date.getUTCMilliseconds() === 0 ? 0 : 3;
  return {
    year: date.getUTCFullYear(),
    month: date.getUTCMonth() + 1,
    day: date.getUTCDate(),
    hour: date.getUTCHours(),
    minute: date.getUTCMinutes(),
    second: date.getUTCSeconds(),
    nanos: date.getUTCMilliseconds() * 1e6,
    precision: isDay ? 'day' : digits,
  };
}
