import type { Bytes } from '../model/bytes.ts';
import type { ImportSettings } from '../model/import-settings.ts';
import type { Problem } from '../model/problem.ts';
import type { LeanContent } from '../model/json/deferred.ts';
import type { RecordContent, Span, Standing } from '../model/record.ts';
import type { Time } from '../model/time.ts';

/** What was seen of some bytes as they were stored. Each part saves a pass over them. */
export interface Seen {
  /** False also where a character lay across two pieces. */
  readonly isUtf8: boolean;
  readonly lineIds: Float64Array | undefined;
}

/** A file's bytes, or the UTF-8 copy that a decoder made of them. Spans address these bytes. */
export interface Source extends Bytes {
  /** Inside its capture, with forward slashes. */
  readonly path: string;
  /** Of the file as it was imported, before any decoding. */
  readonly sha256: string;
  /** The sheet or member that a decoder took out of the file; empty for the whole file. */
  readonly part: string;
  /** What the capture's manifests say of the file. Absent where they say nothing. */
  readonly standing?: Standing;
  readonly seen?: Seen | undefined;
}

export type Reached = (source: Source) => void;

export interface ReadContext {
  readonly settings: ImportSettings;
  /**
   * For formats whose files refer to each other. `inspect` runs once for the whole capture. One
   * that takes long says now and then which source it has `reached`, so that it can be stopped.
   */
  survey<T>(inspect: (sources: readonly Source[], reached: Reached) => T): T;
}

/** A record as a format yields it. It has no ref until it is stored. */
export interface Draft extends LeanContent {
  readonly type: 'record';
  readonly span: Span;
  readonly line: number;
  readonly time: Time;
  /** Set when another time stands in for `available_at`. */
  readonly timeAssumed?: boolean;
  /** Set when the time is an investigator's word, as a pack may carry it. */
  readonly timeAsserted?: boolean;
  /** Set when the format itself can tell, as for an envelope or a hash-chained line. */
  readonly standing?: Standing;
}

export type ReadProblem = Problem & { readonly type: 'problem' };

/** What a format detected about a file, as JSON. It is stored, shown, and handed to `rows`. */
export interface Detected {
  readonly type: 'layout';
  readonly layout: unknown;
}

export type ReadItem = Draft | ReadProblem | Detected;

/** Reads rows again from their bytes, so that a large table is not stored twice. */
export interface RowReader {
  content(row: Buffer): RecordContent;
  /** `valueOf` for many rows at once. The spans address `text`. */
  column(name: string, text: Buffer, spans: readonly Span[]): (string | undefined)[];
  /** True if no row can have this field, so that none need be read. */
  lacks?(name: string): boolean;
  /** True if `text` is always stored unescaped and within one field: a hit needs no second look. */
  storesVerbatim?(text: string): boolean;
}

/** Turns one source into records and problems. It reads no clock and opens no database. */
export interface Format {
  /** Stored cases name it, so it is never changed or removed. */
  readonly id: string;
  /** 1 if left out. Raise it when the same bytes would yield anything else. */
  readonly version?: number;
  readonly label: string;
  /** Its files must be read in order, by one thread: reading one leaves records for the others. */
  readonly readsTogether?: boolean;
  /** Cheap, and never throws. The first format in the registry that says yes reads the file. */
  recognises(source: Source, context: ReadContext): boolean;
  /** Throwing a `Refusal` stops the whole import; lesser trouble is yielded as a problem. */
  read(source: Source, context: ReadContext): Iterable<ReadItem>;
  /**
   * Given this, only `id`, `owner`, `kind` and `actor` of a draft's trace are kept, so drafts may
   * omit the rest. Such a format yields its records in file order, with spans that do not overlap.
   * It is also given the layouts of earlier versions, and must read their rows as they did.
   */
  rows?(layout: unknown): RowReader;
}

export interface DecodedPart {
  /** Empty when the file holds just one. */
  readonly name: string;
  readonly bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

/** An encoding's name; null for bytes that are no text; undefined where no guess was needed. */
export type Guess = string | null | undefined;

/** The encoding in which a text was read. */
export interface Encoding {
  readonly type: 'encoding';
  readonly name: string | null;
  readonly guess: Guess;
}

type Decoded = DecodedPart | Encoding | ReadProblem;

/** Unwraps compression, a container or a text encoding. Its output is offered to the others. */
export interface Decoder {
  readonly id: string;
  /** As for a format. */
  readonly version?: number;
  accepts(source: Source, settings: ImportSettings): boolean;
  decode(
    source: Source,
    settings: ImportSettings,
    earlierGuess?: () => Guess,
  ): AsyncIterable<Decoded> | Iterable<Decoded>;
}

export function problem(details: Problem): ReadProblem {
  return { type: 'problem', ...details };
}
