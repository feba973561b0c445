import { Refusal } from '../../model/refusal.ts';
import { problem, type ReadProblem, type Source } from '../format.ts';
import { JsonNode, type Window } from './json-node.ts';
import { scanChildren, scanValue, skipSeparators, type Scanned } from './json-scan.ts';
import { bomLength, headOf, lineFinder, linesOf, wholeOf } from './lines.ts';

const SAMPLED_VALUES = 40;

function brokenJson(line: number, cause: string): ReadProblem {
  return problem({
    code: 'broken_json',
    line,
    message: `The JSON at this line cannot be read: ${cause}.`,
    remedy: 'If the file was cut off or edited, import a complete copy. The rest of it was read.',
  });
}

/** One of the first two lines is a whole, unindented value, and it is not all that there is. */
function hasValuePerLine(source: Source): boolean {
  try {
    const lines = linesOf(source).take(2).toArray();
    const isWhole = ({ text }: { text: string }): boolean =>
      /^[[{]/.test(text) && /[\]}]$/.test(text.trimEnd());
    const opensDocument = /^\s*(\[\s*\{?|\{)\s*$|^\[.*,\s*$/.test(lines[0]?.text ?? '');
    return lines.length === 2 && !opensDocument && lines.some(isWhole);
  } catch (error) {
    // A line too long to be a record is a document on one line.
    if (error instanceof Refusal) return false;
    throw error;
  }
}

function* valuesByLine(source: Source): Generator<JsonNode | ReadProblem> {
  for (const { span, line } of linesOf(source)) {
    const text = source.read(span.start, span.end);
    const window = { text, offset: span.start, lineAt: () => line };
    const node = JsonNode.parse(window, { start: 0, end: text.length });
    yield node instanceof JsonNode ? node : brokenJson(line, node.error);
  }
}

function* valuesInDocument(source: Source): Generator<JsonNode | ReadProblem> {
  const text = wholeOf(source);
  const window: Window = { text, offset: 0, lineAt: lineFinder(text) };
  const read = (span: Scanned): JsonNode | ReadProblem => {
    const node = JsonNode.parse(window, span);
    return node instanceof JsonNode ? node : brokenJson(window.lineAt(span.start), node.error);
  };
  for (let at = skipSeparators(text, bomLength(source)); at < text.length;) {
    const value = scanValue(text, at);
    if (text.toString('latin1', at, at + 1) === '[') {
      let last: JsonNode | ReadProblem | undefined;
      let itemsEnd = at + 1;
      for (const item of scanChildren(text, at)) {
        yield (last = read(item));
        itemsEnd = item.end;
      }
      const isClosed = skipSeparators(text, itemsEnd) < text.length;
      if (!isClosed && last instanceof JsonNode)
        yield brokenJson(window.lineAt(itemsEnd), 'the list is never closed');
    } else {
      yield read(value);
    }
    at = skipSeparators(text, value.end);
  }
}

/**
 * The values of a file, however they were saved: one a line (streamed), in a list, alone, or
 * indented one after another. A broken one is a problem and costs no other.
 */
export function jsonValuesOf(source: Source): Generator<JsonNode | ReadProblem> {
  return hasValuePerLine(source) ? valuesByLine(source) : valuesInDocument(source);
}

export function notAnObject(node: JsonNode): ReadProblem {
  return problem({
    code: 'not_an_object',
    line: node.line,
    message: 'The value at this line is JSON, but not an object.',
    remedy: 'Check how the file was written. The rest of it was read.',
  });
}

export function* jsonObjectsOf(source: Source): Generator<JsonNode | ReadProblem> {
  for (const item of jsonValuesOf(source))
    yield item instanceof JsonNode && !item.isObject ? notAnObject(item) : item;
}

/** True if the file opens as JSON, and `hint` is in its opening. */
export function opensWithHint(source: Source, hint: RegExp): boolean {
  const head = headOf(source);
  return (/^\s*[[{]/.test(head) || /\.(jsonl|ndjson)$/i.test(source.path)) && hint.test(head);
}

/** A file's first values, for recognising it. Nothing is parsed unless `hint` is in its opening. */
export function sampleOf(source: Source, hint: RegExp): JsonNode[] {
  if (!opensWithHint(source, hint)) return [];
  try {
    return jsonValuesOf(source)
      .take(SAMPLED_VALUES)
      .filter((item) => item instanceof JsonNode)
      .toArray();
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}
