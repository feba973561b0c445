import { idsIn, type RecordContent } from './record.ts';

/**
 * A log holds more than its model was given. These trace fields say how the two differ. One that
 * speaks of earlier records stands on a later one, so that no record depends on its future.
 */
export interface Marks {
  /** `harness` on a record that no model was given. */
  readonly audience?: 'harness';
  /** Where some fields were for the harness only, the names of the others. */
  readonly given_fields?: string;
  /** Shared by all that one request to a model generated. */
  readonly response_id?: string;
  /** The ids of earlier records that leave the model's context here. */
  readonly rewinds?: string;
  /** The ids of rewound records that come back here. */
  readonly restores?: string;
  /** From here the model has only a summary of its owner's earlier records. */
  readonly compacts?: 'earlier';
  /** The ids of the records that this compaction spares. */
  readonly keeps?: string;
  readonly run_name?: string;
  readonly run_parent?: string;
  readonly run_task?: string;
}

const MARKS: ReadonlySet<string> = new Set<keyof Marks>([
  'audience',
  'given_fields',
  'response_id',
  'rewinds',
  'restores',
  'compacts',
  'keeps',
  'run_name',
  'run_parent',
  'run_task',
]);

/** The kind of history that was copied into a fork: readable to it, and not done by it. */
export const INHERITED = 'inherited';

/** What a format can write down. Silence about anything else is "not recorded". */
export type Recordable =
  | 'times'
  | 'exit_codes'
  | 'permissions'
  | 'denials'
  | 'system_prompt'
  | 'reasoning'
  | 'sub_agents'
  | 'rewinds'
  | 'compactions'
  | 'outcome';

export function isMark(traceField: string): boolean {
  return MARKS.has(traceField);
}

/** The names of a record's fields that no model was given. */
export function harnessFieldsOf({ trace, fields }: RecordContent): string[] {
  if (trace['given_fields'] === undefined) return [];
  const given = idsIn(trace['given_fields']);
  return Object.keys(fields).filter((name) => !given.includes(name));
}

/** The record without what only the harness saw. */
export function asGiven<Content extends RecordContent>(content: Content): Content {
  const hidden = harnessFieldsOf(content);
  const fields = Object.entries(content.fields).filter(([name]) => !hidden.includes(name));
  return { ...content, fields: Object.fromEntries(fields) };
}
