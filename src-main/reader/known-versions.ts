import { parseCutoff, type Contract, type Rejection } from '../model/contract.ts';
import { compareInstants, isCertainlyBefore } from '../model/time.ts';
import type { Evidence } from './evidence.ts';
import type { GitVersion } from './history.ts';
import { rejectionsIn } from './source-admission.ts';
import type { View } from './view.ts';

const LARGEST_TEXT_BYTES = 8 * 1024 * 1024;

/** A version that fails its manifest is still known to have existed. */
const OF_INTEGRITY: readonly Rejection[] = ['integrity_mismatch', 'unregistered'];

function rejectionsOf(evidence: Evidence, view: View, { readings }: GitVersion): Rejection[] {
  return readings.flatMap((reading) => [...rejectionsIn(evidence, view, reading)]);
}

/** A move or a removal has no record of its own to be rejected, so its commit is judged too. */
function testOfTime(evidence: Evidence, view: View): (version: GitVersion) => boolean {
  const { cutoff, before } = view.contract;
  const limit = cutoff === undefined ? undefined : parseCutoff(cutoff);
  const anchor = before === undefined ? undefined : evidence.identify(before);
  return ({ time, change }) =>
    (!limit ||
      (time.clock === 'instant' &&
        limit.clock === 'instant' &&
        compareInstants(time, limit) <= 0)) &&
    (!anchor || change === 'added' || isCertainlyBefore(time, anchor.time));
}

/** Each file's versions, as far as a contract lets them be known. */
export function knownVersions(evidence: Evidence, contract: Contract): GitVersion[][] {
  const view = evidence.under(contract);
  const isInTime = testOfTime(evidence, view);
  const known = new Set<GitVersion>();
  for (const version of evidence.catalogue.history.versions) {
    const isAdmitted =
      version.change === 'removed'
        ? version.bases.some((base) => known.has(base))
        : rejectionsOf(evidence, view, version).every((reason) => OF_INTEGRITY.includes(reason));
    if (isAdmitted && isInTime(version)) known.add(version);
  }
  // A repository that was imported twice has its commits twice.
  const keyOf = ({ lineage, commit, path, readings }: GitVersion): string =>
    [lineage, commit?.id ?? readings[0]?.sha256, path].join('\n');
  const distinct = new Map(known.values().map((version) => [keyOf(version), version]));
  return [...Map.groupBy(distinct.values(), ({ lineage }) => lineage).values()];
}

export type VersionText =
  | { readonly state: 'text'; readonly text: string }
  | { readonly state: 'rejected' | 'binary' | 'too_large' };

/** The text of no version, or of a removal, is empty. */
export function textOfVersion(evidence: Evidence, view: View, version?: GitVersion): VersionText {
  const readings = version?.readings ?? [];
  if (version && rejectionsOf(evidence, view, version).length > 0) return { state: 'rejected' };
  if (readings.reduce((sum, { size }) => sum + size, 0) > LARGEST_TEXT_BYTES)
    return { state: 'too_large' };
  const bytes = Buffer.concat(readings.map(({ text }) => text.read(0, text.size)));
  return bytes.includes(0) ? { state: 'binary' } : { state: 'text', text: bytes.toString('utf8') };
}
