import { z } from 'zod';
import { parseIsoTime } from './parse-time.ts';
import type { Standing } from './record.ts';
import { Refusal } from './refusal.ts';
import type { ClockTime, OrdinalTime } from './time.ts';

/** Whose evidence, up to when, and how well attested. `{}` is the default contract. */
export const Contract = z.strictObject({
  owner: z.string().optional(),
  /** That owner and its sub-agents. */
  run: z.string().optional(),
  /** An instant with a zone, or an ordinal. Inclusive. */
  cutoff: z.string().optional(),
  /** A record's ref or unique id: what its owner's model had when it took that step. */
  before: z.string().optional(),
  /** With `before`: all that was logged before that record, whoever owns it. */
  allOwners: z.boolean().optional(),
  /** `standard` unless stated. */
  integrity: z.enum(['lenient', 'standard', 'strict']).optional(),
  /** Declares that the record is complete, so that silence means `no`. */
  complete: z.boolean().optional(),
});
export type Contract = z.infer<typeof Contract>;

/** In the order in which the reader tries them. */
export const REJECTIONS = [
  'withdrawn',
  'wrong_owner',
  'owner_unknown',
  'after_cutoff',
  'time_unknown',
  'out_of_context',
  'integrity_mismatch',
  'unregistered',
] as const;

export type Rejection = (typeof REJECTIONS)[number];

/** How many records were rejected, by reason. Zeros are left out. */
export type Tally = Partial<Record<Rejection, number>>;

/** Whether a contract asks for the agent's view at a step, as against the run's record. */
export function isAgentsView({ before, allOwners }: Contract): boolean {
  return before !== undefined && !allOwners;
}

export function rejectionByStanding(
  standing: Standing,
  level: Contract['integrity'] = 'standard',
): Rejection | undefined {
  if (standing === 'mismatch') return 'integrity_mismatch';
  if (standing === 'unregistered' && level !== 'lenient') return 'unregistered';
  if (standing === 'custody_only' && level === 'strict') return 'unregistered';
  return undefined;
}

export function parseCutoff(text: string): ClockTime | OrdinalTime {
  if (/^\d{1,15}$/.test(text.trim())) return { clock: 'ordinal', ordinal: Number(text) };
  const time = parseIsoTime(text);
  if (time?.spread === 0) return time;
  throw new Refusal('bad_cutoff', {
    message: time
      ? `The cutoff "${text}" lacks a time of day or a zone, so it is no single moment.`
      : `The cutoff "${text}" is neither a moment nor an ordinal.`,
    remedy: 'Write a moment with its zone, such as 2031-02-03T09:30:00Z, or an ordinal such as 2.',
  });
}

export function contractInWords(contract: Contract): string {
  const { owner, run, cutoff, before, allOwners, integrity, complete } = contract;
  const parts = [
    (owner ?? run) === undefined && (allOwners ? 'all owners' : 'any owner'),
    owner !== undefined && `owner ${owner}`,
    run !== undefined && `run ${run} with its sub-agents`,
    cutoff !== undefined && `cutoff ${cutoff}`,
    before !== undefined && `before record ${before}`,
    (cutoff ?? before) === undefined && 'no cutoff',
    `${integrity ?? 'standard'} integrity`,
    complete && 'declared complete',
  ];
  return parts.filter(Boolean).join(', ');
}
