import { basename } from 'node:path';
import { z } from 'zod';
import { capturesOf } from '../../case/captures.ts';
import { WritableCase } from '../../case/case-file.ts';
import { query, task } from '../method.ts';

export const caseMethods = {
  'case.create': task(z.strictObject({ path: z.string().min(1) }), (_context, { path }) => {
    WritableCase.create(path);
    return { path };
  }),

  /** What the case holds, whatever any contract admits. It names files, and shows no content. */
  'case.summary': query(z.strictObject({}), ({ file }) => {
    const readingsByCapture = Map.groupBy(file.readings.published(), (reading) => reading.capture);
    const problemCounts = file.readings.problemCounts();
    const captures = capturesOf(file.journal).map(
      ({ id, name, at, operator, files, skipped, settings }) => {
        const readings = readingsByCapture.get(id) ?? [];
        return {
          name,
          at,
          operator,
          settings,
          files: files.length,
          bytes: files.reduce((sum, { size }) => sum + size, 0),
          records: readings.reduce((sum, { records }) => sum + records, 0),
          problems: readings.reduce(
            (sum, reading) => sum + (problemCounts.get(reading.id) ?? 0),
            skipped.length,
          ),
        };
      },
    );
    return {
      path: file.path,
      name: basename(file.path, '.knowable'),
      head: file.journal.head(),
      captures,
    };
  }),
};
