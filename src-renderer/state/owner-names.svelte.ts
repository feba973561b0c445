import { query } from './query.svelte.ts';
import { workspace } from './workspace.svelte.ts';

const MOST_NAMED = 10_000;

/** Gives what to call an owner: its run's name, else itself. Call it while a component is set up. */
export function ownerNames(isWanted = (): boolean => true): (owner: string) => string {
  const list = query('owner.list', () =>
    isWanted() ? { contract: workspace.contract, limit: MOST_NAMED } : undefined,
  );
  const names = $derived(
    Object.fromEntries(list.value?.named.map(({ owner, name }) => [owner, name]) ?? []),
  );
  return (owner) => (Object.hasOwn(names, owner) && names[owner]) || owner;
}
