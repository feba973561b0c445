import { wallTime, type WallTime } from '../../model/parse-time.ts';
import { zoneNamed } from './zones.ts';

export type DateOrder = 'dmy' | 'mdy';

/** A date with perhaps a time of day, taken apart but not yet placed in a zone. */
export interface CalendarTime {
  /** For `03/04/2026` this is the day-first reading. */
  readonly wall: WallTime;
  /** Set when the day and the month are both numbers before the year. */
  readonly monthFirst?: WallTime;
  /** As written; empty if there is none. */
  readonly zone: string;
}

const LONGEST = 100;
const MONTHS =
  'january february march april may june july august september october november december'.split(
    ' ',
  );
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;

const DATES = [
  /^(?<year>\d{4})(?<mark>[-/.])(?<month>\d\d?)\k<mark>(?<day>\d\d?)(?!\d)/,
  /^(?<day>\d\d?)(?<either>[-/.])(?<month>\d\d?)\k<either>(?<year>\d{4}|\d\d)(?!\d)/,
  /^(?<year>\d{4}) ?年 ?(?<month>\d\d?) ?月 ?(?<day>\d\d?) ?日/,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)(?=$|[T _-]|\d{6}Z?$)/,
  /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[ /-]?(?<name>[a-z]{3,9})\.?,?[ /-]?(?<year>\d{4}|\d\d(?!:))(?!\d)/i,
  /^(?<name>[a-z]{3,9})\.?[ -](?<day>\d\d?)(?:st|nd|rd|th)?,?[ -](?<year>\d{4})(?!\d)/i,
];
/** As `date` and `ctime` print it, with the year last. */
const YEAR_LAST = /^([a-z]{3} \d\d?) (\d\d:\d\d:\d\d(?: [a-z]+)?) (\d{4})$/i;
const CLOCK =
  /^(?:T|,? (?:at |@ |- )?|[:_-])?(\d\d?)[:.](\d\d)(?:[:.](\d\d)(?:[.,](\d+))?)?(?: ?([ap])\.?m\b\.?)?/i;
const COMPACT_CLOCK = /^[T _-]?(\d\d)(\d\d)(\d\d)?(?:[.,](\d+))?(?!\d)/;
/** What may follow a time besides a known zone: an abbreviation that names several. */
const VAGUE_ZONE = /^(?:[A-Z]{2,5})?$/;

function dateAtStartOf(text: string): RegExpExecArray | undefined {
  for (const pattern of DATES) {
    const match = pattern.exec(text);
    if (match) return match;
  }
  return undefined;
}

function monthNamed(name: string): number {
  return MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

/** Two digits are read as POSIX reads them: 69 is 1969 and 68 is 2068. */
function fullYear(year: string): number {
  if (year.length > 2) return Number(year);
  return Number(year) + (Number(year) < 69 ? 2000 : 1900);
}

function hourOfDay(hour: string | undefined, half: string | undefined): string | undefined {
  if (half === undefined || Number(hour) > 12) return hour;
  return String((Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0));
}

/** Drops a name that only repeats an offset, as in `+01:00[Europe/Paris]` or `+0000 UTC`. */
function zoneIn(rest: string): string {
  return rest
    .trim()
    .replace(/(?<=[\dZ])(?: ?\[.*\]| \(.*\)| [A-Z]{2,5})$/, '')
    .replace(/^[([](.*)[)\]]$/, '$1');
}

/** Whether such a day exists is left to `placeInZone`. */
export function parseCalendarTime(written: string): CalendarTime | undefined {
  if (written.length > LONGEST) return undefined;
  const text = written.replace(/\s+/g, ' ').replace(WEEKDAY, '').replace(YEAR_LAST, '$1 $3 $2');
  const date = dateAtStartOf(text);
  if (!date?.groups) return undefined;
  const { year = '', month, day, name, either } = date.groups;
  const afterDate = text.slice(date[0].length);
  const clock = CLOCK.exec(afterDate) ?? COMPACT_CLOCK.exec(afterDate);
  const [clockText = '', hour, minute, second, fraction, half] = clock ?? [];
  const zone = zoneIn(afterDate.slice(clockText.length));
  if (!VAGUE_ZONE.test(zone) && zoneNamed(zone) === undefined) return undefined;
  const wall = wallTime(
    [fullYear(year), name ? monthNamed(name) : Number(month), Number(day)],
    [hourOfDay(hour, half), minute, second, fraction],
  );
  return either
    ? { wall, zone, monthFirst: { ...wall, month: wall.day, day: wall.month } }
    : { wall, zone };
}

/** The order that this one date proves, by a number that can be no month. */
export function orderShownBy({ wall, monthFirst }: CalendarTime): DateOrder | undefined {
  if (!monthFirst || wall.day > 31 || wall.month > 31) return undefined;
  if (wall.day > 12) return wall.month <= 12 ? 'dmy' : undefined;
  return wall.month > 12 ? 'mdy' : undefined;
}
