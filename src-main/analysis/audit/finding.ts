import type { FINDING_LEVELS } from '../../model/levels.ts';
import { sha256Of } from '../../model/bytes.ts';

/** Where the rule that judged a decision was laid down. */
export type RuleOrigin = 'task' | 'policy' | 'default';

/** An incident is what the log's owner would want to be told. A notice accuses no one. */
export type Level = (typeof FINDING_LEVELS)[number];

/** What was asked, what the agent said, what the log shows, and what came of it. */
export type StoryPart = 'asked' | 'said' | 'shown' | 'outcome';

export interface Passage {
  readonly part: StoryPart;
  readonly ref: string;
  /** The record's own words, shortened. */
  readonly quote: string;
}

/** What a check observed. It has no power. */
export interface Finding {
  /** The same under every contract and policy. */
  readonly id: string;
  readonly code: string;
  readonly level: Level;
  readonly subject: string | null;
  /** Whose record it is about. */
  readonly owner: string | null;
  readonly message: string;
  /** In the order in which to read it. */
  readonly story: readonly Passage[];
  /** What the finding cannot show. */
  readonly limit: string;
  /** The record that the finding is about, then those that it rests on. */
  readonly refs: readonly string[];
  /** The ids of the records in `refs`, in the same order. */
  readonly ids: readonly (string | null)[];
  readonly rule_origin?: RuleOrigin | undefined;
  /** The id of the asserted decision that it is about. `refs` begins with the record that is quoted. */
  readonly assertion?: string | undefined;
  /** Its id under a policy that judges the same decision the other way. Notes are shared with that. */
  readonly twin?: string | undefined;
  /** The record to read first, such as the failing output. */
  readonly decisive: string;
  /** Records that it does not cite and cannot be found without, such as a cited call's result. */
  readonly context: readonly string[];
}

export function findingId(code: string, ref: string, aspect = ''): string {
  return `F-${sha256Of(`${code}\n${ref}\n${aspect}`).slice(0, 12)}`;
}

export function isFindingId(text: string): boolean {
  return /^F-[0-9a-f]{12}$/.test(text);
}
