import type { Format, Source } from '../../format.ts';
import { headOf, linesOf } from '../../text/lines.ts';
import { isMostlyText } from '../../text/binary.ts';
import { isObjectText, objectRows, readObjects } from './json-rows.ts';

export const JSONL_NAME = /\.(?:jsonl|ndjson|jsonlines|ldjson)(?:\.gz)?$/i;
const OPENING_BYTES = 1024 * 1024;

function opensWithObjectLines(source: Source): boolean {
  if (!headOf(source, 1024).trimStart().startsWith('{')) return false;
  const [first = '', second = ''] = headOf(source, OPENING_BYTES)
    .trimStart()
    .split(/\s*[\r\n]\s*/, 2);
  return isObjectText(first) && second.startsWith('{');
}

export const jsonLinesFormat: Format = {
  id: 'jsonl',
  label: 'JSON Lines',
  recognises: (source) =>
    isMostlyText(source) && (JSONL_NAME.test(source.path) || opensWithObjectLines(source)),
  read: (source, { settings }) => readObjects(() => linesOf(source), settings),
  rows: objectRows,
};
