import { once } from '../../../model/once.ts';
import { partitionPoint } from '../../../model/partition-point.ts';
import { accessesIn, type Access } from '../files/accesses.ts';
import { isScratch } from '../files/paths.ts';
import { familyOf, precedes, rootOf, type Call, type Placed, type Run } from '../runs/steps.ts';
import { verificationsOf, type Verification } from '../verifications/verifications.ts';
import { editsCode, isProse, linesChangedBy } from './edits.ts';

const inOrder = (a: { call: Call }, b: { call: Call }): number =>
  Number(precedes(b.call, a.call)) - Number(precedes(a.call, b.call));

/** One sort of thing that the agents of a family did. Both ends of a stretch belong to it. */
class Deeds<Deed extends { readonly call: Call }> {
  readonly #byAgent: readonly (readonly Deed[])[];

  constructor(byAgent: readonly (readonly Deed[])[]) {
    this.#byAgent = byAgent.filter((deeds) => deeds.length > 0);
  }

  between(since: Placed | undefined, until: Placed): Deed[] {
    const found = this.#byAgent.flatMap((deeds) => {
      const isEarlier = (at: number): boolean => {
        const call = deeds[at]?.call;
        return (
          since !== undefined && call !== undefined && call !== since && !precedes(since, call)
        );
      };
      return deeds.slice(partitionPoint(deeds.length, isEarlier), Deeds.#end(deeds, until));
    });
    return found.sort(inOrder);
  }

  latest(until: Placed, matches: (deed: Deed) => boolean = () => true): Deed | undefined {
    const lasts = this.#byAgent.flatMap((deeds) => {
      for (let at = Deeds.#end(deeds, until) - 1; at >= 0; at--) {
        const deed = deeds[at];
        if (deed && matches(deed)) return [deed];
      }
      return [];
    });
    return lasts.sort(inOrder).at(-1);
  }

  static #end(deeds: readonly { readonly call: Call }[], until: Placed): number {
    return partitionPoint(deeds.length, (at) => {
      const call = deeds[at]?.call;
      return call !== undefined && (call === until || precedes(call, until));
    });
  }
}

/** What a run and its relatives did, against which any of their statements is weighed. */
export interface Work {
  readonly calls: Deeds<{ readonly call: Call }>;
  readonly writes: Deeds<Access>;
  /** The writes that were done, of anything but prose and scratch files. */
  readonly changes: Deeds<Access>;
  /** The writes of source code that were done. */
  readonly edits: Deeds<Access>;
  readonly checks: Deeds<Verification>;
}

const workOfRoot = once((root: Run): Work => {
  const family = familyOf(root);
  const writes = family.map((run) => accessesIn(run).filter(({ change }) => change));
  return {
    calls: new Deeds(family.map(({ calls }) => calls.map((call) => ({ call })))),
    writes: new Deeds(writes),
    changes: new Deeds(
      writes.map((own) =>
        own.filter(
          ({ status, path, call }) =>
            status === 'done' && !isProse(path) && !isScratch(path, call.folder),
        ),
      ),
    ),
    edits: new Deeds(writes.map((own) => own.filter(editsCode))),
    checks: new Deeds(family.map(verificationsOf)),
  };
});

export function workOf(run: Run): Work {
  return workOfRoot(rootOf(run));
}

/** The latest call before a step that changed code, and not merely its comments or its layout. */
export function lastRealEdit({ edits }: Work, step: Placed): Call | undefined {
  return edits.latest(step, (edit) => linesChangedBy(edit) > 0)?.call;
}
