import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { csvLine, unguardCell } from './safe-csv.ts';

test('no cell can run as a formula, and every cell reads back exactly', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'=+-@\'",; \t\r\na1') });
  const property = fc.property(fc.array(cell, { minLength: 1 }), (cells) => {
    const [written = []] = Papa.parse<string[]>(csvLine(cells), {
      delimiter: ',',
      newline: '\r\n',
    }).data;
    expect(written.filter((text) => /^\s*[=+\-@]/.test(text))).toEqual([]);
    expect(written.map(unguardCell)).toEqual(cells);
  });
  fc.assert(property, { seed: 4, examples: [[['=1+1', "'=1+1", "'tis", '']]] });
});
