import type { Bytes } from '../model/bytes.ts';
import type { ImportSettings } from '../model/import-settings.ts';
import type { Problem } from '../model/problem.ts';
import type { EarlierGuesses } from './earlier-guesses.ts';
import type { DecodedPart, Encoding, Source } from './format.ts';
import { decoders } from './registry.ts';

/** The text that a format reads, and how it was got from the file. */
export interface DecodedText<Stored extends Bytes> {
  readonly source: Source;
  /** Undefined where the text is the file itself. */
  readonly copy: Stored | undefined;
  readonly decoders: readonly string[];
  /** Undefined for a sheet or a member, which a decoder wrote. */
  readonly encoding?: Encoding;
  readonly problems: readonly Problem[];
}

/**
 * Unwraps a file until no decoder accepts what is left. Each decoder has one turn, so that a
 * nest of archives ends. A decoder that yields only problems leaves the file as it is.
 */
export async function decode<Stored extends Bytes>(
  file: Source,
  settings: ImportSettings,
  store: (bytes: DecodedPart['bytes']) => Promise<Stored>,
  earlierGuesses?: EarlierGuesses,
): Promise<DecodedText<Stored>[]> {
  async function unwrap(text: DecodedText<Stored>): Promise<DecodedText<Stored>[]> {
    const { source } = text;
    const decoder = decoders.find(
      (next) => !text.decoders.includes(next.id) && next.accepts(source, settings),
    );
    if (!decoder) return [text];
    const problems = [...text.problems];
    const parts: DecodedText<Stored>[] = [];
    let { encoding } = text;
    for await (const item of decoder.decode(source, settings, () =>
      earlierGuesses?.(source, text.decoders),
    )) {
      if ('type' in item) {
        if (item.type === 'encoding') encoding = item;
        else problems.push(item);
        continue;
      }
      const copy = await store(item.bytes);
      const part = item.name || source.part;
      const inner: Source = {
        ...source,
        part,
        seen: undefined,
        size: copy.size,
        read: (start, end) => copy.read(start, end),
      };
      parts.push(
        ...(await unwrap({
          source: inner,
          copy,
          decoders: [...text.decoders, decoder.id],
          encoding,
          problems: [],
        })),
      );
    }
    const [first = { ...text, encoding, problems: [] }, ...others] = parts;
    return [{ ...first, problems: [...problems, ...first.problems] }, ...others];
  }
  return unwrap({ source: file, copy: undefined, decoders: [], problems: [] });
}
