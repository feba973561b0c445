import type { Format } from '../../format.ts';

export const manifestFormats: readonly Format[] = [];
