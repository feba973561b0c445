import type { Rejection } from '../model/contract.ts';
import { partitionPoint } from '../model/partition-point.ts';
import { trackFor } from './axis.ts';
import type { Evidence } from './evidence.ts';
import type { View } from './view.ts';

export interface TimelineWindow {
  readonly laneBy: 'actor' | 'kind' | 'owner';
  /** Positions on the axis. The whole of it where they are left out. */
  readonly from?: number;
  readonly to?: number;
  readonly buckets: number;
  /** Puts rejected records in their lanes too. Otherwise they share one lane with no name. */
  readonly hindsight?: boolean;
}

export interface Lane {
  /** Empty for records that have no actor, kind or owner; null for "all the others". */
  readonly name: string | null;
  /** Records in each bucket. */
  readonly counts: number[];
}

export interface Mark {
  readonly row: number;
  readonly position: number;
  /** A position in `lanes`; null for a rejected record without hindsight. */
  readonly lane: number | null;
  readonly rejection: Rejection | null;
}

export interface Timeline {
  readonly from: number;
  readonly to: number;
  readonly lanes: readonly Lane[];
  readonly rejectedCounts: number[];
  /** Single records, once the window holds few enough; until then, only density. */
  readonly marks: readonly Mark[] | null;
}

const NO_LANE = -1;
const MOST_LANES = 12;
const MOST_MARKS = 600;

/** The contract's owner over time. Lanes come only from records that may be shown. */
export function timelineOf(
  evidence: Evidence,
  view: View,
  window: TimelineWindow,
): Timeline | null {
  const track = trackFor(evidence, view);
  if (!track) return null;
  const { rows, positions } = track;
  const {
    from = positions[0] ?? 0,
    to = positions.at(-1) ?? 0,
    buckets,
    laneBy,
    hindsight,
  } = window;
  const { columns, dictionaries } = evidence.catalogue.index;
  const first = partitionPoint(rows.length, (at) => (positions[at] ?? 0) < from);
  const end = partitionPoint(rows.length, (at) => (positions[at] ?? 0) <= to);

  const codes = columns[laneBy];
  const names: Lane['name'][] = [];
  const laneByCode = new Int32Array(dictionaries[laneBy].values.length).fill(NO_LANE);
  const openLane = (code: number): number => {
    if (names.length < MOST_LANES) names.push(dictionaries[laneBy].values[code] ?? '');
    else names[MOST_LANES] = null;
    return (laneByCode[code] = names.length - 1);
  };

  // One run of buckets for each lane, after a first run for the records that have none.
  const counts = new Uint32Array((MOST_LANES + 2) * buckets);
  const marks: Mark[] | null = end - first <= MOST_MARKS ? [] : null;
  const bucketsPerUnit = buckets / (to - from || 1);
  for (let at = first; at < end; at++) {
    const row = rows[at] ?? 0;
    const position = positions[at] ?? 0;
    let lane = NO_LANE;
    if (hindsight || view.isAdmitted(row)) {
      lane = laneByCode[codes[row] ?? 0] ?? NO_LANE;
      if (lane === NO_LANE) lane = openLane(codes[row] ?? 0);
    }
    const cell =
      (lane + 1) * buckets + Math.min(buckets - 1, ((position - from) * bucketsPerUnit) | 0);
    counts[cell] = (counts[cell] ?? 0) + 1;
    marks?.push({
      row,
      position,
      lane: lane === NO_LANE ? null : lane,
      rejection: view.rejectionOf(row) ?? null,
    });
  }
  const countsOf = (lane: number): number[] => [
    ...counts.subarray((lane + 1) * buckets, (lane + 2) * buckets),
  ];
  const lanes = names.map((name, lane) => ({ name, counts: countsOf(lane) }));
  return { from, to, lanes, rejectedCounts: countsOf(NO_LANE), marks };
}
