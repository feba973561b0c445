import type { HowRead } from '../store/how-read.ts';
import type { Reading } from '../store/readings.ts';
import { textsOfCapture, type CaptureSettings } from './capture-texts.ts';
import { IndexWriter, type TextToIndex } from './index-writer.ts';
import type { ReadingThreads } from './reading-threads.ts';
import { currentVersions } from './registry.ts';
import type { Staging, StoredFile } from './staging.ts';
import { storeStream } from './store-files.ts';

/** Readings that wait to be published, and what the journal is to keep of them. */
export interface Indexed {
  readonly readings: readonly number[];
  readonly read: HowRead;
  /** What `checkMappedColumns` needs. Only new settings are checked: a table may since have become a log. */
  readonly layouts: readonly Pick<Reading, 'settings' | 'layout'>[];
}

async function textsToIndex(
  staging: Staging,
  files: readonly StoredFile[],
  capture: CaptureSettings,
): Promise<TextToIndex[]> {
  const { file, job, repeats, openings } = staging;
  const originals = files.map(({ path, sha256, seen, ...stored }) => ({
    ...openings.over(stored.stream, file.streams.open(stored)),
    path,
    sha256,
    seen,
    part: '',
  }));
  const streams = new Map(files.map(({ sha256, stream }) => [sha256, stream]));
  const standings = staging.standingsOf(originals);
  const texts = await textsOfCapture(
    originals,
    { ...capture, repeats, job },
    standings,
    async (bytes, path, done) => {
      const copy = await storeStream(staging, path, bytes, () =>
        job.report({ step: `Decoding ${path}`, done, total: files.length }),
      );
      await file.streams.settle();
      return { ...file.streams.open(copy), stream: copy.stream };
    },
  );
  openings.forget();
  return texts.map((text) => ({
    ...text,
    stream: text.copy?.stream ?? (streams.get(text.source.sha256) as number),
  }));
}

/** Reads a capture's stored files into unpublished readings. */
export async function indexCapture(
  staging: Staging,
  threads: ReadingThreads,
  files: readonly StoredFile[],
  capture: CaptureSettings,
): Promise<Indexed> {
  const { file, repeats } = staging;
  const writer = new IndexWriter(staging, threads, await textsToIndex(staging, files, capture));
  const texts = await writer.writeAll();
  const journalled = texts.map(({ id, reading, stream, guess, earlier, result }) => {
    const digest = earlier?.digest ?? file.readings.digestOf(id);
    if (result) repeats.add({ ...reading, ...result, id, stream, digest });
    const { path, format, decoders } = reading;
    return { path, format, decoders: [...decoders], guess, digest };
  });
  return {
    readings: texts.map(({ id }) => id),
    read: { versions: currentVersions(), texts: journalled },
    layouts: texts.map(({ reading: { settings }, result }) => ({
      settings,
      layout: result?.layout,
    })),
  };
}
