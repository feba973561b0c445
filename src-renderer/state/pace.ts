import { contractSummary } from './contract-summary.ts';
import { workspace } from './workspace.svelte.ts';

const SMALL_CASE = 20_000;
const LONG_RUN = 2000;

/** Query options for an answer that can follow a dragged cutoff only while the case is small. */
export function quickInSmallCases(): { readonly live: boolean } {
  const summary = contractSummary();
  return {
    get live(): boolean {
      const { admitted = Infinity, rejected = {} } = summary.value ?? {};
      return Object.values(rejected).reduce((sum, count) => sum + count, admitted) <= SMALL_CASE;
    },
  };
}

/** For an answer that costs by the records in scope: one run is quick, however large the case. */
export function quickInOneRun(): { readonly live: boolean } {
  const summary = contractSummary();
  return {
    get live(): boolean {
      const { admitted = Infinity, rejected = {} } = summary.value ?? {};
      // After any other change, the tally is still that of the scope that was left.
      return workspace.isCutoffMoving && admitted + (rejected.after_cutoff ?? 0) <= LONG_RUN;
    },
  };
}
