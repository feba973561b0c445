import type { View } from '../../../reader/view.ts';
import type { Scene } from '../../audit/scene.ts';
import type { Facts } from '../../facts/facts.ts';
import { digestOfFamily, digestsOf, type Digest } from '../../families/digest.ts';
import { runsIn, type RunSummary } from '../runs/summaries.ts';
import type { Cause } from '../../../model/causes.ts';
import { explanationOf } from '../trials/causes.ts';
import { claimIn } from '../trials/claim.ts';
import { verdictOf, type Reward } from '../trials/verdict.ts';
import { settingOf, type Setting } from './setting.ts';

/** All that a list says of a run, as far as its own records show it. */
export interface RunProfile extends RunSummary, Setting {
  /** Its first record. */
  readonly ref: string;
  /** The record that holds its reward. */
  readonly verdict_ref: string | null;
  readonly trial: string | null;
  readonly reward: Reward | null;
  readonly exception: string | null;
  readonly graded: boolean | null;
  readonly failed_tests: readonly string[];
  /** Whether a trial's agent said or signalled that it was done, whatever came of that. */
  readonly claimed_done: boolean | null;
  readonly cause: Cause | null;
  readonly cause_quote: string | null;
  readonly cause_refs: readonly string[];
}

function profileOf(facts: Facts, view: View, owner: string | undefined): RunProfile {
  const runs = runsIn(view);
  const verdict = verdictOf({ owner }, facts);
  const run = verdict && facts.runOf(owner);
  const explanation = verdict && explanationOf(verdict, run);
  return {
    ...runs.summaryOf(owner),
    ...settingOf(view, owner, verdict?.end?.row),
    ref: view.ref(runs.rowsOf(owner)[0] ?? 0),
    trial: runs.latest(owner, 'run_trial') ?? null,
    verdict_ref: verdict?.end ? facts.view.ref(verdict.end.row) : null,
    reward: verdict?.reward ?? null,
    exception: verdict?.exception ?? null,
    graded: verdict?.graded ?? null,
    failed_tests: verdict?.failedTests.map(({ name }) => name) ?? [],
    claimed_done: run ? claimIn(run, verdict) !== undefined : null,
    cause: explanation?.cause ?? null,
    cause_quote: explanation?.quote || null,
    cause_refs: explanation?.records.map(({ row }) => view.ref(row)) ?? [],
  };
}

export const PROFILES: Digest<readonly RunProfile[]> = {
  name: 'profiles',
  readsEntries: true,
  of({ facts }, whole) {
    const profiles = new Map<string | null, RunProfile>();
    for (const owner of runsIn(whole).owners) {
      const own = profileOf(facts, whole, owner);
      // A sub-agent belongs to its parent's project, in whichever folder it was set to work.
      const { project, agent } = (own.parent !== null && profiles.get(own.parent)) || own;
      profiles.set(own.owner, {
        ...own,
        project: project ?? own.project,
        agent: agent ?? own.agent,
      });
    }
    return [...profiles.values()];
  },
};

/** Every admitted run, sub-agents included, family by family. */
export function profilesOf(scene: Scene): RunProfile[] {
  return digestsOf(PROFILES, scene).flat();
}

/** Undefined for an owner that is no run. */
export function profileOfRun(
  scene: Scene,
  owner: string | null | undefined,
): RunProfile | undefined {
  return digestOfFamily(PROFILES, scene, owner ?? undefined)?.find(
    (run) => run.owner === (owner ?? null),
  );
}
