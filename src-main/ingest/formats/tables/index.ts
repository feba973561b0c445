import type { Format } from '../../format.ts';

export const tableFormats: readonly Format[] = [];
