import type { Contract } from '../../model/contract.ts';
import type { Evidence } from '../../reader/evidence.ts';
import type { View } from '../../reader/view.ts';

/**
 * The case as a pack's recipient will have it: under any contract, only the packed records. It
 * shares the case's index, of which a second copy would not fit beside a large export.
 */
export function packedEvidence(evidence: Evidence, isPacked: (row: number) => boolean): Evidence {
  const narrowed = new WeakMap<View, View>();
  const under = (contract: Contract): View => {
    const whole = evidence.under(contract);
    const view = narrowed.get(whole) ?? whole.within(isPacked);
    narrowed.set(whole, view);
    return view;
  };
  return new Proxy(evidence, {
    get(target, name: keyof Evidence): unknown {
      const member = name === 'under' ? under : target[name];
      return typeof member === 'function' ? member.bind(target) : member;
    },
  });
}
