import type { Decoder } from '../format.ts';
import { encodingDecoder } from './encoding.ts';
import { gzipDecoder } from './gzip.ts';
import { xlsxDecoder } from './xlsx/index.ts';

export const fileDecoders: readonly Decoder[] = [gzipDecoder, xlsxDecoder, encodingDecoder];
