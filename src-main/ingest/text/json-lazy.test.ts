import { expect, test } from 'vitest';
import { sourceOf } from '../../testing/sources.ts';
import { LARGE_BYTES } from './json-lazy.ts';
import { JsonNode } from './json-node.ts';
import { jsonValuesOf } from './json-values.ts';

const filler = 'é'.repeat(LARGE_BYTES / 4);
const log = {
  é: null,
  log: { steps: [{ n: 1, filler }, { n: 2, filler }, [3, filler]] },
  last: true,
};
const parsed = (text: string) => jsonValuesOf(sourceOf('large.json', text)).next().value;

test.each([0, 2])(
  'a large value indented by %i reads as a small one, at the same bytes',
  (indent) => {
    const root = parsed(JSON.stringify(log, null, indent)) as JsonNode;
    const steps = root.get('log').get('steps');
    expect([root.keys, root.get('é').exists, root.text]).toEqual([
      Object.keys(log),
      false,
      JSON.stringify(log),
    ]);
    for (const items of [steps.items, [...steps.eachItem()]]) {
      expect(items.map(({ bytes }) => JSON.parse(bytes.toString()))).toEqual(log.log.steps);
      expect(items[1]?.get('n').bytes.toString()).toBe('2');
    }
  },
);

test.each([
  ['},{', '}{'],
  ['"n":2', '"n":two'],
  [']]}', '],]}'],
])('a large value with %s written as %s is broken', (right, wrong) => {
  expect(parsed(JSON.stringify(log).replace(right, wrong))).toMatchObject({ code: 'broken_json' });
});

test('a large value may hold a bare NaN', () => {
  expect(parsed(JSON.stringify(log).replace('true', 'NaN'))).toBeInstanceOf(JsonNode);
});

test.each([
  [199, JsonNode],
  [200, Object],
])('a large value may nest 200 deep, and no deeper: %i inside one', (depth, type) => {
  const deep = '['.repeat(depth) + ']'.repeat(depth);
  expect(parsed(JSON.stringify(log).replace('true', deep))?.constructor).toBe(type);
});
