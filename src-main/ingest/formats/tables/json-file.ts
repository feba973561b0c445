import type { Span } from '../../../model/record.ts';
import type { Source } from '../../format.ts';
import { LIMITS } from '../../limits.ts';
import { isTooDeep, isValidJson } from '../../text/json-faults.ts';
import { childrenOf, nameInView, pastSpace, type Scanned } from '../../text/json-scan.ts';
import { bomLength, headOf, lineFinder } from '../../text/lines.ts';
import type { Piece } from './json-rows.ts';
import { isObjectText } from './object-mapper.ts';

const OPENING_BYTES = 1024 * 1024;

export function opensWithObjectLines(source: Source): boolean {
  if (!headOf(source, 1024).trimStart().startsWith('{')) return false;
  const [first = '', second = ''] = headOf(source, OPENING_BYTES)
    .trimStart()
    .split(/\s*[\r\n]\s*/, 2);
  return isObjectText(first) && second.startsWith('{');
}

/** Tells from the opening alone, so that a large log is never held whole to find out. */
export function mayBeOneObject(source: Source): boolean {
  return (
    source.size <= LIMITS.wholeFileBytes &&
    headOf(source, 4096).trimStart().startsWith('{') &&
    !opensWithObjectLines(source)
  );
}

/** A file that is one valid JSON object, with the byte span of each of its parts. */
export class JsonFile {
  readonly #bytes: Buffer;
  /** In a latin1 view one character is one byte. */
  readonly #view: string;
  #lineAt: ((offset: number) => number) | undefined;
  readonly members: ReadonlyMap<string, Scanned>;

  /** Undefined if the file is anything else, or too large or deep to hold. */
  static open(source: Source): JsonFile | undefined {
    if (!mayBeOneObject(source)) return undefined;
    const bytes = source.read(0, source.size);
    const start = bomLength(source);
    if (!isValidJson(bytes.toString('utf8', start))) return undefined;
    const file = new JsonFile(bytes, start);
    return file.members.values().some(isTooDeep) ? undefined : file;
  }

  private constructor(bytes: Buffer, start: number) {
    this.#bytes = bytes;
    this.#view = bytes.toString('latin1');
    this.members = new Map(
      childrenOf(this.#view, pastSpace(this.#view, start)).map((member) => [
        nameInView(member),
        member,
      ]),
    );
  }

  textAt({ start, end }: Span): string {
    return this.#bytes.toString('utf8', start, end);
  }

  /** The items of the array under a top-level key; undefined if there is no such array. */
  itemsOf(key: string): Piece[] | undefined {
    const array = this.members.get(key);
    if (!array || this.#view[array.start] !== '[') return undefined;
    const lineAt = (this.#lineAt ??= lineFinder(this.#bytes));
    return childrenOf(this.#view, array.start).map(({ start, end }) => ({
      text: this.textAt({ start, end }),
      span: { start, end },
      line: lineAt(start),
    }));
  }
}
