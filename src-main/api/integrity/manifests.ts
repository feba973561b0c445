import { z } from 'zod';
import { captureNamed } from '../../case/captures.ts';
import { reportsOf } from '../../integrity/captured.ts';
import { STATUSES, type ManifestReport, type Verdict } from '../../integrity/verdicts.ts';
import { summaryOf } from '../../integrity/verification.ts';
import type { Evidence } from '../../reader/evidence.ts';
import { scan } from '../method.ts';

type Reading = Evidence['readings'][number];

const gravity = ({ status }: Verdict): number => STATUSES.indexOf(status);

/** The record to open for a verdict: the one that it concerns, or its file's first. */
function refFinder(
  evidence: Evidence,
  readings: readonly Reading[],
): (report: ManifestReport, verdict: Verdict) => string | null {
  const byPath = Map.groupBy(readings, ({ path }) => path);
  return (report, { path, record }) => {
    const [reading] = byPath.get(record === undefined ? path : report.path) ?? [];
    const [ref = null] = reading ? evidence.refsIn(reading, record) : [];
    return ref;
  };
}

export const manifestMethods = {
  /** What each manifest in one capture says, faults first. It names files, and shows no content. */
  'capture.manifests': scan(
    z.strictObject({ capture: z.string(), limit: z.int().min(0).default(200) }),
    async ({ file, evidence }, { capture: name, limit }) => {
      const capture = captureNamed(file.journal, name);
      const readings = evidence.readings.filter((reading) => reading.capture === capture.id);
      const reports = await reportsOf(file, capture, readings);
      const refOf = refFinder(evidence, readings);
      const selfChecked = new Set(reports.map(({ path }) => path));
      const uncovered = readings.filter(
        ({ path, format, standing }) =>
          standing === 'custody_only' && format !== 'manifest' && !selfChecked.has(path),
      );
      return {
        custodyOnly: new Set(uncovered.map(({ path }) => path)).size,
        manifests: reports.map((report) => {
          const { path, kind, counts, problems, notes } = summaryOf(report);
          const entries = report.entries
            .toSorted((a, b) => gravity(b) - gravity(a))
            .slice(0, limit)
            .map((verdict) => ({ ...verdict, ref: refOf(report, verdict) }));
          return { path, kind, counts, problems: problems.slice(0, limit), notes, entries };
        }),
      };
    },
  ),
};
