import type { Format } from '../../format.ts';

export const packFormats: readonly Format[] = [];
