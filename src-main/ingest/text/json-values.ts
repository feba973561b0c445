import { Refusal } from '../../model/refusal.ts';
import type { ReadProblem, Source } from '../format.ts';
import { notAnObject, unclosedList } from './json-faults.ts';
import { JsonNode, type Window } from './json-node.ts';
import { childrenOf, pastSeparators, scanValue } from './json-scan.ts';
import { bomLength, headOf, lineFinder, linesOf, wholeOf } from './lines.ts';

const SAMPLED_VALUES = 40;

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
    yield JsonNode.parse(window, { start: 0, end: text.length });
  }
}

function* valuesInDocument(source: Source): Generator<JsonNode | ReadProblem> {
  const text = wholeOf(source);
  const window: Window = { text, offset: 0, lineAt: lineFinder(text) };
  const view = text.toString('latin1');
  for (let at = pastSeparators(view, bomLength(source)); at < view.length;) {
    const value = scanValue(view, at);
    if (view[at] === '[') {
      const items = childrenOf(view, at);
      for (const item of items) yield JsonNode.parse(window, item);
      const last = items.at(-1);
      if (value.isCut && !last?.isCut) yield unclosedList(window.lineAt(last?.end ?? at));
    } else {
      yield JsonNode.parse(window, value);
    }
    at = pastSeparators(view, value.end);
  }
}

/**
 * The values of a file, however they were saved: one a line (streamed), in a list, alone, or
 * indented one after another. A broken one is a problem and costs no other.
 */
export function jsonValuesOf(source: Source): Generator<JsonNode | ReadProblem> {
  return hasValuePerLine(source) ? valuesByLine(source) : valuesInDocument(source);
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
