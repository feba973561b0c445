import { CLOCK, DAY_PRECISION } from '../case/codes.ts';
import {
  rejectionByStanding,
  REJECTIONS,
  type Contract,
  type Rejection,
  type Tally,
} from '../model/contract.ts';
import { STANDINGS } from '../model/record.ts';
import { latestOf, type ClockTime, type OrdinalTime } from '../model/time.ts';
import type { RecordIndex } from './record-index.ts';

/** A moment that records must not pass: a cutoff, or the time of a record. */
export interface Bound {
  readonly time: ClockTime | OrdinalTime;
  /** Records at the very moment are readable if their row is below this. */
  readonly tiesBelowRow: number;
  /** Set where an ordinal is a position in one owner's sequence and in no other. */
  readonly ordinalOwner?: string;
}

export interface Terms {
  readonly owner: string | undefined;
  readonly bounds: readonly Bound[];
  /** `none` is for the naive reader alone. */
  readonly integrity: Contract['integrity'] | 'none';
}

export interface Admission {
  /** For each row, 0 if it is admitted, else one more than its position in `REJECTIONS`. */
  readonly verdicts: Uint8Array;
  readonly admitted: Uint32Array;
  readonly rejected: Tally;
}

const ADMITTED = 0;
const verdictFor = (reason: Rejection | undefined): number =>
  reason ? REJECTIONS.indexOf(reason) + 1 : ADMITTED;
const WRONG_OWNER = verdictFor('wrong_owner');
const OWNER_UNKNOWN = verdictFor('owner_unknown');
const AFTER_CUTOFF = verdictFor('after_cutoff');
const TIME_UNKNOWN = verdictFor('time_unknown');

export function reasonOf(verdict: number | undefined): Rejection | undefined {
  return verdict ? REJECTIONS[verdict - 1] : undefined;
}

/** Works on the columns directly: it runs for every record each time that the cutoff moves. */
function timeJudge(
  index: RecordIndex,
  { time, tiesBelowRow, ordinalOwner }: Bound,
): (row: number) => number {
  const { clock, seconds, nanos, spread, precision, owner } = index.columns;
  const boundClock = CLOCK[time.clock];
  const from = time.clock === 'instant' ? time : { seconds: time.ordinal, nanos: 0 };
  const to = time.clock === 'instant' ? latestOf(time) : from;
  const isPoint = time.clock === 'ordinal' || time.spread === 0;
  const onlyOwner =
    ordinalOwner === undefined ? undefined : index.dictionaries.owner.find(ordinalOwner);
  return (row) => {
    if (clock[row] !== boundClock || (onlyOwner !== undefined && owner[row] !== onlyOwner))
      return TIME_UNKNOWN;
    const start = seconds[row] ?? 0;
    const startNanos = nanos[row] ?? 0;
    const isDay = precision[row] === DAY_PRECISION;
    const end = start + (spread[row] ?? 0) - (isDay ? 1 : 0);
    const endAgainstBound = end - from.seconds || (isDay ? 999_999_999 : startNanos) - from.nanos;
    if (endAgainstBound < 0 || (endAgainstBound === 0 && row < tiesBelowRow)) return ADMITTED;
    const startAgainstBound = start - to.seconds || startNanos - to.nanos;
    const isAfter =
      startAgainstBound > 0 || (startAgainstBound === 0 && isPoint && row >= tiesBelowRow);
    return isAfter || row === tiesBelowRow ? AFTER_CUTOFF : TIME_UNKNOWN;
  };
}

function allBounds(index: RecordIndex, bounds: readonly Bound[]): (row: number) => number {
  const [first, second] = bounds.map((bound) => timeJudge(index, bound));
  if (!first || !second) return first ?? ((): number => ADMITTED);
  return (row) => (second(row) === AFTER_CUTOFF ? AFTER_CUTOFF : first(row) || second(row));
}

/** Also rejects the admitted rows that are not kept. The tally stays that of the contract. */
export function narrow(
  { verdicts, admitted, rejected }: Admission,
  isKept: (row: number) => boolean,
): Admission {
  const narrowed = verdicts.slice();
  for (const row of admitted) if (!isKept(row)) narrowed[row] = verdictFor('unregistered');
  return {
    verdicts: narrowed,
    admitted: admitted.filter((row) => narrowed[row] === ADMITTED),
    rejected,
  };
}

/** Admits each row of `order`, or gives it the first reason that applies. */
export function admit(index: RecordIndex, order: Uint32Array, terms: Terms): Admission {
  const { owner: owners, standing } = index.columns;
  const wantedOwner =
    terms.owner === undefined ? undefined : index.dictionaries.owner.find(terms.owner) || -1;
  const judgeTime = allBounds(index, terms.bounds);
  const { integrity } = terms;
  const byStanding = STANDINGS.map((name) =>
    integrity === 'none' ? ADMITTED : verdictFor(rejectionByStanding(name, integrity)),
  );

  const verdicts = new Uint8Array(index.size);
  const admitted = new Uint32Array(order.length);
  const counts = new Uint32Array(REJECTIONS.length + 1);
  for (let at = 0; at < order.length; at++) {
    const row = order[at] ?? 0;
    let verdict: number;
    if (wantedOwner !== undefined && owners[row] !== wantedOwner) {
      verdict = owners[row] === 0 ? OWNER_UNKNOWN : WRONG_OWNER;
    } else {
      verdict = judgeTime(row) || (byStanding[standing[row] ?? 0] ?? ADMITTED);
    }
    const earlier = counts[verdict] ?? 0;
    counts[verdict] = earlier + 1;
    verdicts[row] = verdict;
    if (verdict === ADMITTED) admitted[earlier] = row;
  }
  const tally = REJECTIONS.map((reason) => [reason, counts[verdictFor(reason)]]).filter(
    ([, count]) => count,
  );
  return {
    verdicts,
    admitted: admitted.subarray(0, counts[ADMITTED]),
    rejected: Object.fromEntries(tally) as Tally,
  };
}
