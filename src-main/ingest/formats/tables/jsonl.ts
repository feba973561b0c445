import type { Format } from '../../format.ts';
import { linesOf } from '../../text/lines.ts';
import { isMostlyText } from '../../text/binary.ts';
import { opensWithObjectLines } from './json-file.ts';
import { objectRows, readObjects } from './json-rows.ts';

export const JSONL_NAME = /\.(?:jsonl|ndjson|jsonlines|ldjson)(?:\.gz)?$/i;

export const jsonLinesFormat: Format = {
  id: 'jsonl',
  label: 'JSON Lines',
  recognises: (source) =>
    isMostlyText(source) && (JSONL_NAME.test(source.path) || opensWithObjectLines(source)),
  read: (source, { settings }) => readObjects(source, () => linesOf(source), settings),
  rows: objectRows,
};
