/** Something that a format could not read, or had to assume. */
export interface Problem {
  /** Stable, in snake case. */
  readonly code: string;
  /** One-based; null when it concerns the whole file. */
  readonly line: number | null;
  readonly message: string;
  readonly remedy: string;
}

/** These tell of a repeat that was counted once. Nothing is lost, and nothing needs doing. */
export const HARMLESS_PROBLEMS: readonly string[] = ['repeated_line', 'repeated_spans'];

export interface PlacedProblem extends Problem {
  readonly path: string;
}

/** A problem, and how many others it stands for. */
export interface ToldProblem extends PlacedProblem {
  readonly more: number;
  /** How many files have it. */
  readonly files: number;
}

const MANY_FILES = 3;

/** A kind of problem that is harmless, or that many files share, is told once. So is each that has one `keyOf`. */
export function toldOnce(
  problems: readonly PlacedProblem[],
  keyOf: (problem: PlacedProblem) => unknown = (problem) => problem,
): ToldProblem[] {
  const filesWith = (some: readonly PlacedProblem[]): number =>
    new Set(some.map(({ path }) => path)).size;
  const kinds = Map.groupBy(problems, ({ code }) => code);
  const isToldOnce = (code: string): boolean =>
    HARMLESS_PROBLEMS.includes(code) || filesWith(kinds.get(code) ?? []) >= MANY_FILES;
  const shared = new Set(kinds.keys().filter(isToldOnce));
  const groups = Map.groupBy(problems, (problem) =>
    shared.has(problem.code) ? kinds.get(problem.code) : keyOf(problem),
  );
  return [...groups.values()].flatMap((group) =>
    group
      .slice(0, 1)
      .map((first) => ({ ...first, more: group.length - 1, files: filesWith(group) })),
  );
}
