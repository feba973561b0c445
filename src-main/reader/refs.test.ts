import { expect, it } from 'vitest';
import type { RecordIndex } from './record-index.ts';
import { Refs } from './refs.ts';

const DIGEST = 'a'.repeat(16);

it('finds each row of a file whose records are not in the order of their spans', () => {
  const reading = { sha256: DIGEST, partNumber: 0, firstRow: 1, records: 5 };
  const columns = {
    start: Float64Array.of(7, 40, 0, 40, 10, 40),
    length: Float64Array.of(2, 5, 90, 5, 5, 9),
    nth: Uint32Array.of(0, 0, 0, 1, 0, 0),
  };
  const refs = new Refs({ readings: [reading], columns } as unknown as RecordIndex);
  const rowsOf = (...spans: string[]) => spans.map((span) => refs.rowOf(`${DIGEST}:${span}`));
  expect(rowsOf('40-45', '0-90', '40-45.1', '10-15', '40-49')).toEqual([1, 2, 3, 4, 5]);
  expect(rowsOf('7-9', '40-46', '40-45.2', '95-99')).toEqual(Array(4).fill(undefined));
});
