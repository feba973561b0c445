import { secondsAsUtc } from '../../model/parse-time.ts';
import type { ClockTime } from '../../model/time.ts';

const UTC_STAMP = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d{1,9})?Z$/;
const FRACTION_START = 20;
const NANOS_PER_UNIT = [1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 100, 10, 1];

function digitsAt(text: string, start: number, end: number): number {
  let value = 0;
  for (let at = start; at < end; at++) value = value * 10 + text.charCodeAt(at) - 0x30;
  return value;
}

/** The form in which most programs write a time, read without making a string of any part. */
export function parseUtcStamp(text: string): ClockTime | undefined {
  if (!UTC_STAMP.test(text)) return undefined;
  const seconds = secondsAsUtc(
    digitsAt(text, 0, 4),
    digitsAt(text, 5, 7),
    digitsAt(text, 8, 10),
    digitsAt(text, 11, 13),
    digitsAt(text, 14, 16),
    digitsAt(text, 17, 19),
  );
  if (seconds === undefined) return undefined;
  const precision = Math.max(0, text.length - 1 - FRACTION_START);
  const nanos = digitsAt(text, FRACTION_START, text.length - 1) * (NANOS_PER_UNIT[precision] ?? 0);
  return { clock: 'instant', seconds, nanos, spread: 0, precision };
}
