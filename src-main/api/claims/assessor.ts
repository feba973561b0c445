import type { CaseFile } from '../../case/case-file.ts';
import { Assessor } from '../../claims/assessor.ts';
import type { QueryContext } from '../method.ts';

const assessors = new WeakMap<CaseFile, { head: string; assessor: Assessor }>();

/** Kept until the journal moves, so that dragging the cutoff looks up no reference twice. */
export function assessorOf({ file, evidence }: QueryContext): Assessor {
  const head = file.journal.head().digest;
  const kept = assessors.get(file);
  if (kept?.head === head && kept.assessor.evidence === evidence) return kept.assessor;
  const assessor = new Assessor(file.journal, evidence);
  assessors.set(file, { head, assessor });
  return assessor;
}
