import type { Decoder } from '../format.ts';

export const fileDecoders: readonly Decoder[] = [];
