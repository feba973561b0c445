import type { Staged, WritableCase } from '../store/case-file.ts';
import type { StoredSource } from '../store/streams.ts';
import type { Job } from '../model/job.ts';
import type { Standing } from '../model/record.ts';
import type { Source } from './format.ts';
import type { Openings } from './openings.ts';
import type { Repeats } from './repeats.ts';

/** A long write that reads files into a case. */
export interface Staging {
  readonly file: WritableCase;
  readonly staged: Staged;
  readonly job: Job;
  readonly repeats: Repeats;
  readonly openings: Openings;
  /** The standing of each file by path. Integrity is a later layer, so it is handed in. */
  standingsOf(files: readonly Source[]): ReadonlyMap<string, Standing>;
}

export interface StoredFile extends StoredSource, Pick<Source, 'seen'> {
  readonly path: string;
}
