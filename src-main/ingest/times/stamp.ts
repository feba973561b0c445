import { secondsAsUtc } from '../../model/parse-time.ts';
import type { ClockTime } from '../../model/time.ts';

const STAMP = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d{1,9})?(?:Z|[+-][01]\d:[0-5]\d)$/;
const FRACTION_START = 20;
const NANOS_PER_UNIT = [1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 100, 10, 1];
const [ZERO, MINUS, Z] = [0x30, 0x2d, 0x5a];

function pairAt(text: string, at: number): number {
  return (text.charCodeAt(at) - ZERO) * 10 + text.charCodeAt(at + 1) - ZERO;
}

function offsetAt(text: string, at: number): number {
  const seconds = pairAt(text, at + 1) * 3600 + pairAt(text, at + 4) * 60;
  return text.charCodeAt(at) === MINUS ? -seconds : seconds;
}

/** The form in which most programs write a time, read without making a string of any part. */
export function parseStamp(text: string): ClockTime | undefined {
  if (!STAMP.test(text)) return undefined;
  const asUtc = secondsAsUtc(
    pairAt(text, 0) * 100 + pairAt(text, 2),
    pairAt(text, 5),
    pairAt(text, 8),
    pairAt(text, 11),
    pairAt(text, 14),
    pairAt(text, 17),
  );
  if (asUtc === undefined) return undefined;
  const isUtc = text.charCodeAt(text.length - 1) === Z;
  const zoneStart = text.length - (isUtc ? 1 : 6);
  let fraction = 0;
  for (let at = FRACTION_START; at < zoneStart; at++)
    fraction = fraction * 10 + text.charCodeAt(at) - ZERO;
  const precision = Math.max(0, zoneStart - FRACTION_START);
  const seconds = isUtc ? asUtc : asUtc - offsetAt(text, zoneStart);
  return {
    clock: 'instant',
    seconds,
    nanos: fraction * (NANOS_PER_UNIT[precision] ?? 0),
    spread: 0,
    precision,
  };
}
