import type { Format } from '../../format.ts';

export const claimFormats: readonly Format[] = [];
