import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatRoute, parseRoute, tidyContract } from './route.ts';

const text = fc.string({ unit: 'grapheme' });
const maybe = fc.option(text, { nil: undefined });

test('an address gives back the route that it was made from, whatever the names hold', () => {
  const routes = fc.record({
    view: fc.constantFrom('evidence', 'timeline'),
    params: fc.dictionary(fc.oneof(text, fc.constantFrom('owner', '__proto__')), text),
    contract: fc
      .record({
        owner: maybe,
        cutoff: maybe,
        before: maybe,
        integrity: fc.constantFrom('lenient', 'standard', 'strict'),
        complete: fc.boolean(),
      })
      .map(tidyContract),
    inspected: maybe,
  });
  fc.assert(
    fc.property(routes, (route) => void expect(parseRoute(formatRoute(route))).toEqual(route)),
    { seed: 7 },
  );
});

test('an address that makes no sense opens the overview under the default contract', () => {
  expect(parseRoute('#%%%')).toEqual({ view: 'overview', params: {}, contract: {} });
  expect(parseRoute('#/timeline?integrity=none&complete=no').contract).toEqual({});
});
