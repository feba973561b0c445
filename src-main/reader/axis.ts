import { parseCutoff } from '../model/contract.ts';
import { partitionPoint } from '../model/partition-point.ts';
import { cutoffAdmitting, formatInstant, type Time } from '../model/time.ts';
import type { Evidence } from './evidence.ts';
import { positionOf, type Track } from './track.ts';
import type { View } from './view.ts';

/** A cutoff, and where it lies on the axis: an ordinal, or seconds since 1970. */
export interface Stop {
  readonly cutoff: string;
  readonly position: number;
}

/** The span of time over which an owner's cutoff can be moved. It shows times, never content. */
export interface Axis {
  readonly clock: Track['clock'];
  readonly first: Stop;
  readonly last: Stop;
  /** Every cutoff at which a record becomes readable; empty when they are too many to list. */
  readonly stops: readonly Stop[];
  /** Where the contract's own cutoff lies. */
  readonly position: number | null;
  readonly previous: Stop | null;
  readonly next: Stop | null;
  /** The cutoff before the owner's first record; null where its ordinals start at 0. */
  readonly pre: Stop | null;
}

const MOST_STOPS = 400;

function stopAt(time: Time): Stop {
  return { cutoff: cutoffAdmitting(time) ?? '', position: positionOf(time) ?? 0 };
}

function stopBefore(time: Time): Stop | null {
  if (time.clock === 'instant') {
    const seconds = time.nanos > 0 ? time.seconds : time.seconds - 1;
    return { cutoff: formatInstant({ seconds, nanos: 0 }), position: seconds };
  }
  return time.clock === 'ordinal' && time.ordinal > 0
    ? stopAt({ ...time, ordinal: time.ordinal - 1 })
    : null;
}

function cutoffTimeOf(evidence: Evidence, { contract }: View): Time | undefined {
  if (contract.cutoff !== undefined) return parseCutoff(contract.cutoff);
  return contract.before === undefined ? undefined : evidence.identify(contract.before).time;
}

/** The track that a contract's cutoff moves along: its own clock, else the one that has records. */
export function trackFor(evidence: Evidence, view: View): Track | undefined {
  const { owner, run } = view.contract;
  const stated = cutoffTimeOf(evidence, view)?.clock;
  const clocks =
    stated === 'ordinal' ? (['ordinal', 'instant'] as const) : (['instant', 'ordinal'] as const);
  const allowsOrdinals = (owner ?? run) !== undefined || evidence.owners.length < 2;
  return clocks
    .values()
    .filter((clock) => clock === 'instant' || allowsOrdinals)
    .map((clock) =>
      evidence.track({ owner: clock === 'ordinal' ? (owner ?? run) : owner, run }, clock),
    )
    .find((track) => track.rows.length > 0);
}

export function axisOf(evidence: Evidence, view: View): Axis | null {
  const track = trackFor(evidence, view);
  if (!track) return null;
  const { clock, rows, positions } = track;
  const stop = (at: number): Stop => stopAt(view.time(rows[at] ?? 0));
  const stopIfAny = (at: number): Stop | null => (at >= 0 && at < rows.length ? stop(at) : null);
  const after = (position: number): number =>
    partitionPoint(positions.length, (at) => (positions[at] ?? 0) <= position);

  const stops: Stop[] = [];
  for (let at = 0; at < rows.length && stops.length <= MOST_STOPS; at = after(positions[at] ?? 0)) {
    stops.push(stop(after(positions[at] ?? 0) - 1));
  }
  const time = cutoffTimeOf(evidence, view);
  const position = time?.clock === clock ? positionOf(time) : null;
  const here = position ?? positions.at(-1) ?? 0;
  const earliest = rows.subarray(0, MOST_STOPS).reduce((best, row) => {
    const { seconds } = evidence.catalogue.index.columns;
    return (seconds[row] ?? 0) < (seconds[best] ?? 0) ? row : best;
  });
  return {
    clock,
    first: stop(0),
    last: stop(rows.length - 1),
    stops: stops.length > MOST_STOPS ? [] : stops,
    position,
    previous: stopIfAny(partitionPoint(positions.length, (at) => (positions[at] ?? 0) < here) - 1),
    next: stopIfAny(after(here)),
    pre: stopBefore(view.time(earliest)),
  };
}
