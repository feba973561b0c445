import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lanesOf } from './layout.ts';

test('edges that overlap never share a lane', () => {
  const stretch = fc
    .tuple(fc.nat(20), fc.nat(8))
    .map(([top, rows]) => ({ top, bottom: top + rows + 1 }));
  const property = fc.property(fc.array(stretch), (stretches) => {
    const lanes = lanesOf(stretches);
    const crossings = stretches.flatMap(({ top, bottom }, at) =>
      Array.from({ length: bottom - top }, (_, row) => `${lanes[at]} ${top + row}`),
    );
    expect(new Set(crossings).size).toBe(crossings.length);
  });
  fc.assert(property, { seed: 6 });
});

test('a chain needs one lane, and a longer edge goes round it', () => {
  const stretches = [
    { top: 0, bottom: 2 },
    { top: 0, bottom: 1 },
    { top: 1, bottom: 2 },
  ];
  expect(lanesOf(stretches)).toEqual([1, 0, 0]);
});
