import { z } from 'zod';

/** What a user may state about files in place of what would be detected. */
export const ImportSettings = z.strictObject({
  /** For records that name no owner. */
  owner: z.string().min(1).optional(),
  /** An IANA zone, for times that state none. */
  zone: z.string().min(1).optional(),
  encoding: z.string().min(1).optional(),
  dateOrder: z.enum(['dmy', 'mdy']).optional(),
  /** Trace field to column name. An empty name leaves the field unmapped. */
  map: z.record(z.string(), z.string()).optional(),
  delimiter: z.string().length(1).optional(),
  /** The one-based line of the header; 0 for a table that has none. */
  headerLine: z.int().min(0).optional(),
  /** A format's id, in place of recognising it. */
  format: z.string().optional(),
});
export type ImportSettings = z.infer<typeof ImportSettings>;
