import { basename } from 'node:path';
import type { CaseFile } from '../../case/case-file.ts';
import type { Document } from '../../documents/document.ts';
import { markdownOf } from '../../documents/markdown.ts';
import { pageOf } from '../../documents/page.ts';

export const nameOfCase = ({ path }: CaseFile): string => basename(path, '.knowable');

export function formsOf(document: Document): { markdown: string; html: string } {
  return { markdown: markdownOf(document), html: pageOf(document) };
}
