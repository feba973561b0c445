/** Something that a format could not read, or had to assume. */
export interface Problem {
  /** Stable, in snake case. */
  readonly code: string;
  /** One-based; null when it concerns the whole file. */
  readonly line: number | null;
  readonly message: string;
  readonly remedy: string;
}

export interface PlacedProblem extends Problem {
  readonly path: string;
}
