import type { Column } from '../../../src-main/authority/columns.ts';
import type { Gap } from '../../../src-main/authority/gaps.ts';
import type { Power } from '../../../src-main/facts/policy.ts';
import type { Grade } from '../../../src-main/model/link.ts';

export const COLUMN_TITLES: Record<Column, string> = {
  work: 'Work',
  observation: 'Observation',
  attention: 'Attention',
  citation: 'Citation',
  decision: 'Decision',
  write: 'Lifecycle write',
};

export const GRADE_MEANINGS: Record<Grade, string> = {
  observed: 'A digest, or a matched write and read, bears it out',
  declared: 'A field of the record says so',
  inferred: 'An id appears in free text',
  asserted: 'An investigator added it',
};

export const GAP_TITLES: Record<Gap['type'], string> = {
  uncited: 'Uncited',
  undecided: 'No decision cites it',
  no_basis: 'Nothing cited',
  not_applied: 'No write cites it',
  no_decision: 'No decision cited',
  not_admitted: 'Not admitted',
};

export const POWERS: Record<Power, { title: string; may: string }> = {
  deliver: { title: 'Deliver', may: 'submit work' },
  observe: { title: 'Observe', may: 'keep facts' },
  raise_attention: { title: 'Raise attention', may: 'say who should look' },
  adjudicate: { title: 'Adjudicate', may: 'accept, return, reject' },
  write_lifecycle: { title: 'Write lifecycle', may: 'apply a decision' },
};

const INSTANT = /^(.+)T(\d\d:\d\d:\d\d)(?:\.\d+)?Z$/;

/** An instant as its time of day. Given the time before it, the date is shown where it changes. */
export function briefTime(time: string | null, previous = time): string {
  if (time === null) return 'undated';
  const [, day, clock] = INSTANT.exec(time) ?? [];
  if (!day) return /^\d+$/.test(time) ? `#${time}` : time;
  return previous?.startsWith(day) ? `${clock}Z` : `${day} ${clock}Z`;
}

/** Whether a time of day alone would leave a reader in doubt. */
export function spansDays(times: readonly (string | null)[]): boolean {
  return new Set(times.flatMap((time) => /^\d{4}-\d\d-\d\d/.exec(time ?? '')?.[0] ?? [])).size > 1;
}
