import { z } from 'zod';

/** Narrows admitted records. Every part that is given must hold. */
export const Filter = z.strictObject({
  /** Exact values. */
  where: z.array(z.strictObject({ field: z.string().min(1), value: z.string() })).optional(),
  /** Any one of these kinds, however they are spelled. */
  kinds: z.array(z.string()).optional(),
  /** A field that must not be empty. */
  has: z.string().optional(),
  /** A substring of any field, in any letter case. */
  search: z.string().optional(),
  /** The source's path inside its capture. */
  path: z.string().optional(),
  /** A tag that an investigator gave the record. */
  tag: z.string().optional(),
  /** Only these records. */
  refs: z.array(z.string()).optional(),
});
export type Filter = z.infer<typeof Filter>;
