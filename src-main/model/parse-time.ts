// Never the runtime's own, which Electron has and Node lacks: both must read a time alike.
import { Temporal } from 'temporal-polyfill/implementation';
import type { ClockTime, Precision } from './time.ts';

/** A calendar reading with no zone yet. */
export interface WallTime {
  readonly year: number;
  readonly month: number;
  readonly day: number;
  readonly hour: number;
  readonly minute: number;
  readonly second: number;
  readonly nanos: number;
  readonly precision: Precision;
}

const HOUR = 3600;
const DAY = 24 * HOUR;
const EASTMOST_OFFSET = 14 * HOUR;
const WESTMOST_OFFSET = -12 * HOUR;

const ISO_TIME =
  /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?)? ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?$/i;

/** Reads ISO 8601. `zone` applies only where the text has no offset. Undefined if malformed. */
export function parseIsoTime(text: string, zone?: string): ClockTime | undefined {
  const match = ISO_TIME.exec(text.trim());
  if (!match) return undefined;
  const [, year, month, day, hour, minute, second, fraction, offset] = match;
  const wall = wallTime(
    [Number(year), Number(month), Number(day)],
    [hour, minute, second, fraction],
  );
  if (offset === undefined) return placeInZone(wall, zone);
  const offsetSeconds = secondsOfOffset(offset);
  return offsetSeconds === undefined ? undefined : placeInZone(wall, offsetSeconds);
}

/** `clock` holds as many of hour, minute, second and fraction as were written. */
export function wallTime(
  [year, month, day]: readonly [number, number, number],
  [hour, minute, second, fraction = '']: readonly (string | undefined)[],
): WallTime {
  let precision: Precision = Math.min(fraction.length, 9);
  if (second === undefined) precision = hour === undefined ? 'day' : 'minute';
  return {
    year,
    month,
    day,
    hour: Number(hour ?? 0),
    minute: Number(minute ?? 0),
    second: Number(second ?? 0),
    nanos: Number(fraction.slice(0, 9).padEnd(9, '0')),
    precision,
  };
}

/** Of `Z`, `+08`, `-0530` or `+8:00`. */
export function secondsOfOffset(offset: string): number | undefined {
  if (/^(Z|UTC)$/i.test(offset)) return 0;
  const [, sign, hours, minutes = 0] = /^([+-])(\d\d?)(?::?(\d\d))?$/.exec(offset) ?? [];
  if (!sign || Number(hours) > 23 || Number(minutes) > 59) return undefined;
  return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * 60);
}

/** `zone` is an IANA name or an offset in seconds. With none, the time spans every zone. */
export function placeInZone(wall: WallTime, zone?: string | number): ClockTime | undefined {
  const { year, month, day, hour, minute, second, nanos, precision } = wall;
  const asUtc = secondsAsUtc(year, month, day, hour, minute, second);
  if (asUtc === undefined) return undefined;
  const [earliest, last] = readingsOf(asUtc, zone);
  const latest = precision === 'day' ? readingsOf(asUtc + DAY, zone)[1] : last;
  return { clock: 'instant', seconds: earliest, nanos, spread: latest - earliest, precision };
}

/** Undefined for a date or a time of day that does not exist. A leap second is let through. */
export function secondsAsUtc(
  year: number,
  month: number,
  day: number,
  hour: number,
  minute: number,
  second: number,
): number | undefined {
  // Date.UTC takes the years 0 to 99 for 1900 to 1999, and the calendar repeats every 400.
  const startOf = (inMonth: number, onDay: number): number =>
    Date.UTC(year + 400, inMonth - 1, onDay) / 1000 - 146_097 * DAY;
  const midnight = startOf(month, day);
  const isDay =
    month >= 1 && month <= 12 && day >= 1 && (day <= 28 || midnight < startOf(month + 1, 1));
  if (!(isDay && hour < 24 && minute < 60 && second <= 60)) return undefined;
  return midnight + hour * HOUR + minute * 60 + second;
}

/** A zone's offsets around one day, and the instant at which the second takes over. */
interface Offsets {
  readonly before: number;
  readonly after: number;
  readonly change: number;
}

/** Asking the zone database costs as much as reading a hundred rows. */
const offsetsByZone = new Map<string, Map<number, Offsets>>();

function offsetsAround(day: number, zone: string): Offsets {
  let known = offsetsByZone.get(zone);
  if (!known) offsetsByZone.set(zone, (known = new Map()));
  let offsets = known.get(day);
  if (!offsets) {
    const at = (days: number): Temporal.ZonedDateTime =>
      Temporal.Instant.fromEpochMilliseconds(days * DAY * 1000).toZonedDateTimeISO(zone);
    const start = at(day - 1);
    const [before, after] = [start.offsetNanoseconds / 1e9, at(day + 2).offsetNanoseconds / 1e9];
    const change = before === after ? undefined : start.getTimeZoneTransition('next');
    offsets = { before, after, change: (change?.epochMilliseconds ?? Infinity) / 1000 };
    known.set(day, offsets);
  }
  return offsets;
}

/** The earliest and latest instants that a wall clock may mean: two when summer time changes. */
function readingsOf(asUtc: number, zone?: string | number): [number, number] {
  if (zone === undefined) return [asUtc - EASTMOST_OFFSET, asUtc - WESTMOST_OFFSET];
  if (typeof zone === 'number') return [asUtc - zone, asUtc - zone];
  const { before, after, change } = offsetsAround(Math.floor(asUtc / DAY), zone);
  const [byOld, byNew] = [asUtc - before, asUtc - after];
  const [first, last] = [Math.min(byOld, byNew), Math.max(byOld, byNew)];
  if (last < change) return [byOld, byOld];
  return first >= change ? [byNew, byNew] : [first, last];
}

/** A count of 10^-digits seconds since 1970, given as text so that no double rounds it. */
export function epochTime(count: string, digits: 0 | 3 | 6 | 9): ClockTime | undefined {
  const match = /^(\d{1,20})(?:\.(\d+))?$/.exec(count.trim());
  if (!match) return undefined;
  const whole = (match[1] ?? '').padStart(digits + 1, '0');
  const seconds = Number(whole.slice(0, whole.length - digits));
  const fraction = (whole.slice(whole.length - digits) + (match[2] ?? '')).slice(0, 9);
  if (seconds >= 1e12) return undefined;
  const nanos = Number(fraction.padEnd(9, '0'));
  return { clock: 'instant', seconds, nanos, spread: 0, precision: fraction.length };
}

export function isKnownZone(zone: string): boolean {
  try {
    Temporal.Instant.fromEpochMilliseconds(0).toZonedDateTimeISO(zone);
    return true;
  } catch {
    return false;
  }
}
