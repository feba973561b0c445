import type { ClaimChange } from './claims.ts';
import type { Scope } from './scope.ts';
import type { AdmittedSource, Withholding } from './sources.ts';

interface ListedSource {
  readonly capture: string;
  readonly path: string;
  readonly records: number;
}

/** What the sender should know of a scope before anything is written. */
export interface ScopeSummary {
  readonly records: number;
  readonly sources: number;
  readonly claims: readonly string[];
  readonly claim_changes: readonly ClaimChange[];
  readonly withheld: readonly (ListedSource & { readonly reason: Withholding })[];
  /** Every admitted source that is marked internal, packed or not. */
  readonly internal: readonly ListedSource[];
}

function listed({ reading, rows }: AdmittedSource): ListedSource {
  return { capture: reading.captureName, path: reading.path, records: rows.length };
}

export function summaryOf(scope: Scope): ScopeSummary {
  return {
    records: scope.boundary.view.admitted,
    sources: scope.sources.length,
    claims: scope.claims.map(({ held }) => held.id),
    claim_changes: scope.changes,
    withheld: scope.withheld.map((source) => ({ ...listed(source), reason: source.why })),
    internal: scope.internal.map(listed),
  };
}
