import type { View } from '../../reader/view.ts';

/** Finds the latest step that was filed under a name, preferring the asker's own run. */
export class Latest {
  readonly #steps = new Map<string, number>();
  readonly #scopesOf: (step: number) => string[];

  constructor(view: View, rows: Uint32Array) {
    const ownerAt = view.values('owner');
    this.#scopesOf = (step) => {
      const row = rows[step] ?? 0;
      const own = `owner ${JSON.stringify(ownerAt(row) ?? null)}`;
      // Ordinals order nothing outside their own run.
      return view.time(row).clock === 'ordinal' ? [own] : [own, 'any'];
    };
  }

  file(name: string, step: number): void {
    for (const scope of this.#scopesOf(step)) this.#steps.set(`${scope} ${name}`, step);
  }

  find(name: string, asker: number): number | undefined {
    return this.#scopesOf(asker)
      .map((scope) => this.#steps.get(`${scope} ${name}`))
      .find((step) => step !== undefined);
  }
}
