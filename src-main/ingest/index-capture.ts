import type { Capture } from '../case/captures.ts';
import type { Staged, WritableCase } from '../case/case-file.ts';
import type { StoredSource, StoredStream } from '../case/streams.ts';
import type { Bytes } from '../model/bytes.ts';
import type { ImportSettings } from '../model/import-settings.ts';
import type { Job } from '../model/job.ts';
import type { Standing } from '../model/record.ts';
import { decode, type DecodedText } from './decode.ts';
import type { Source } from './format.ts';
import { checkMappedColumns } from './formats/tables/check-map.ts';
import { contextsFor, SourceReader } from './read-source.ts';
import { formatFor } from './registry.ts';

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

interface Text extends DecodedText<Bytes & StoredStream> {
  readonly original: StoredFile;
  readonly partNumber: number;
  readonly settings: ImportSettings;
}

type Settings = Pick<Capture, 'settings' | 'settingsByPath'>;

async function decodeAll(
  { file, staged, job }: Staging,
  files: readonly StoredFile[],
  capture: Settings,
): Promise<{ originals: Source[]; texts: Text[] }> {
  const originals: Source[] = [];
  const texts: Text[] = [];
  for (const original of files) {
    const { path, sha256 } = original;
    const source = { ...file.streams.open(original), path, sha256, part: '' };
    const settings = capture.settingsByPath.get(path) ?? capture.settings;
    const parts = await decode(source, settings, async (bytes) => {
      const copy = await file.streams.store(bytes, (added) => {
        job.report({ step: `Decoding ${path}`, done: originals.length, total: files.length });
        staged(added);
      });
      return { ...file.streams.open(copy), stream: copy.stream };
    });
    originals.push(source);
    texts.push(...parts.map((text, partNumber) => ({ ...text, original, partNumber, settings })));
  }
  return { originals, texts };
}

/** Reads a capture's stored files into unpublished readings, and returns their ids. */
export async function indexCapture(
  staging: Staging,
  files: readonly StoredFile[],
  capture: Settings,
): Promise<number[]> {
  const { file, staged, job } = staging;
  const { originals, texts } = await decodeAll(staging, files, capture);
  const standings = staging.standingsOf(originals);
  const contextWith = contextsFor(texts.map((text) => text.source));
  const reader = new SourceReader();
  const total = texts.reduce((sum, text) => sum + text.source.size, 0);
  let finished = 0;

  const readings = texts.map(
    ({ source, copy, original, decoders, problems, partNumber, settings }) => {
      const { path, sha256, part, size } = source;
      const context = contextWith(settings);
      const format = formatFor(source, context);
      const id = file.readings.begin({
        path,
        sha256,
        part,
        partNumber,
        size,
        decoders,
        settings,
        stream: (copy ?? original).stream,
        format: format.id,
        standing: standings.get(path) ?? 'custody_only',
      });
      for (const problem of problems) file.readings.addProblem(id, problem);
      let blocks = 0;
      const { layout, records } = reader.read(format, source, context, {
        problem(problem) {
          file.readings.addProblem(id, problem);
          staged(problem.message.length + problem.remedy.length);
        },
        block(block, reached) {
          file.readings.addBlock(id, blocks++, block);
          job.report({ step: `Reading ${path}`, done: finished + reached, total });
          staged(block.columns.length + block.dictionaries.length + (block.contents?.length ?? 0));
        },
      });
      file.readings.finish(id, layout, records);
      finished += size;
      return { id, settings, layout };
    },
  );
  checkMappedColumns(readings);
  return readings.map(({ id }) => id);
}
