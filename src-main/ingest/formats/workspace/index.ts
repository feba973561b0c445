import type { Format } from '../../format.ts';

export const workspaceFormats: readonly Format[] = [];
