import type { Output } from '../../host/index.ts';

export type Run = Output<'runs.audited'>['runs'][number];

export const FILTERS = {
  all: () => true,
  findings: ({ findings }) => findings > 0,
  failed: ({ outcome }) => outcome === 'failed',
  passed: ({ outcome }) => outcome === 'passed',
  errors: ({ errors }) => errors > 0,
  denied: ({ denied }) => denied > 0,
} satisfies Record<string, (run: Run) => boolean>;

export type SortKey = 'name' | 'task' | 'outcome' | 'tool_calls' | 'errors' | 'denied' | 'findings';

export interface Arrangement {
  readonly search: string;
  readonly show: keyof typeof FILTERS;
  /** Without one, runs keep the order in which they begin. */
  readonly sort: SortKey | undefined;
  readonly isDescending: boolean;
  readonly isGrouped: boolean;
}

export interface RunRow {
  readonly run: Run;
  readonly depth: number;
  /** False for a parent that is there only for the sake of a sub-agent. */
  readonly isMatch: boolean;
}

export interface TaskRow {
  readonly task: string | null;
  /** All of the task's runs, whatever the filter shows. */
  readonly trials: readonly Run[];
}

const IN_ORDER = new Intl.Collator('en', { numeric: true });

function comparing({ sort, isDescending }: Arrangement): (a: Run, b: Run) => number {
  return (a, b) => {
    const [one, other] = sort ? [a[sort], b[sort]] : [null, null];
    if (one === null || other === null) return Number(one === null) - Number(other === null);
    return IN_ORDER.compare(String(one), String(other)) * (isDescending ? -1 : 1);
  };
}

/** A run whose parent is not listed is a root, and so is each run in a ring of parents. */
function parentsOf(runs: readonly Run[]): (run: Run) => Run | undefined {
  const byOwner = new Map(runs.map((run) => [run.owner, run]));
  const named = ({ parent }: Run): Run | undefined =>
    parent === null ? undefined : byOwner.get(parent);
  return (run) => {
    const seen = new Set<Run>();
    for (let above = named(run); above && !seen.has(above); above = named(above)) seen.add(above);
    return seen.has(run) ? undefined : named(run);
  };
}

/** The rows of the table: each run under its parent, and if grouped, each tree under its task. */
export function arrange(runs: readonly Run[], arrangement: Arrangement): (RunRow | TaskRow)[] {
  const needle = arrangement.search.trim().toLowerCase();
  const matches = (run: Run): boolean =>
    FILTERS[arrangement.show](run) &&
    [run.name, run.owner, run.task, run.opening].some((text) =>
      text?.toLowerCase().includes(needle),
    );
  const childrenOf = Map.groupBy(runs.toSorted(comparing(arrangement)), parentsOf(runs));
  const rowsOf = (run: Run, depth = 0): RunRow[] => {
    const below = (childrenOf.get(run) ?? []).flatMap((child) => rowsOf(child, depth + 1));
    const isMatch = matches(run);
    return isMatch || below.length > 0 ? [{ run, depth, isMatch }, ...below] : [];
  };

  const roots = childrenOf.get(undefined) ?? [];
  if (!arrangement.isGrouped) return roots.flatMap((run) => rowsOf(run));
  return [...Map.groupBy(roots, ({ task }) => task)].flatMap(([task, trials]) => {
    const rows = trials.flatMap((run) => rowsOf(run));
    return rows.length > 0 ? [{ task, trials }, ...rows] : [];
  });
}

/** Gives, for a failed run, the first trial of its task that passed. */
export function passingTwins(runs: readonly Run[]): (run: Run) => Run | undefined {
  const passed = Map.groupBy(runs.filter(FILTERS.passed), ({ task }) => task);
  return (run) =>
    FILTERS.failed(run) && run.task !== null ? passed.get(run.task)?.[0] : undefined;
}
