import type { ImportSettings } from '../../model/import-settings.ts';
import { placeInZone, type WallTime } from '../../model/parse-time.ts';
import type { ClockTime, Time } from '../../model/time.ts';
import { orderShownBy, parseCalendarTime, type CalendarTime, type DateOrder } from './calendar.ts';
import type { Doubt } from './doubts.ts';
import {
  couldBeSerial,
  epochBySize,
  isWhole,
  ORDINAL_LIMIT,
  parseDecimal,
  wallOfSerial,
  type Decimal,
} from './numbers.ts';
import { parseStamp } from './stamp.ts';
import { zoneNamed } from './zones.ts';

/** What only the whole of a file can tell about one of its times. */
interface Habits {
  readonly orders: ReadonlySet<DateOrder>;
  readonly hasSerials: boolean;
}

function habitsOf(times: Iterable<string>): Habits {
  const orders = new Set<DateOrder>();
  let hasSerials = false;
  for (const text of times) {
    const number = parseDecimal(text);
    if (number) hasSerials ||= couldBeSerial(number) && !isWhole(number);
    const calendar = number ? undefined : parseCalendarTime(text);
    const order = calendar && orderShownBy(calendar);
    if (order) orders.add(order);
  }
  return { orders, hasSerials };
}

function spanning(one: ClockTime, other: ClockTime): ClockTime {
  const [first, last] = one.seconds <= other.seconds ? [one, other] : [other, one];
  return { ...first, spread: last.seconds + last.spread - first.seconds };
}

export function looksLikeTime(text: string): boolean {
  return !parseDecimal(text) && parseCalendarTime(text) !== undefined;
}

/** Reads the times of one file in any usual form. What it cannot know widens the interval. */
export class TimeReader {
  readonly #settings: ImportSettings;
  readonly #allTimes: () => Iterable<string>;
  readonly #doubt: (doubt: Doubt) => void;
  #habits: Habits | undefined;

  /** `allTimes` goes through the file again. It is called once at most, and only if need be. */
  constructor(
    settings: ImportSettings,
    allTimes: () => Iterable<string>,
    doubt: (doubt: Doubt) => void,
  ) {
    this.#settings = settings;
    this.#allTimes = allTimes;
    this.#doubt = doubt;
  }

  /**
   * Undefined if malformed. `zone` is what the file says apart from the time itself, and `isDate`
   * that the column is one of dates, where a whole number is no ordinal.
   */
  read(text: string, zone = '', isDate = false): Time | undefined {
    const stamp = parseStamp(text);
    if (stamp) return stamp;
    const number = parseDecimal(text);
    const isCompactDate = /^(?:19|20)\d{12}$/.test(text) || (isDate && /^\d{8}$/.test(text));
    const calendar = number && !isCompactDate ? undefined : parseCalendarTime(text);
    if (calendar) return this.#fromCalendar(calendar, calendar.zone || zone);
    return number && this.#fromNumber(number, zone, isDate);
  }

  #fromNumber(number: Decimal, zone: string, isDate: boolean): Time | undefined {
    const size = Number(number.whole);
    if (size >= ORDINAL_LIMIT) return epochBySize(number);
    if (couldBeSerial(number) && (!isWhole(number) || isDate || this.#fileHabits().hasSerials)) {
      const isDay = isWhole(number) && !this.#fileHabits().hasSerials;
      return this.#place(wallOfSerial(number, isDay), zone);
    }
    return isWhole(number) ? { clock: 'ordinal', ordinal: size } : undefined;
  }

  #fromCalendar(calendar: CalendarTime, zone: string): Time | undefined {
    const { wall, monthFirst } = calendar;
    if (!monthFirst || wall.day === wall.month) return this.#place(wall, zone);
    const order = this.#settings.dateOrder ?? orderShownBy(calendar) ?? this.#orderOfFile();
    if (order) return this.#place(order === 'dmy' ? wall : monthFirst, zone);
    const one = this.#place(wall, zone);
    const other = placeInZone(monthFirst, zoneNamed(zone) ?? this.#settings.zone);
    if (!one || !other) return undefined;
    this.#doubt(this.#fileHabits().orders.size > 1 ? 'date_order_mixed' : 'date_order_unknown');
    return spanning(one, other);
  }

  #orderOfFile(): DateOrder | undefined {
    const [order, another] = this.#fileHabits().orders;
    return another ? undefined : order;
  }

  #place(wall: WallTime, written: string): ClockTime | undefined {
    const named = written ? zoneNamed(written) : undefined;
    const zone = named ?? this.#settings.zone;
    const time = placeInZone(wall, zone);
    if (time && zone === undefined) this.#doubt('zone_unknown');
    else if (time && written && named === undefined) this.#doubt('zone_replaced');
    return time;
  }

  #fileHabits(): Habits {
    return (this.#habits ??= habitsOf(this.#allTimes()));
  }
}
