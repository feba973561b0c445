import type { Decoder, Format } from '../../format.ts';

export const runFormats: readonly Format[] = [];
export const runDecoders: readonly Decoder[] = [];
