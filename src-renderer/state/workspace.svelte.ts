import { SvelteMap } from 'svelte/reactivity';
import type { Contract } from '../../src-main/model/contract.ts';
import { formatRoute, parseRoute, tidyContract, type Params, type Route } from './route.ts';

type Rest = Partial<Pick<Route, 'contract' | 'inspected'>>;

const REST_MS = 250;

/** Keeps the old object where nothing in it changed, so that nothing reloads. */
function unlessEqual<T>(old: T, next: T): T {
  return JSON.stringify(old) === JSON.stringify(next) ? old : next;
}

/** What every view shares: the route, with the contract in it, and hindsight. */
class Workspace {
  #route = $state.raw(parseRoute(location.hash));
  #restTimer: ReturnType<typeof setTimeout> | undefined;
  readonly #leftWith = new SvelteMap<string, Params>();

  readonly view = $derived(this.#route.view);
  readonly params = $derived(this.#route.params);
  readonly contract = $derived(this.#route.contract);
  /** The owner that the contract names, with or without its sub-agents. */
  readonly owner = $derived(this.contract.owner ?? this.contract.run);
  /** The ref of the record in the inspector. */
  readonly inspected = $derived(this.#route.inspected);

  /** The words for which the inspector was opened. */
  quoted = $state.raw<{ readonly ref: string; readonly quote: string }>();

  /** Not in the route: going back must never reveal what the user has put away. */
  hindsight = $state(false);
  /** Whether a view of the whole case must leave out what would give the future away. */
  readonly hidesFuture = $derived(
    !this.hindsight && (this.contract.cutoff ?? this.contract.before) !== undefined,
  );
  /** Hides the sidebar and the contract bar, until the view changes. */
  isFullScreen = $state(false);
  /** Slow queries wait until a dragged cutoff is let go or held still. */
  isCutoffMoving = $state(false);
  /** Rises after every command, which reloads every query. */
  revision = $state(0);

  constructor() {
    addEventListener('hashchange', () => this.#show(parseRoute(location.hash)));
  }

  go(view: string, params: Params = {}, rest: Rest = {}): void {
    this.#visit({ view, params, ...rest });
  }

  /** Opens a view with the selection that it was left with. */
  revisit(view: string, rest?: Rest): void {
    this.go(view, view === this.view ? this.params : this.#leftWith.get(view), rest);
  }

  /** Merges into the view's selection; `undefined` removes. `replace` adds no step to history. */
  setParams(params: Params, { replace = false } = {}): void {
    this.#visit({ params: { ...this.#route.params, ...params } }, replace);
  }

  /** False for an answer that was asked for under another contract than the current one. */
  isUnder(contract: Contract | undefined): boolean {
    return JSON.stringify(contract) === JSON.stringify(this.contract);
  }

  setContract(contract: Contract): void {
    this.#visit({ contract });
  }

  amendContract(terms: Contract): void {
    this.setContract({ ...this.#route.contract, ...terms });
  }

  setCutoff(cutoff: string | undefined): void {
    this.setContract(this.#withCutoff(cutoff));
  }

  /** Moves the cutoff without a step in history. `endDrag` makes one step of the whole drag. */
  dragCutoff(cutoff: string | undefined): void {
    if (cutoff === this.contract.cutoff && this.contract.before === undefined) return;
    this.isCutoffMoving = true;
    clearTimeout(this.#restTimer);
    this.#restTimer = setTimeout(() => (this.isCutoffMoving = false), REST_MS);
    this.#show({ ...this.#route, contract: this.#withCutoff(cutoff) });
  }

  endDrag(): void {
    if (this.#restTimer === undefined) return;
    clearTimeout(this.#restTimer);
    this.#restTimer = undefined;
    this.isCutoffMoving = false;
    this.#visit({});
  }

  /** Opens the inspector on a record, at the words of a quotation if one is given, or closes it. */
  inspect(ref: string | undefined, quote?: string): void {
    this.quoted = ref && quote ? { ref, quote } : undefined;
    this.#visit({ inspected: ref }, ref !== undefined && this.#route.inspected !== undefined);
  }

  /** For another case, in which this one's owners and refs mean nothing. */
  reset(): void {
    this.hindsight = false;
    this.#visit(parseRoute(''), true);
    this.#leftWith.clear();
    this.revision += 1;
  }

  #withCutoff(cutoff: string | undefined): Contract {
    return { ...this.#route.contract, cutoff, before: undefined };
  }

  #visit(change: Partial<Route>, replace = false): void {
    const route = { ...this.#route, ...change };
    const hash = formatRoute(route);
    if (hash !== location.hash) history[replace ? 'replaceState' : 'pushState'](null, '', hash);
    this.#show(route);
  }

  #show(route: Route): void {
    const old = this.#route;
    if (route.view !== old.view) {
      this.isFullScreen = false;
      this.#leftWith.set(old.view, old.params);
    }
    this.#route = {
      ...route,
      params: unlessEqual(old.params, route.params),
      contract: unlessEqual(old.contract, tidyContract(route.contract)),
    };
  }
}

export const workspace = new Workspace();
