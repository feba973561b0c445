import { isOutOfContext, type Unseen } from '../model/context.ts';
import type { Filter } from '../model/filter.ts';
import type { View } from './view.ts';

const squeezed = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Why the agent did not have a record that was found by one of these filters, if it did not. */
export function unseenTest(
  view: View,
  filters: readonly Filter[],
): (row: number) => Unseen | undefined {
  const tests = filters.map((filter) => [view.matcher(filter), view.matcherAsGiven(filter)]);
  const matches = (row: number, side: 0 | 1): boolean => tests.some((test) => test[side]?.(row));
  return (row) => {
    const context = view.contextOf(row);
    if (isOutOfContext(context)) return context;
    return matches(row, 0) && !matches(row, 1) ? 'harness_field' : undefined;
  };
}

/** Why the agent did not have a record, or these words of it, if it did not. */
export function whyUnseen(view: View, row: number, quotation?: string): Unseen | undefined {
  const context = view.contextOf(row);
  if (isOutOfContext(context)) return context;
  const given = quotation === undefined ? undefined : view.givenPartOf(row);
  if (quotation === undefined || !given) return undefined;
  // A quotation is taken from the stored bytes, so it may have JSON's own marks in it.
  const texts = [...Object.values(given), JSON.stringify(given)].map(squeezed);
  return texts.some((text) => text.includes(squeezed(quotation))) ? undefined : 'harness_field';
}
