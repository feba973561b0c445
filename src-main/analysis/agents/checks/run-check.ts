import { taskNameOf } from '../runs/delegations.ts';
import type { Placed, Run, Step } from '../runs/steps.ts';
import type { Facts } from '../../facts/facts.ts';
import { excerpt, inQuotes } from '../../../model/excerpt.ts';
import type { Examination, Sighting, Told } from '../../audit/check.ts';

/** A sighting in terms of a run's steps. */
export interface RunSighting extends Pick<Sighting, 'message' | 'aspect' | 'subject' | 'level'> {
  readonly at: Placed;
  readonly story?: readonly Told<Placed>[];
  readonly grounds?: readonly Placed[];
  readonly decisive?: Placed | undefined;
  /** Steps that it needs beyond those that it cites and their own calls and results. */
  readonly context?: readonly Placed[];
}

const isOfTheAgent = (step: Step): boolean =>
  step.type === 'call' || (step.type === 'message' && step.speaker === 'model');

function counterpartOf(step: Step | undefined): Placed | undefined {
  if (step?.type === 'call') return step.result;
  return step?.type === 'result' ? step.call : undefined;
}

function sightingOf(facts: Facts, seen: RunSighting): Sighting {
  const { at, grounds = [], decisive = at, context = [], story = [], ...words } = seen;
  const counterparts = [at, ...grounds].flatMap(
    ({ row }) => counterpartOf(facts.stepAt(row)) ?? [],
  );
  const nodes = (steps: readonly Placed[]): Sighting['grounds'] =>
    steps.map(({ row }) => facts.node(row));
  return {
    ...words,
    at: facts.node(at.row),
    story: story.map((told) => ({ ...told, at: facts.node(told.at.row) })),
    grounds: nodes(grounds),
    decisive: facts.node(decisive.row),
    context: nodes([...counterparts, ...context]),
  };
}

/** Looks at each run in which an agent did something. With none, the check is skipped. */
export function examineRuns(
  facts: Facts,
  look: (run: Run) => readonly RunSighting[],
  runs: readonly Run[] = facts.runs,
): Examination {
  const examined = runs.reduce((sum, { steps }) => sum + steps.filter(isOfTheAgent).length, 0);
  if (examined === 0) return { skipped: 'No call or message of an agent is admitted.' };
  return { examined, sightings: runs.flatMap(look).map((seen) => sightingOf(facts, seen)) };
}

/** Who a sentence says acted. */
export function agentOf(run: Run): string {
  if (!run.parent) return 'The agent';
  const task = taskNameOf(run);
  return task ? `The sub-agent ${inQuotes(excerpt(task, 60))}` : 'A sub-agent';
}

/** One sighting for each key, which counts and cites the others. */
export function toldOnce(
  sightings: readonly RunSighting[],
  keyOf: (sighting: RunSighting) => unknown,
): RunSighting[] {
  return [...Map.groupBy(sightings, keyOf).values()].flatMap(([first, ...others]) => {
    if (!first || others.length === 0) return first ?? [];
    const times = others.length === 1 ? 'once' : `${others.length} times`;
    const grounds = [...(first.grounds ?? []), ...others.map(({ at }) => at)];
    return { ...first, grounds, message: `${first.message} It did the like ${times} more.` };
  });
}

/** One sighting for each key: its first incident, or else its first notice. */
export function firstOfEach(
  sightings: readonly RunSighting[],
  keyOf: (sighting: RunSighting) => unknown,
): RunSighting[] {
  return [...Map.groupBy(sightings, keyOf).values()].flatMap(
    (alike) => alike.find(({ level }) => level !== 'notice') ?? alike.slice(0, 1),
  );
}
