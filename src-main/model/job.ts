export interface Progress {
  /** What is being done, in words for the user. */
  readonly step: string;
  readonly done: number;
  readonly total: number;
}

/** Long work reports between batches. SQLite cannot be interrupted, so that is where it stops. */
export interface Job {
  /** Throws a `cancelled` refusal once the user has asked to stop. */
  report(progress: Progress): void;
}

export const unwatchedJob: Job = { report: () => undefined };
