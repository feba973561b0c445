import type { Format } from '../../format.ts';
import { bundleFormat } from './bundle.ts';
import { csvFormat } from './csv.ts';
import { jsonArrayFormat } from './json-array.ts';
import { jsonLinesFormat } from './jsonl.ts';
import { unreadDataFormat } from './unread.ts';

export const tableFormats: readonly Format[] = [
  bundleFormat,
  jsonArrayFormat,
  jsonLinesFormat,
  csvFormat,
  unreadDataFormat,
];
