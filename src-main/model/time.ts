/** A point in UTC. Seconds and nanoseconds stay apart so that neither is ever rounded. */
export interface Instant {
  readonly seconds: number;
  readonly nanos: number;
}

/** How finely a time was written: the number of digits after the seconds, or a coarser unit. */
export type Precision = number | 'minute' | 'day';

export interface ClockTime extends Instant {
  readonly clock: 'instant';
  /** Seconds from the earliest reading to the latest: 0 for a full timestamp with a zone. */
  readonly spread: number;
  readonly precision: Precision;
}

export interface OrdinalTime {
  readonly clock: 'ordinal';
  readonly ordinal: number;
}

export type Time = ClockTime | OrdinalTime | { readonly clock: 'none' };

export const UNDATED: Time = { clock: 'none' };

const NANOS_PER_SECOND = 1e9;
const LAST_NANO = NANOS_PER_SECOND - 1;

export function compareInstants(a: Instant, b: Instant): number {
  return a.seconds - b.seconds || a.nanos - b.nanos;
}

/** The cutoff from which the whole of this time is readable. A day ends before the next begins. */
export function latestOf(time: ClockTime): Instant {
  return time.precision === 'day'
    ? { seconds: time.seconds + time.spread - 1, nanos: LAST_NANO }
    : { seconds: time.seconds + time.spread, nanos: time.nanos };
}

/** `10:00:05` may stand for anything up to `10:00:05.999999999`. */
function latestAsWritten(time: ClockTime): Instant {
  const latest = latestOf(time);
  if (time.precision === 'day') return latest;
  if (time.precision === 'minute') return { seconds: latest.seconds + 59, nanos: LAST_NANO };
  return { seconds: latest.seconds, nanos: latest.nanos + 10 ** (9 - time.precision) - 1 };
}

/** True only when no reading of the two times allows another order. Ordinals need one owner. */
export function isCertainlyBefore(a: Time, b: Time): boolean {
  if (a.clock === 'ordinal' && b.clock === 'ordinal') return a.ordinal < b.ordinal;
  if (a.clock !== 'instant' || b.clock !== 'instant') return false;
  return compareInstants(latestAsWritten(a), b) < 0;
}

const DAY_SECONDS = 86_400;
const twoDigits = (count: number): string => String(Math.floor(count)).padStart(2, '0');
/** `toISOString` is slow, and one record after another falls on the same day. */
let lastDay = { number: NaN, written: '' };

function formatSeconds(seconds: number): string {
  const number = Math.floor(seconds / DAY_SECONDS);
  if (number !== lastDay.number) {
    const [written = ''] = new Date(number * DAY_SECONDS * 1000).toISOString().split('T');
    lastDay = { number, written };
  }
  const rest = seconds - number * DAY_SECONDS;
  return `${lastDay.written}T${twoDigits(rest / 3600)}:${twoDigits((rest / 60) % 60)}:${twoDigits(rest % 60)}`;
}

/** ISO 8601 in UTC, with at least `digits` decimals and as many more as it takes to be exact. */
export function formatInstant({ seconds, nanos }: Instant, digits = 0): string {
  const whole = formatSeconds(seconds);
  const exact = String(nanos).padStart(9, '0').replace(/0+$/, '');
  const fraction = exact.padEnd(digits, '0');
  return fraction ? `${whole}.${fraction}Z` : `${whole}Z`;
}

/** An ordinal, an instant, or `earliest/latest` for a time that is an interval. */
export function formatTime(time: Time): string | null {
  if (time.clock === 'none') return null;
  if (time.clock === 'ordinal') return String(time.ordinal);
  const earliest = formatInstant(time, typeof time.precision === 'number' ? time.precision : 0);
  return time.spread === 0 ? earliest : `${earliest}/${formatInstant(latestOf(time))}`;
}

/** The day of a record's time, in UTC. A position in a log has none. */
export function dayOf(time: string | null | undefined): string | undefined {
  return /^(.+?)T/.exec(time ?? '')?.[1];
}

/** The earliest cutoff that admits this time, as a user would type it. */
export function cutoffAdmitting(time: Time): string | null {
  return time.clock === 'instant' && time.spread > 0
    ? formatInstant(latestOf(time))
    : formatTime(time);
}
