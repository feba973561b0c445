import type { CaseFile } from '../../case/case-file.ts';
import type { Contract } from '../../model/contract.ts';
import { Evidence } from '../../reader/evidence.ts';
import type { View } from '../../reader/view.ts';

/** The case as a pack's recipient will have it: under any contract, only the packed records. */
export class PackedEvidence extends Evidence {
  readonly #isPacked: (row: number) => boolean;
  readonly #narrowed = new WeakMap<View, View>();

  constructor(file: CaseFile, isPacked: (row: number) => boolean) {
    super(file);
    this.#isPacked = isPacked;
  }

  override under(contract: Contract): View {
    const whole = super.under(contract);
    const view = this.#narrowed.get(whole) ?? whole.within(this.#isPacked);
    this.#narrowed.set(whole, view);
    return view;
  }
}
