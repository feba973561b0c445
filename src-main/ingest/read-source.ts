import type { StoredBlock } from '../store/block.ts';
import type { ImportSettings } from '../model/import-settings.ts';
import { unwatchedJob } from '../model/job.ts';
import { held } from '../model/once.ts';
import type { Problem } from '../model/problem.ts';
import { BlockBuilder } from './block-builder.ts';
import type { Draft, Format, Reached, ReadContext, Source } from './format.ts';
import { unreadRunIn } from './formats/agent-runs/unread-run.ts';

export interface ReadSink {
  /** `reached` is how far into the source the format has come. */
  block(block: StoredBlock, reached: number): void;
  problem(problem: Problem): void;
}

export interface ReadResult {
  readonly layout: unknown;
  readonly records: number;
}

/** Ordinals compare only within one owner, so a source that has them and names none is its own. */
export function ownerOf(
  draft: Draft,
  source: Source,
  settings: ImportSettings,
): string | undefined {
  const own = draft.time.clock === 'ordinal' ? source.path : undefined;
  return draft.trace.owner || settings.owner || own;
}

/** Gives each source its context. A survey is made once and shared by all of them. */
export function contextsFor(
  sources: readonly Source[],
  job = unwatchedJob,
): (settings: ImportSettings) => ReadContext {
  const surveys = new Map<unknown, unknown>();
  const places = new Map(sources.map((source, place) => [source, place]));
  const reached: Reached = (source) =>
    job.report({
      step: `Looking through ${source.path}`,
      done: places.get(source) ?? 0,
      total: sources.length,
    });
  const survey = <T>(inspect: (sources: readonly Source[], reached: Reached) => T): T =>
    held(surveys, inspect, () => inspect(sources, reached)) as T;
  return (settings) => ({ settings, survey });
}

/** Runs formats over sources and hands what they yield to a sink, in blocks. */
export class SourceReader {
  readonly #builder = new BlockBuilder();

  read(format: Format, source: Source, context: ReadContext, sink: ReadSink): ReadResult {
    const builder = this.#builder;
    const recordsBySpan = new Map<string, number>();
    let layout: unknown = null;
    let records = 0;
    const unread = unreadRunIn(source, format, context);
    if (unread) sink.problem(unread);
    for (const item of format.read(source, context)) {
      if (item.type === 'layout') layout = item.layout;
      else if (item.type === 'problem') sink.problem(item);
      else {
        let nth = 0;
        if (!format.rows) {
          const span = `${item.span.start}-${item.span.end}`;
          nth = recordsBySpan.get(span) ?? 0;
          recordsBySpan.set(span, nth + 1);
          builder.keepContent(item);
        }
        builder.add(item, ownerOf(item, source, context.settings), nth);
        records += 1;
        if (builder.isFull) sink.block(builder.take(), item.span.end);
      }
    }
    if (!builder.isEmpty) sink.block(builder.take(), source.size);
    return { layout, records };
  }
}
