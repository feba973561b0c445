import { settingsOf, type Capture } from '../store/captures.ts';
import type { NewReading } from '../store/readings.ts';
import type { Bytes } from '../model/bytes.ts';
import type { Job } from '../model/job.ts';
import type { Problem } from '../model/problem.ts';
import type { Standing } from '../model/record.ts';
import { decode, type DecodedText } from './decode.ts';
import type { EarlierGuesses } from './earlier-guesses.ts';
import type { DecodedPart, Format, Guess, ReadContext, Source } from './format.ts';
import { contextsFor } from './read-source.ts';
import { formatById, formatFor } from './registry.ts';
import type { Earlier, Repeats } from './repeats.ts';

export interface CaptureSettings extends Pick<Capture, 'settings' | 'settingsByPath'> {
  readonly earlierGuesses?: EarlierGuesses;
  readonly repeats?: Repeats;
  readonly job?: Job;
}

/** One text of a capture, ready for its format to read. */
export interface CaptureText<Stored extends Bytes> {
  readonly source: Source;
  /** Undefined where the text is the file itself. */
  readonly copy: Stored | undefined;
  readonly format: Format;
  readonly context: ReadContext;
  readonly guess: Guess;
  /** Set for a log that the case has already read. */
  readonly earlier: Earlier | undefined;
  /** Those met while decoding. */
  readonly problems: readonly Problem[];
  /** What its row in the index says. */
  readonly reading: Omit<NewReading, 'stream'>;
}

const standingOf = ({ standing = 'custody_only' }: Source): Standing => standing;

/** Decodes a capture's files and finds their formats, for an import and for its later check. */
export async function textsOfCapture<Stored extends Bytes>(
  originals: readonly Source[],
  capture: CaptureSettings,
  standings: ReadonlyMap<string, Standing>,
  keep: (bytes: DecodedPart['bytes'], path: string, filesDone: number) => Promise<Stored>,
): Promise<CaptureText<Stored>[]> {
  const texts = [];
  for (const [done, original] of originals.entries()) {
    const settings = settingsOf(capture, original.path);
    const source = { ...original, standing: standings.get(original.path) };
    const earlier = capture.repeats?.of({ ...source, settings, standing: standingOf(source) });
    const parts: DecodedText<Stored>[] = earlier
      ? [{ source, copy: undefined, decoders: [], problems: [] }]
      : await decode(
          source,
          settings,
          (bytes) => keep(bytes, source.path, done),
          capture.earlierGuesses,
        );
    texts.push(...parts.map((text, partNumber) => ({ ...text, partNumber, settings, earlier })));
  }
  const contextWith = contextsFor(
    texts.map(({ source }) => source),
    capture.job,
  );
  return texts.map(({ source, copy, problems, encoding, earlier, ...how }) => {
    const { path, sha256, part, size } = source;
    const context = contextWith(how.settings);
    const format = earlier ? formatById(earlier.format) : formatFor(source, context);
    const reading = {
      path,
      sha256,
      part,
      size,
      standing: standingOf(source),
      format: format.id,
      ...how,
    };
    return { source, copy, format, context, problems, reading, earlier, guess: encoding?.guess };
  });
}
