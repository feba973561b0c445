import type { Source } from '../ingest/format.ts';
import type { Standing } from '../model/record.ts';

/** The standing of each file of one capture, by path. A file that is left out is `custody_only`. */
export function standingsOf(files: readonly Source[]): Map<string, Standing> {
  void files;
  return new Map();
}
