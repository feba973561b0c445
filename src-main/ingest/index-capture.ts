import type { Staged, WritableCase } from '../case/case-file.ts';
import type { HowRead } from '../case/how-read.ts';
import type { Reading } from '../case/readings.ts';
import type { StoredSource } from '../case/streams.ts';
import type { Job } from '../model/job.ts';
import type { Standing } from '../model/record.ts';
import { textsOfCapture, type CaptureSettings } from './capture-texts.ts';
import type { Source } from './format.ts';
import { SourceReader } from './read-source.ts';
import { currentVersions } from './registry.ts';

export interface Staging {
  readonly file: WritableCase;
  readonly staged: Staged;
  readonly job: Job;
  /** The standing of each file by path. Integrity is a later layer, so it is handed in. */
  standingsOf(files: readonly Source[]): ReadonlyMap<string, Standing>;
}

export interface StoredFile extends StoredSource {
  readonly path: string;
}

/** Readings that wait to be published, and what the journal is to keep of them. */
export interface Indexed {
  readonly readings: readonly number[];
  readonly read: HowRead;
  /** What `checkMappedColumns` needs. Only new settings are checked: a table may since have become a log. */
  readonly layouts: readonly Pick<Reading, 'settings' | 'layout'>[];
}

/** Reads a capture's stored files into unpublished readings. */
export async function indexCapture(
  staging: Staging,
  files: readonly StoredFile[],
  capture: CaptureSettings,
): Promise<Indexed> {
  const { file, staged, job } = staging;
  const originals = files.map(({ path, sha256, ...stored }) => ({
    ...file.streams.open(stored),
    path,
    sha256,
    part: '',
  }));
  const streams = new Map(files.map(({ sha256, stream }) => [sha256, stream]));
  const standings = staging.standingsOf(originals);
  const texts = await textsOfCapture(originals, capture, standings, async (bytes, path, done) => {
    const copy = await file.streams.store(bytes, (added) => {
      job.report({ step: `Decoding ${path}`, done, total: files.length });
      staged(added);
    });
    return { ...file.streams.open(copy), stream: copy.stream };
  });
  const reader = new SourceReader();
  const total = texts.reduce((sum, { source }) => sum + source.size, 0);
  let finished = 0;

  const readings = texts.map(({ source, copy, format, context, problems, reading, guess }) => {
    const stream = copy?.stream ?? (streams.get(source.sha256) as number);
    const id = file.readings.begin({ ...reading, stream });
    for (const problem of problems) file.readings.addProblem(id, problem);
    let blocks = 0;
    const { layout, records } = reader.read(format, source, context, {
      problem(problem) {
        file.readings.addProblem(id, problem);
        staged(problem.message.length + problem.remedy.length);
      },
      block(block, reached) {
        file.readings.addBlock(id, blocks++, block);
        job.report({ step: `Reading ${source.path}`, done: finished + reached, total });
        staged(block.columns.length + block.dictionaries.length + (block.contents?.length ?? 0));
      },
    });
    file.readings.finish(id, layout, records);
    finished += source.size;
    return { ...reading, id, layout, guess };
  });
  const journalled = readings.map(({ id, path, format, decoders, guess }) => ({
    path,
    format,
    decoders: [...decoders],
    guess,
    digest: file.readings.digestOf(id),
  }));
  return {
    readings: readings.map(({ id }) => id),
    read: { versions: currentVersions(), texts: journalled },
    layouts: readings,
  };
}
