import { isDeepStrictEqual } from 'node:util';
import { decodeBlock, type StoredBlock } from '../store/block.ts';
import type { Capture } from '../store/captures.ts';
import type { CaseFile } from '../store/case-file.ts';
import { decodeContents } from '../store/contents.ts';
import type { Reading } from '../store/readings.ts';
import { textsOfCapture, type CaptureText } from '../ingest/capture-texts.ts';
import { earlierGuessesOf } from '../ingest/earlier-guesses.ts';
import type { Source } from '../ingest/format.ts';
import { MANIFEST_FORMAT } from '../ingest/formats/manifests/index.ts';
import { outdatedPaths } from '../ingest/outdated.ts';
import { SourceReader } from '../ingest/read-source.ts';
import type { Bytes } from '../model/bytes.ts';
import type { Job } from '../model/job.ts';
import type { PlacedProblem, Problem } from '../model/problem.ts';
import { sourcesOf } from './captured.ts';
import { firstDifference } from './first-difference.ts';
import { replayCopy } from './replay-copy.ts';
import { standingsOf } from './standing.ts';

/** Any format may now raise these, with no new version. They change no record. */
const LATER_PROBLEMS = ['unread_run'];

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

function wrongIn({ name }: Capture, path: string, parts: readonly string[]): PlacedProblem {
  const wrong = [...new Set(parts)].join(', ');
  return indexDisagrees(path, `in the capture "${name}" it has the wrong ${wrong}`);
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
  const asRead = { ...capture, job, earlierGuesses: earlierGuessesOf(file, capture) };
  return textsOfCapture(originals, asRead, standingsOf(originals), (pieces, path, done) => {
    job.report({ step: `Decoding ${path} again`, done, total: originals.length });
    const copies = (decoded.get(path) ?? []).map((each) => file.streams.open(each));
    return replayCopy(pieces, copies);
  });
}

/** Compressed contents may differ between versions of zlib and still say the same. */
function isSameContents(stored: Buffer | null, fresh: Buffer | null): boolean {
  if (!stored || !fresh) return stored === fresh;
  try {
    return (
      stored.equals(fresh) ||
      isDeepStrictEqual(decodeContents(stored).kept, decodeContents(fresh).kept)
    );
  } catch {
    return false;
  }
}

type BlockIndex = Omit<StoredBlock, 'contents'>;

/** A block of an earlier format has no outline, and is none the worse. */
function isSameIndex(stored: BlockIndex | undefined, fresh: BlockIndex): boolean {
  if (!stored || isDeepStrictEqual({ ...stored }, fresh)) return stored !== undefined;
  return isDeepStrictEqual(decodeBlock(stored), { ...decodeBlock(fresh), outline: undefined });
}

function upgradeNeeded({ name }: Capture, paths: readonly string[]): PlacedProblem {
  const others = paths.length > 1 ? ` and ${paths.length - 1} more` : '';
  return {
    code: 'upgrade_needed',
    path: paths[0] ?? '',
    line: null,
    message: `The records of "${paths[0]}"${others} in the capture "${name}" cannot be checked: the release that read them journalled no digest of them, and this one reads the bytes otherwise. The bytes themselves are intact.`,
    remedy: 'Keep a copy of the case, then run "knowable upgrade" to compute the records again.',
  };
}

export interface IndexVerdict {
  readonly problems: readonly PlacedProblem[];
  /** Files that this release reads otherwise than the one that stored them. It is no fault. */
  readonly outdated: readonly string[];
}

/** Compares a capture's index with the journal and with a new reading of its bytes. It writes nothing. */
export class IndexCheck {
  readonly #file: CaseFile;
  readonly #job: Job;
  readonly #reader = new SourceReader();

  constructor(file: CaseFile, job: Job) {
    this.#file = file;
    this.#job = job;
  }

  async verdictOn(capture: Capture, readings: readonly Reading[]): Promise<IndexVerdict> {
    const texts = await textsOf(this.#file, capture, readings, this.#job);
    const outdated = outdatedPaths(this.#file, capture, readings);
    // A manifest that is read anew may give any file another standing.
    const hasNewManifest = [...readings, ...texts.map(({ reading }) => reading)].some(
      ({ format, path }) => format === MANIFEST_FORMAT && outdated.has(path),
    );
    const stored = Map.groupBy(readings, ({ path }) => path);
    const fresh = Map.groupBy(texts, ({ source }) => source.path);
    const journalled = Map.groupBy(capture.read?.texts ?? [], ({ path }) => path);
    const [problems, unchecked]: [PlacedProblem[], string[]] = [[], []];
    for (const path of new Set([...fresh.keys(), ...stored.keys()])) {
      const own = stored.get(path) ?? [];
      const digests = journalled.get(path)?.map(({ digest }) => digest);
      const faults = this.#faultsIn(own, digests);
      const isDigestEnough = digests && outdated.has(path);
      const differences = isDigestEnough ? [] : this.#differences(fresh.get(path) ?? [], own);
      const isVouchedFor =
        digests ??
        differences.every((part) => part === 'advice' || (part === 'standing' && hasNewManifest));
      const isInDoubt = differences.length > 0 && !isVouchedFor;
      if (faults.length === 0 && isInDoubt && outdated.has(path)) unchecked.push(path);
      else if (faults.length > 0 || isInDoubt) {
        problems.push(wrongIn(capture, path, [...differences, ...faults]));
        outdated.delete(path);
      } else if (differences.length > 0) outdated.add(path);
    }
    if (unchecked.length > 0) problems.push(upgradeNeeded(capture, unchecked));
    return { problems, outdated: [...outdated] };
  }

  /** The problems of `verdictOn`. Where the journal has digests they decide, and nothing is read again. */
  async problemsOf(capture: Capture, readings: readonly Reading[]): Promise<PlacedProblem[]> {
    if (!capture.read) return [...(await this.verdictOn(capture, readings)).problems];
    const stored = Map.groupBy(readings, ({ path }) => path);
    const journalled = Map.groupBy(capture.read.texts, ({ path }) => path);
    const paths = new Set([...capture.files.map(({ path }) => path), ...stored.keys()]);
    return [...paths].flatMap((path, done) => {
      this.#job.report({ step: 'Checking the index', done, total: paths.size });
      const digests = (journalled.get(path) ?? []).map(({ digest }) => digest);
      const faults = this.#faultsIn(stored.get(path) ?? [], digests);
      return faults.length > 0 ? [wrongIn(capture, path, faults)] : [];
    });
  }

  /** What is wrong with a file's readings whichever release made them. Format 1 has no `digests`. */
  #faultsIn(own: readonly Reading[], digests: readonly string[] | undefined): string[] {
    const { readings, streams } = this.#file;
    const countIn = ({ id }: Reading): number =>
      readings.blocks(id).reduce((sum, block) => sum + decodeBlock(block).count, 0);
    const isOnItsFile = ({ decoders, stream, sha256 }: Reading): boolean =>
      decoders.length > 0 || stream === streams.source(sha256)?.stream;
    const isWhole = digests
      ? String(digests) === String(own.map(({ id }) => readings.digestOf(id)))
      : own.every((reading) => countIn(reading) === reading.records);
    return [...(own.every(isOnItsFile) ? [] : ['text']), ...(isWhole ? [] : ['index of records'])];
  }

  #differences(texts: readonly CaptureText<Bytes>[], own: readonly Reading[]): string[] {
    if (texts.length !== own.length) return ['number of readings'];
    return texts.flatMap((text, at) => this.#wrongParts(text, own[at] as Reading));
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
      isSameIndex(stored.next().value, index) &&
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
    const storedProblems = readings.problems(reading.id);
    const hasSameProblems = (areLater: boolean): boolean => {
      const places = (all: readonly Problem[]): string =>
        String(
          all
            .filter(({ code }) => LATER_PROBLEMS.includes(code) === areLater)
            .map(({ code, line }) => [code, line]),
        );
      return places(storedProblems) === places(found);
    };
    const agreements: [string, boolean][] = [
      ...row.map(([name, value]): [string, boolean] => [
        name,
        isDeepStrictEqual(reading[name as keyof Reading], asStored(value)),
      ]),
      ['text', this.#isSameText(reading, source)],
      ['index of records', blocksAgree && stored.next().done === true],
      ['problems', hasSameProblems(false)],
      ['advice', hasSameProblems(true)],
    ];
    return agreements.filter(([, agreed]) => !agreed).map(([name]) => name);
  }

  #isSameText(reading: Reading, source: Source): boolean {
    const stored = this.#file.streams.open(reading);
    return reading.decoders.length === 0 || firstDifference(stored, source) === null;
  }
}
