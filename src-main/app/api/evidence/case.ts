import { basename } from 'node:path';
import { z } from 'zod';
import { capturesOf, type Capture, type Withdrawal } from '../../../store/captures.ts';
import { WritableCase, type CaseFile } from '../../../store/case-file.ts';
import { HARMLESS_PROBLEMS } from '../../../model/problem.ts';
import { query, task } from '../method.ts';
import { problemsOfCapture } from './capture-problems.ts';

export interface CaptureSummary extends Pick<Capture, 'name' | 'at' | 'operator' | 'settings'> {
  readonly files: number;
  readonly bytes: number;
  readonly records: number;
  readonly problems: number;
  /** Without those for which nothing needs doing. */
  readonly open_problems: number;
  readonly withdrawn: Withdrawal | null;
}

export function captureSummaries(file: CaseFile): CaptureSummary[] {
  const readingsByCapture = Map.groupBy(file.readings.published(), (reading) => reading.capture);
  const [all, open] = [
    file.readings.problemCounts(),
    file.readings.problemCounts(HARMLESS_PROBLEMS),
  ];
  const captures = capturesOf(file.journal);
  return captures.map((capture) => {
    const { id, name, at, operator, files, settings, withdrawal } = capture;
    const readings = readingsByCapture.get(id) ?? [];
    const ofTheWhole = problemsOfCapture(file, capture, readings, captures).length;
    const sumOf = (counts: ReadonlyMap<number, number>): number =>
      readings.reduce((sum, reading) => sum + (counts.get(reading.id) ?? 0), ofTheWhole);
    return {
      name,
      at,
      operator,
      settings,
      files: files.length,
      bytes: files.reduce((sum, { size }) => sum + size, 0),
      records: readings.reduce((sum, { records }) => sum + records, 0),
      problems: sumOf(all),
      open_problems: sumOf(open),
      withdrawn: withdrawal ?? null,
    };
  });
}

export const caseMethods = {
  'case.create': task(z.strictObject({ path: z.string().min(1) }), (_context, { path }) => {
    WritableCase.create(path);
    return { path };
  }),

  /** What the case holds, whatever any contract admits. It names files, and shows no content. */
  'case.summary': query(z.strictObject({}), ({ file }) => {
    return {
      path: file.path,
      name: basename(file.path, '.knowable'),
      head: file.journal.head(),
      captures: captureSummaries(file),
    };
  }),
};
