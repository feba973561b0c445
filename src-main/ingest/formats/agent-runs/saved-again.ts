import { z } from 'zod';
import type { Detected } from '../../format.ts';

/**
 * The layout of a log whose writer can save one run again in other bytes: in another container,
 * or at a later time. The reader counts the copies of a record once, and knows them by their
 * content, and by their id too where the writer keeps that.
 */
export const SavedAgain = z.object({ copies: z.enum(['by_content', 'by_id_and_content']) });
export type SavedAgain = z.infer<typeof SavedAgain>;

export function savedAgain(copies: SavedAgain['copies']): Detected {
  return { type: 'layout', layout: { copies } };
}
