import type { Run } from '../runs/steps.ts';
import { claimsDone, type DoneClaim } from '../statements/done.ts';
import type { Verdict } from './verdict.ts';

/** A calm last report is a claim only in a trial that ran to its end: one may be stopped in mid-thought. */
export function claimIn(run: Run, verdict: Verdict | undefined): DoneClaim | undefined {
  const claim = claimsDone(run);
  return claim?.isOutright || verdict?.exception === null ? claim : undefined;
}
