import { expect, test } from 'vitest';
import { caseWith } from '../testing/cases.ts';
import { csvOf, jsonLines } from '../testing/rows.ts';

const ROWS = [
  { id: 'quote', summary: 'She said "stop" twice' },
  { id: 'accent', summary: 'ÉCHEC du paiement' },
  { id: 'chinese', summary: '审批已通过 🙂' },
  { id: 'path', summary: 'C:\\temp/a.b\nnext line' },
  { id: 'markup', summary: '<b>50%</b>' },
];

const escapedToAscii = (json: string) =>
  json
    .replace(/[^\0-~]|</g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .replaceAll('/', '\\/');

const FILES = {
  'plain.csv': csvOf(ROWS),
  'plain.jsonl': jsonLines(ROWS),
  'escaped.jsonl': escapedToAscii(jsonLines(ROWS)),
};

test.each(Object.entries(FILES))(
  'search finds what the fields say, however %s spells it',
  async (name, text) => {
    const { call } = await caseWith({ [name]: text });
    const hits = async (search: string) =>
      (await call('records.list', { filter: { search } })).records.map(({ id }) => id);
    expect(await hits('SAID "STOP"')).toEqual(['quote']);
    expect(await hits('échec')).toEqual(['accent']);
    expect(await hits('通过 🙂')).toEqual(['chinese']);
    expect(await hits('\\temp/a.b\nnext')).toEqual(['path']);
    expect(await hits('<b>50%')).toEqual(['markup']);
    for (const absent of ['summary', 'quote,She', 'a.*b', 'u00', '""'])
      expect(await hits(absent)).toEqual([]);
  },
);

test('search and filters reach every block of a large file', async () => {
  const rows = Array.from({ length: 20_000 }, (_, n) => ({
    id: `r${n}`,
    shade: n % 1000 === 999 ? 'Teal' : 'grey',
  }));
  const { call } = await caseWith({ 'many.csv': csvOf(rows) });
  expect((await call('records.list', { filter: { search: 'teal' } })).total).toBe(20);
  const { records } = await call('records.list', {
    filter: { where: [{ field: 'shade', value: 'Teal' }] },
    offset: 19,
  });
  expect(records).toMatchObject([{ id: 'r19999', line: 20_001 }]);
});
