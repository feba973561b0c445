import type { Decoder } from '../format.ts';
import { compressionDecoders } from './compression.ts';
import { encodingDecoder } from './encoding.ts';
import { xlsxDecoder } from './xlsx/index.ts';

export const fileDecoders: readonly Decoder[] = [
  ...compressionDecoders,
  xlsxDecoder,
  encodingDecoder,
];
