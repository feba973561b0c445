import { Temporal } from 'temporal-polyfill';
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
  const [, year, month, day, hour, minute, second, fraction = '', offset] = match;
  let precision: Precision = Math.min(fraction.length, 9);
  if (second === undefined) precision = hour === undefined ? 'day' : 'minute';
  const wall: WallTime = {
    year: Number(year),
    month: Number(month),
    day: Number(day),
    hour: Number(hour ?? 0),
    minute: Number(minute ?? 0),
    second: Number(second ?? 0),
    nanos: Number(fraction.slice(0, 9).padEnd(9, '0')),
    precision,
  };
  if (offset === undefined) return placeInZone(wall, zone);
  const offsetSeconds = secondsOfOffset(offset);
  return offsetSeconds === undefined ? undefined : placeInZone(wall, offsetSeconds);
}

function secondsOfOffset(offset: string): number | undefined {
  if (!/^[+-]/.test(offset)) return 0;
  const digits = offset.replace(/\D/g, '');
  const [hours, minutes] = [Number(digits.slice(0, 2)), Number(digits.slice(2))];
  if (hours > 23 || minutes > 59) return undefined;
  return (offset.startsWith('-') ? -1 : 1) * (hours * HOUR + minutes * 60);
}

/** `zone` is an IANA name or an offset in seconds. With none, the time spans every zone. */
export function placeInZone(wall: WallTime, zone?: string | number): ClockTime | undefined {
  const asUtc = secondsAsUtc(wall);
  if (asUtc === undefined) return undefined;
  const length = wall.precision === 'day' ? DAY : 0;
  const [earliest] = readingsOf(asUtc, zone);
  const [first, last] = readingsOf(asUtc + length, zone);
  const latest = length > 0 && typeof zone === 'string' ? first : last;
  const { nanos, precision } = wall;
  return { clock: 'instant', seconds: earliest, nanos, spread: latest - earliest, precision };
}

function secondsAsUtc({ year, month, day, hour, minute, second }: WallTime): number | undefined {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  if (date.getUTCMonth() !== month - 1 || hour > 23 || minute > 59 || second > 60) return undefined;
  return date.getTime() / 1000 + hour * HOUR + minute * 60 + second;
}

/** The earliest and latest instants that a wall clock may mean: two when summer time ends. */
function readingsOf(asUtc: number, zone?: string | number): [number, number] {
  if (zone === undefined) return [asUtc - EASTMOST_OFFSET, asUtc - WESTMOST_OFFSET];
  if (typeof zone === 'number') return [asUtc - zone, asUtc - zone];
  const wall = Temporal.Instant.fromEpochMilliseconds(asUtc * 1000)
    .toZonedDateTimeISO('UTC')
    .toPlainDateTime();
  const reading = (disambiguation: 'earlier' | 'later'): number =>
    wall.toZonedDateTime(zone, { disambiguation }).epochMilliseconds / 1000;
  return [reading('earlier'), reading('later')];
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
