import type { Journal } from '../case/journal.ts';
import type { Contract } from '../model/contract.ts';
import type { Evidence } from '../reader/evidence.ts';
import type { View } from '../reader/view.ts';
import { assertedLinks, linkAsserted, linkWithdrawn } from './asserted-links.ts';
import { Graph } from './graph.ts';
import { Links } from './links.ts';
import { policyOf, policySet, Rules, type Policy } from './policy.ts';

/** All that a check or a chain may look at. */
export interface Scene {
  readonly graph: Graph;
  readonly links: Links;
  readonly rules: Rules;
}

const scenes = new WeakMap<View, { readonly revision: number; readonly scene: Scene }>();

/** The same object until the records, the links or the policy change, so it can key a cache. */
export function sceneOf(
  journal: Journal,
  evidence: Evidence,
  contract: Contract,
  policy?: Policy,
): Scene {
  const view = evidence.under(contract);
  const revision = journal.newestOf(linkAsserted, linkWithdrawn, policySet);
  let known = scenes.get(view);
  if (known?.revision !== revision) {
    const graph = known?.scene.graph ?? new Graph(evidence, view);
    const links = new Links(graph, assertedLinks(journal));
    known = { revision, scene: { graph, links, rules: new Rules(policyOf(journal)) } };
    scenes.set(view, known);
  }
  return policy ? { ...known.scene, rules: new Rules(policy) } : known.scene;
}

/** Wraps `compute` so that it runs once for each scene. */
export function oncePerScene<Result>(compute: (scene: Scene) => Result): (scene: Scene) => Result {
  const results = new WeakMap<Scene, Result>();
  return (scene) => {
    const result = results.get(scene) ?? compute(scene);
    results.set(scene, result);
    return result;
  };
}
