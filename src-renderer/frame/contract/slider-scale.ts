import type { Axis } from '../../../src-main/reader/axis.ts';
import { cutoffAt, stopsOf } from '../../state/cutoffs.ts';

/** Between a share of the slider's length and a cutoff. The far end is no cutoff at all. */
interface SliderScale {
  readonly ticks: readonly number[];
  shareOf(position: number): number;
  cutoffOf(share: number): string | undefined;
}

const MOST_TICKS = 60;
const LAST_RECORD_SHARE = 0.97;
const PIXELS = 500;

/** Evenly spaced, so that records a millisecond apart are as easy to reach as those a day apart. */
function scaleOfStops(axis: Axis): SliderScale {
  const stops = stopsOf(axis);
  return {
    ticks: stops.length > MOST_TICKS ? [] : stops.map((_, at) => at / stops.length),
    shareOf(position) {
      if (position === Infinity) return 1;
      const at = stops.findLastIndex((stop) => stop.position <= position);
      return Math.max(0, at + (stops[at]?.position === position ? 0 : 0.5)) / stops.length;
    },
    cutoffOf: (share) => stops[Math.round(Math.max(0, share) * stops.length)]?.cutoff,
  };
}

function scaleOfTime(axis: Axis): SliderScale {
  const start = axis.pre ?? axis.first;
  const length = (axis.last.position - start.position) / LAST_RECORD_SHARE;
  return {
    ticks: [],
    shareOf: (position) => Math.max(0, Math.min(1, (position - start.position) / length)),
    cutoffOf(share) {
      if (share <= 0) return start.cutoff;
      if (share >= LAST_RECORD_SHARE)
        return share > (1 + LAST_RECORD_SHARE) / 2 ? undefined : axis.last.cutoff;
      return cutoffAt(axis, start.position + share * length, length / PIXELS);
    },
  };
}

export function sliderScale(axis: Axis): SliderScale {
  return axis.stops.length > 0 ? scaleOfStops(axis) : scaleOfTime(axis);
}
