import type { Contract } from '../../src-main/model/contract.ts';

export type Params = Readonly<Record<string, string | undefined>>;

/** Where the user is. It lives in the address, so back and forward restore all of it. */
export interface Route {
  readonly view: string;
  /** The view's own selection. */
  readonly params: Params;
  readonly contract: Contract;
  readonly inspected: string | undefined;
}

const HOME = 'overview';
const PARAM_PREFIX = 'view.';

/** One spelling for each contract: no defaults, no undefined terms, a fixed order. */
export function tidyContract(contract: Contract): Contract {
  const { owner, run, cutoff, before, allOwners, integrity, complete } = contract;
  return {
    ...(owner !== undefined && { owner }),
    ...(run !== undefined && { run }),
    ...(cutoff !== undefined && { cutoff }),
    ...(before !== undefined && { before }),
    ...(before !== undefined && allOwners && { allOwners }),
    ...(integrity !== undefined && integrity !== 'standard' && { integrity }),
    ...(complete && { complete }),
  };
}

export function formatRoute({ view, params, contract, inspected }: Route): string {
  const search = new URLSearchParams();
  for (const [term, value] of Object.entries(tidyContract(contract)))
    search.set(term, String(value));
  if (inspected !== undefined) search.set('record', inspected);
  for (const [name, value] of Object.entries(params))
    if (value !== undefined) search.set(PARAM_PREFIX + name, value);
  return search.size > 0 ? `#/${view}?${search}` : `#/${view}`;
}

export function parseRoute(hash: string): Route {
  const [, view = HOME, query] = /^#\/([\w-]+)(?:\?(.*))?$/s.exec(hash) ?? [];
  const search = new URLSearchParams(query);
  const term = (name: string): string | undefined => search.get(name) ?? undefined;
  const params = [...search]
    .filter(([name]) => name.startsWith(PARAM_PREFIX))
    .map(([name, value]) => [name.slice(PARAM_PREFIX.length), value] as const);
  return {
    view,
    params: Object.fromEntries(params),
    contract: tidyContract({
      owner: term('owner'),
      run: term('run'),
      cutoff: term('cutoff'),
      before: term('before'),
      allOwners: term('allOwners') === 'true',
      integrity: (['lenient', 'strict'] as const).find((level) => level === term('integrity')),
      complete: term('complete') === 'true',
    }),
    inspected: term('record'),
  };
}
