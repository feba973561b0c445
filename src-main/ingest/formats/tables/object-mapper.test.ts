import fc from 'fast-check';
import { expect, test } from 'vitest';
import { flatReader } from './flat-object.ts';
import { ObjectMapper } from './object-mapper.ts';

const lineOf = ([id, note]: readonly string[]) => `{"id": ${id},"a.(b)":${note}}`;

const nearlyJson = fc
  .array(fc.constantFrom(...'"\\u0aF1-+.eE[]{},: \t\u0001é', 'true', 'null', 'NaN', '"x"'), {
    maxLength: 8,
  })
  .map((pieces) => pieces.join(''));
const value = fc.oneof(
  fc.json({ maxDepth: 2 }),
  fc.string({ unit: 'binary' }).map((text) => JSON.stringify(text)),
  nearlyJson,
  nearlyJson.map((text) => `"${text}"`),
);

test('the pattern of a shape reads scalars and lists of them, and leaves the rest', () => {
  const read = flatReader(['"id"', '"a.(b)"']);
  expect(read(lineOf(['1.50', '["x", null]']))?.slice(1)).toEqual(['1.50', '["x", null]']);
  expect(read(lineOf(['1', '{"x":1}']))).toBeNull();
  expect(read(lineOf(['01', '2']))).toBeNull();
});

test('a line is read, or refused, the same whether or not its shape has become usual', () => {
  const practised = new ObjectMapper();
  for (let line = 0; line < 100; line++) practised.rowOf(lineOf(['1', '2']));
  const contentBy = (mapper: ObjectMapper, line: string) =>
    mapper.rowIfObject(line) && mapper.contentOf(line);
  fc.assert(
    fc.property(fc.tuple(value, value).map(lineOf), (line) => {
      expect(contentBy(practised, line)).toEqual(contentBy(new ObjectMapper(), line));
    }),
    { seed: 7, numRuns: 5000 },
  );
});
