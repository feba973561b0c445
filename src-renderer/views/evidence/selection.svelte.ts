import { SvelteSet } from 'svelte/reactivity';

/** The records that are ticked: some by ref, or all that match without naming any. */
export class Selection {
  readonly refs = new SvelteSet<string>();
  isAll = $state(false);
  /** The row from which a range extends. */
  anchor: number | undefined;

  has(ref: string): boolean {
    return this.isAll || this.refs.has(ref);
  }

  /** There is no "all but one", so unticking one of all clears them. */
  toggle(ref: string, row: number): void {
    if (this.isAll) return this.setAll(false);
    this.anchor = row;
    if (!this.refs.delete(ref)) this.refs.add(ref);
  }

  add(refs: readonly string[]): void {
    for (const ref of refs) this.refs.add(ref);
  }

  setAll(isAll: boolean): void {
    this.isAll = isAll;
    this.anchor = undefined;
    this.refs.clear();
  }
}
