import { scaleLinear, scaleUtc } from 'd3-scale';
import type { Axis } from '../../../src-main/reader/axis.ts';
import { formatCount } from '../../ui/format.ts';

interface Ruler {
  /** What the labels leave unsaid: the clock, and the day that they share. */
  readonly caption: string;
  readonly ticks: readonly { readonly position: number; readonly label: string }[];
}

const DAY_MS = 86_400_000;

const written = (date: Date): string[] => date.toISOString().slice(0, -1).split('T');

function labelOf(date: Date, stepMs: number): string {
  const [day = '', time = ''] = written(date);
  if (stepMs >= DAY_MS || date.getTime() % DAY_MS === 0) return day;
  if (stepMs >= 60_000) return time.slice(0, 5);
  return stepMs >= 1000 ? time.slice(0, 8) : time;
}

export function rulerOf(clock: Axis['clock'], from: number, to: number, count: number): Ruler {
  if (clock === 'ordinal') {
    const ordinals = scaleLinear([from, to], [0, 1])
      .ticks(count)
      .filter((tick) => Number.isInteger(tick) && tick >= 0);
    return {
      caption: 'Ordinal',
      ticks: ordinals.map((position) => ({ position, label: formatCount(Math.abs(position)) })),
    };
  }
  const start = new Date(from * 1000);
  const dates = scaleUtc([start, new Date(to * 1000)], [0, 1]).ticks(count);
  const stepMs = Number(dates[1] ?? NaN) - Number(dates[0]) || ((to - from) * 1000) / count;
  return {
    caption: stepMs >= DAY_MS ? 'UTC' : `${written(start)[0]} UTC`,
    ticks: dates.map((date) => ({ position: date.getTime() / 1000, label: labelOf(date, stepMs) })),
  };
}
