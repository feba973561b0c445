import { isDeepStrictEqual } from 'node:util';
import { decodeContents, type StoredBlock } from '../case/block.ts';
import type { Capture } from '../case/captures.ts';
import type { CaseFile } from '../case/case-file.ts';
import type { Reading } from '../case/readings.ts';
import { decode } from '../ingest/decode.ts';
import type { ReadContext, Source } from '../ingest/format.ts';
import { contextsFor, SourceReader } from '../ingest/read-source.ts';
import { formatFor } from '../ingest/registry.ts';
import type { Job } from '../model/job.ts';
import type { PlacedProblem, Problem } from '../model/problem.ts';
import { sourcesOf } from './captured.ts';
import { firstDifference } from './first-difference.ts';
import { replayCopy } from './replay-copy.ts';
import { standingsOf } from './standing.ts';

/** One text as the stored bytes give it now. */
interface Text {
  readonly source: Source;
  readonly problems: readonly Problem[];
  /** What its row in the index should say. */
  readonly expected: Pick<
    Reading,
    'path' | 'sha256' | 'part' | 'partNumber' | 'size' | 'decoders' | 'settings' | 'standing'
  >;
}

const asStored = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));

export function indexDisagrees(path: string, what: string): PlacedProblem {
  return {
    code: 'index_disagrees',
    path,
    line: null,
    message: `The index does not follow from the stored bytes: ${what}.`,
    remedy: 'Keep a copy of the case, then run "knowable rebuild" to compute the index again.',
  };
}

async function textsOf(
  file: CaseFile,
  capture: Capture,
  readings: readonly Reading[],
  job: Job,
): Promise<Text[]> {
  const originals = sourcesOf(file, capture);
  const standings = standingsOf(originals);
  const decoded = Map.groupBy(
    readings.filter(({ decoders }) => decoders.length > 0),
    ({ path }) => path,
  );
  const texts: Text[] = [];
  for (const [done, original] of originals.entries()) {
    const { path, sha256 } = original;
    job.report({ step: `Decoding ${path} again`, done, total: originals.length });
    const settings = capture.settingsByPath.get(path) ?? capture.settings;
    const copies = (decoded.get(path) ?? []).map((each) => file.streams.open(each));
    const parts = await decode(original, settings, (pieces) => replayCopy(pieces, copies));
    for (const [partNumber, { source, decoders, problems }] of parts.entries()) {
      const standing = standings.get(path) ?? 'custody_only';
      const { part, size } = source;
      const expected = { path, sha256, part, partNumber, size, decoders, settings, standing };
      texts.push({ source, problems, expected });
    }
  }
  return texts;
}

/** Compressed contents may differ between versions of zlib and still say the same. */
function isSameContents(stored: Buffer | null, fresh: Buffer | null): boolean {
  if (!stored || !fresh) return stored === fresh;
  try {
    return stored.equals(fresh) || isDeepStrictEqual(decodeContents(stored), decodeContents(fresh));
  } catch {
    return false;
  }
}

/** Compares a capture's index with a new reading of its bytes. It writes nothing. */
export class IndexCheck {
  readonly #file: CaseFile;
  readonly #job: Job;
  readonly #reader = new SourceReader();

  constructor(file: CaseFile, job: Job) {
    this.#file = file;
    this.#job = job;
  }

  async problemsOf(capture: Capture, readings: readonly Reading[]): Promise<PlacedProblem[]> {
    const texts = await textsOf(this.#file, capture, readings, this.#job);
    if (texts.length !== readings.length) {
      const what = `it has ${readings.length} readings of this capture, not ${texts.length}`;
      return [indexDisagrees(capture.name, what)];
    }
    const contextWith = contextsFor(texts.map(({ source }) => source));
    return texts.flatMap((text, at) => {
      const reading = readings[at] as Reading;
      const wrong = this.#wrongParts(text, reading, contextWith(text.expected.settings));
      const what = `in the capture "${capture.name}" it has the wrong ${wrong.join(', ')}`;
      return wrong.length > 0 ? [indexDisagrees(text.source.path, what)] : [];
    });
  }

  #wrongParts(
    { source, expected, problems }: Text,
    reading: Reading,
    context: ReadContext,
  ): string[] {
    const { readings } = this.#file;
    const format = formatFor(source, context);
    const stored = readings.blocks(reading.id);
    const found = [...problems];
    let [n, blocksAgree] = [0, true];
    const agrees = ({ contents, ...index }: StoredBlock): boolean =>
      isDeepStrictEqual({ ...stored.next().value }, index) &&
      isSameContents(readings.contents(reading.id, n++), contents);
    const { layout, records } = this.#reader.read(format, source, context, {
      problem: (problem) => found.push(problem),
      block: (block, done) => {
        this.#job.report({ step: `Reading ${source.path} again`, done, total: source.size });
        blocksAgree &&= agrees(block);
      },
    });
    const row = Object.entries({ ...expected, format: format.id, layout, records });
    // A problem's wording may change from one version to the next; its code and place may not.
    const places = (all: readonly Problem[]): unknown => all.map(({ code, line }) => [code, line]);
    const agreements: [string, boolean][] = [
      ...row.map(([name, value]): [string, boolean] => [
        name,
        isDeepStrictEqual(reading[name as keyof Reading], asStored(value)),
      ]),
      ['text', this.#isSameText(reading, source)],
      ['index of records', blocksAgree && stored.next().done === true],
      ['problems', isDeepStrictEqual(places(readings.problems(reading.id)), places(found))],
    ];
    return agreements.filter(([, agreed]) => !agreed).map(([name]) => name);
  }

  #isSameText(reading: Reading, source: Source): boolean {
    const { streams } = this.#file;
    return reading.decoders.length === 0
      ? reading.stream === streams.source(source.sha256)?.stream
      : firstDifference(streams.open(reading), source) === null;
  }
}
