import { isDeepStrictEqual } from 'node:util';
import { decodeContents, type StoredBlock } from '../case/block.ts';
import type { Capture } from '../case/captures.ts';
import type { CaseFile } from '../case/case-file.ts';
import type { Reading } from '../case/readings.ts';
import { textsOfCapture, type CaptureText } from '../ingest/capture-texts.ts';
import type { Source } from '../ingest/format.ts';
import { SourceReader } from '../ingest/read-source.ts';
import type { Bytes } from '../model/bytes.ts';
import type { Job } from '../model/job.ts';
import type { PlacedProblem, Problem } from '../model/problem.ts';
import { sourcesOf } from './captured.ts';
import { firstDifference } from './first-difference.ts';
import { replayCopy } from './replay-copy.ts';
import { standingsOf } from './standing.ts';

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

function textsOf(
  file: CaseFile,
  capture: Capture,
  readings: readonly Reading[],
  job: Job,
): Promise<CaptureText<Bytes>[]> {
  const originals = sourcesOf(file, capture);
  const decoded = Map.groupBy(
    readings.filter(({ decoders }) => decoders.length > 0),
    ({ path }) => path,
  );
  return textsOfCapture(originals, capture, standingsOf(originals), (pieces, path, done) => {
    job.report({ step: `Decoding ${path} again`, done, total: originals.length });
    const copies = (decoded.get(path) ?? []).map((each) => file.streams.open(each));
    return replayCopy(pieces, copies);
  });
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
    return texts.flatMap((text, at) => {
      const reading = readings[at] as Reading;
      const wrong = this.#wrongParts(text, reading);
      const what = `in the capture "${capture.name}" it has the wrong ${wrong.join(', ')}`;
      return wrong.length > 0 ? [indexDisagrees(text.source.path, what)] : [];
    });
  }

  #wrongParts(
    { source, format, context, problems, reading: expected }: CaptureText<Bytes>,
    reading: Reading,
  ): string[] {
    const { readings } = this.#file;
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
    const row = Object.entries({ ...expected, layout, records });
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
