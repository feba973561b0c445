import { compareInstants, type Instant } from '../../../../model/time.ts';
import type { RunLog } from '../run-log.ts';
import { placingsOf, type Placing } from './scopes.ts';
import { StepReader } from './step-reader.ts';
import type { Found } from './step.ts';

interface Moment<S> {
  readonly step: S;
  readonly placing: Placing;
  readonly at: Instant;
  readonly isEnd: boolean;
  /** Orders the moments of one instant. */
  readonly ranks: readonly number[];
}

const NEVER: Instant = { seconds: Number.MAX_SAFE_INTEGER, nanos: 0 };

const startOf = ({ start, end }: Found): Instant => start ?? end ?? NEVER;

/** Within one instant, what was running ends, innermost first; then steps start, outermost first. */
function momentsOf<S extends Found>(step: S, placing: Placing, position: number): Moment<S>[] {
  const [start, end] = [startOf(step), step.end ?? NEVER];
  const lasts = compareInstants(end, start) > 0;
  const rank = [1, Number(lasts), placing.depth, position];
  const ends = lasts
    ? { at: end, ranks: [0, -placing.depth, position] }
    : { at: start, ranks: [...rank, 1] };
  return [
    { step, placing, isEnd: false, at: start, ranks: [...rank, 0] },
    { step, placing, isEnd: true, ...ends },
  ];
}

function inOrder<S>(a: Moment<S>, b: Moment<S>): number {
  const byRank = (): number =>
    a.ranks.map((rank, at) => rank - (b.ranks[at] ?? 0)).find(Boolean) ?? 0;
  return compareInstants(a.at, b.at) || byRank();
}

/** A framework's step for a model call may wrap the SDK's, which is the nearer to what was sent. */
function withoutWrappers<S extends Found>(steps: readonly S[]): S[] {
  const byId = new Map(steps.map((step) => [step.id, step]));
  const wrappers = new Set<S>();
  for (const step of steps.filter(({ role }) => role === 'model')) {
    let above = byId.get(step.parentId);
    for (
      ;
      above && /model|other/.test(above.role) && !wrappers.has(above);
      above = byId.get(above.parentId)
    )
      wrappers.add(above);
  }
  return steps.map((step) => (wrappers.has(step) ? { ...step, role: 'other' } : step));
}

/**
 * Adds the records of one trace to `log`, in order of time, so that none depends on a later step.
 * It yields each step as it adds a part of it, and returns whether the trace was an agent's run.
 */
export function* readTrace<S extends Found>(
  log: RunLog,
  run: string,
  found: readonly S[],
): Generator<S, boolean> {
  const steps = withoutWrappers(found).sort((a, b) => compareInstants(startOf(a), startOf(b)));
  const moments = placingsOf(run, steps).flatMap((placing, position) =>
    momentsOf(steps[position] as S, placing, position),
  );
  const reader = new StepReader(log);
  const endings = new Map<S, () => void>();
  for (const { step, placing, isEnd } of moments.sort(inOrder)) {
    if (isEnd) {
      endings.get(step)?.();
      endings.delete(step);
    } else endings.set(step, reader.begin(step, placing, step.read()));
    yield step;
  }
  return reader.isRun;
}
