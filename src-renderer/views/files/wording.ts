import type { FileSummary, ShownFileEvent } from '../../../src-main/app/api/facts/files.ts';
import { dayOf } from '../../../src-main/model/time.ts';
import { counted, formatMoment } from '../../ui/format.ts';

export function partsOf(path: string): { folder: string; name: string } {
  const cut = path.lastIndexOf('/') + 1;
  return { folder: path.slice(0, cut), name: path.slice(cut) };
}

export function countsInWords({ reads, writes, last_write }: FileSummary): string {
  const parts = [counted(writes, 'write'), counted(reads, 'read'), dayOf(last_write?.at)];
  return parts.filter(Boolean).join(' · ');
}

export function deedOf({ does, status, change }: ShownFileEvent): string {
  if (status === 'refused') return does === 'read' ? 'Read failed' : 'Write refused';
  if (status === 'unknown')
    return does === 'read' ? 'Read, outcome unknown' : 'Write, outcome unknown';
  if (does === 'read') return 'Read';
  return change === 'remove' ? 'Removed' : 'Written';
}

/** A time as people read it, or a step's number. */
export function whenOf(at: string | null): string {
  if (at === null) return 'undated';
  return /^\d+$/.test(at) ? `step ${at}` : formatMoment(at.split('/')[0] ?? at);
}
