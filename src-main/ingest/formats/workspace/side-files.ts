import type { ReadContext, ReadItem, Source } from '../../format.ts';
import { JsonNode } from '../../text/json-node.ts';
import { jsonObjectsOf, sampleOf } from '../../text/json-values.ts';
import { isJsonObject, jsonIn, textOf, type Json, type JsonObject } from '../../text/json.ts';
import { headOf } from '../../text/lines.ts';
import { surveyPapers, type Resolution } from './directory.ts';
import { NO_STAMP, Scribe, type Sketch } from './scribe.ts';

const MOST_BYTES = 8 * 1024 * 1024;

/** The text at a path of keys. Undefined where there is none. */
export function textAt(json: Json | undefined, ...keys: readonly string[]): string | undefined {
  const value = keys.reduce((inner, key) => (isJsonObject(inner) ? inner[key] : undefined), json);
  return textOf(value).trim() || undefined;
}

/** A small JSON file's object. */
export function objectIn(source: Source): JsonObject | undefined {
  if (source.size > MOST_BYTES) return undefined;
  const value = jsonIn(headOf(source, source.size));
  return isJsonObject(value) ? value : undefined;
}

/** A log's first readable entry, for recognising it. `hint` must be in the file's opening. */
export function firstEntryOf(source: Source, hint: RegExp): Json | undefined {
  return sampleOf(source, hint).find((entry) => entry.isObject)?.value;
}

/** Looks up the Markdown files that a side file names. */
export class Neighbours {
  readonly #source: Source;
  readonly #context: ReadContext;

  constructor(source: Source, context: ReadContext) {
    this.#source = source;
    this.#context = context;
  }

  find(written: string | undefined): Resolution | undefined {
    if (written === undefined) return undefined;
    const [found] = this.#context.survey(surveyPapers).resolveAll(written, this.#source.path);
    return found ?? { id: written, written, candidates: [] };
  }

  /** The owner of the task that is named, or its id if the capture lacks it. */
  ownerThrough(task: string | undefined): string | undefined {
    const context = this.#context;
    const { owner } = context.settings;
    const { paper, id } = this.find(task) ?? {};
    return paper ? context.survey(surveyPapers).ownerOf(paper, owner) : (owner ?? id);
  }
}

export interface LineReading {
  readonly trace: Sketch;
  readonly at: string | undefined;
  readonly caveats?: readonly string[];
}

/** One record for each entry of a log, saved as lines or as a list. */
export function* readLog(
  source: Source,
  { settings }: ReadContext,
  readLine: (object: JsonObject, scribe: Scribe) => LineReading,
): Generator<ReadItem> {
  let line = 1;
  const scribe = new Scribe(settings, () => line);
  for (const item of jsonObjectsOf(source)) {
    if (!(item instanceof JsonNode)) {
      yield item;
      continue;
    }
    line = item.line;
    const { at, ...reading } = readLine(item.value as JsonObject, scribe);
    const stamp = scribe.stamp(at, 0) ?? NO_STAMP;
    yield scribe.draft({ ...reading, stamp, span: item.span, fields: item.fields() });
    yield* scribe.problems.splice(0);
  }
}
