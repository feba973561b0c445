import { problem, type Format, type ReadProblem, type Source } from '../../format.ts';
import { LIMITS } from '../../limits.ts';
import { refuseIfTooDeep, unclosedList } from '../../text/json-faults.ts';
import { pastSpace, scanValue } from '../../text/json-scan.ts';
import { bomLength, headOf, recordTooLarge } from '../../text/lines.ts';
import { isTraceName } from './csv-shape.ts';
import { JsonFile } from './json-file.ts';
import { objectRows, placing, readObjects, type Piece } from './json-rows.ts';
import { quoted } from './notes.ts';
import { isObjectText, keysOf } from './object-mapper.ts';

const WINDOW_BYTES = 256 * 1024;
const JSON_NAME = /\.(?:json|jsonl|ndjson)(?:\.gz|\.zst)?$/i;

/** The top-level values of a file of any size, with the commas and brackets between them. */
function* tokensOf(source: Source): Generator<Piece> {
  let line = 1;
  let size = WINDOW_BYTES;
  let isFirst = true;
  for (let base = bomLength(source); base < source.size;) {
    const window = source.read(base, base + size);
    const view = window.toString('latin1');
    const isLast = base + window.length === source.size;
    let at = 0;
    let nextBreak = view.indexOf('\n');
    for (;;) {
      at = pastSpace(view, at);
      for (; nextBreak >= 0 && nextBreak < at; nextBreak = view.indexOf('\n', nextBreak + 1))
        line++;
      if (at >= view.length) break;
      const value = isFirst && view[at] === '[' ? undefined : scanValue(view, at);
      if (value) placing(source, line, () => refuseIfTooDeep(value));
      if (value?.isCut && !isLast) break;
      const end = value?.end ?? at + 1;
      yield {
        text: window.toString('utf8', at, end),
        span: { start: base + at, end: base + end },
        line,
      };
      isFirst = false;
      at = end;
    }
    if (at === 0 && size > LIMITS.recordBytes) throw recordTooLarge(source, line);
    size = at === 0 ? Math.min(size * 4, LIMITS.recordBytes + 1) : WINDOW_BYTES;
    base += at;
  }
}

/** The items of a top-level array, or objects that simply follow each other. */
function* itemsOf(source: Source): Generator<Piece | ReadProblem> {
  let isOpen = false;
  let line = 1;
  for (const token of tokensOf(source)) {
    line = token.line;
    if (token.text === '[' || token.text === ']') isOpen = token.text === '[';
    else if (token.text !== ',') yield token;
  }
  if (isOpen) yield unclosedList(line);
}

function isListOfObjects(source: Source): boolean {
  const opening = headOf(source, 4096);
  if (!/^\s*(?:\[\s*)?\{/.test(opening)) return false;
  try {
    const [first, second] = itemsOf(source);
    if (!first || !('text' in first) || !isObjectText(first.text)) return false;
    if (opening.trimStart().startsWith('[')) return true;
    // Objects that are each on one line are JSON Lines, where a broken one costs no other.
    return (
      first.text.includes('\n') &&
      second !== undefined &&
      'text' in second &&
      second.text.startsWith('{')
    );
  } catch {
    return false; // Beyond a limit, which is said when the file is kept as a document.
  }
}

/** For `{"events": [...]}`: the one array whose objects have trace fields. */
function wrappedList(
  source: Source,
): { items: Piece[]; key: string; others: string[] } | undefined {
  const file = JsonFile.open(source);
  const keys = [...(file?.members.keys() ?? [])];
  const [list, another] = keys.flatMap((key) => {
    const items = file?.itemsOf(key) ?? [];
    const first = items[0]?.text ?? '';
    return first.startsWith('{') && keysOf(first).filter(isTraceName).length > 1
      ? { items, key }
      : [];
  });
  return list && !another ? { ...list, others: keys.filter((key) => key !== list.key) } : undefined;
}

export const jsonArrayFormat: Format = {
  id: 'json-array',
  label: 'JSON array',
  recognises: (source) =>
    JSON_NAME.test(source.path) && (isListOfObjects(source) || wrappedList(source) !== undefined),
  *read(source, { settings }) {
    const wrapped = wrappedList(source);
    if (wrapped && wrapped.others.length > 0) {
      yield problem({
        code: 'outside_records',
        line: null,
        message: `The records are those under ${quoted(wrapped.key)}. What stands under ${quoted(wrapped.others.join(', '))} is in no record.`,
        remedy: 'To cite the whole file, import it again with --format document.',
      });
    }
    yield* readObjects(source, () => wrapped?.items ?? itemsOf(source), settings);
  },
  rows: objectRows,
};
