import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { valueOf } from '../../../model/record.ts';
import { emptyCase } from '../../../testing/cases.ts';
import { readWith, sourceOf } from '../../../testing/sources.ts';
import { imported } from '../../../testing/tables.ts';
import { LIMITS } from '../../limits.ts';
import { CsvTable } from './csv-table.ts';
import { csvFormat } from './csv.ts';

const ROWS = [
  ['id', 'owner', 'available_at', 'kind', 'note'],
  ['e1', 'run-1', '2026-08-01T10:00:00Z', 'observation', 'café, naïve; "quoted"'],
  ['9007199254740993', 'run-1', '2026-08-01T10:00:05.250Z', 'review', 'two\nlines'],
  ['e3', 'run-2', '2026-08-14T23:30:00Z', 'decision', ''],
];

function saved(rows = ROWS, delimiter = ',', lineEnd = '\n') {
  const cell = (text: string) =>
    /["\r\n]/.test(text) || text.includes(delimiter.trim() || delimiter)
      ? `"${text.replaceAll('"', '""')}"`
      : text;
  return rows.map((row) => row.map(cell).join(delimiter) + lineEnd).join('');
}

const CLEAN = saved();
const [HEADER = [], ...DATA] = ROWS;

describe('a table gives the same records however it was saved', () => {
  test.each<[string, string | Uint8Array, string[], string?]>([
    ['clean', CLEAN, []],
    ['semicolons', saved(ROWS, ';'), []],
    ['tabs', saved(ROWS, '\t'), [], 't.txt'],
    ['bars', saved(ROWS, '|'), []],
    ['a space after each comma', saved(ROWS, ', '), []],
    ['CRLF', saved(ROWS, ',', '\r\n'), []],
    ['CR', saved(ROWS, ',', '\r'), []],
    ['CR CR LF', saved(ROWS, ',', '\r\r\n'), []],
    ['no final line end', CLEAN.trimEnd(), []],
    ['a DOS end-of-file mark', `${CLEAN}\x1a`, []],
    ['a BOM', `\uFEFF${CLEAN}`, []],
    ['a sep= line', `sep=;\r\n${saved(ROWS, ';')}`, []],
    ['blank lines', `\n${saved(ROWS, ',', '\n \n')}`, []],
    ['a trailing delimiter', saved(ROWS, ',', ',\n'), []],
    ['rows of empty cells', `${CLEAN},,,,\n,,,,\n`, ['empty_row@6']],
    ['title rows', `Audit export,,,,\nOwner,run-1\n\n${CLEAN}`, ['title_row@1', 'title_row@2']],
    ['a title with other delimiters', `Export, by QA, final\n${saved(ROWS, ';')}`, ['title_row@1']],
    [
      'a repeated header',
      saved([HEADER, ...DATA.slice(0, 1), HEADER, ...DATA.slice(1)]),
      ['repeated_header@3'],
    ],
    ['a short last row', CLEAN.replace('decision,', 'decision'), ['ragged_row@5']],
    ['UTF-16 LE', iconv.encode(saved(ROWS, '\t'), 'utf-16le', { addBOM: true }), []],
    ['UTF-16 BE', iconv.encode(CLEAN, 'utf-16be', { addBOM: true }), []],
    ['UTF-16 with no mark', iconv.encode(CLEAN, 'utf-16le'), ['encoding_guessed']],
    ['Windows-1252', iconv.encode(CLEAN, 'windows-1252'), ['encoding_guessed']],
    ['gzip', gzipSync(CLEAN), [], 't.CSV.gz'],
    ['gzip of UTF-16', gzipSync(iconv.encode(CLEAN, 'utf-16')), [], 't.csv.gz'],
  ])('%s', async (_name, content, expectedCodes, path = 't.csv') => {
    const { records, codes } = await imported({ [path]: content });
    expect(records.map(({ fields }) => Object.values(fields))).toEqual(DATA);
    expect(
      records.map(({ id, owner, available_at, kind }) => [id, owner, available_at, kind]),
    ).toEqual(DATA.map((row) => row.slice(0, 4)));
    expect(codes).toEqual(expectedCodes);
  });
});

test('a record’s span is its row without the line end, and its line counts quoted breaks', async () => {
  const text = saved(ROWS, ',', '\r\n');
  const { records } = await imported({ 't.csv': text });
  const spanned = records.map(({ span }) =>
    Buffer.from(text).toString('utf8', span.start, span.end),
  );
  expect(spanned).toEqual(DATA.map((row) => saved([row], ',', '')));
  expect(records.map(({ line }) => line)).toEqual([2, 3, 5]);
});

test('usual spellings are mapped, and a field’s own name wins over them', async () => {
  const { records } = await imported({
    'a.csv': 'Event ID,Run ID,Timestamp (UTC),EVENT_TYPE,seq\ne1,r1,2026-08-01 10:00:00,note,4\n',
    'b.csv': 'type,kind,Available At\nx,review,3\n',
  });
  expect(records).toMatchObject([
    {
      id: 'e1',
      owner: 'r1',
      kind: 'note',
      available_at: '2026-08-01T10:00:00Z',
      time_basis: 'assumed',
      trace: { sequence: '4' },
    },
    { kind: 'review', available_at: '3', owner: 'b.csv', time_basis: 'written' },
  ]);
});

test('a stated mapping overrides the spellings, and an empty one switches a field off', async () => {
  const files = { 't.csv': 'id,Job,type,Seen\ne1,j7,x,2026-08-01T10:00:00Z\n' };
  const detected = await imported(files);
  expect(detected.records).toMatchObject([{ owner: null, kind: 'x', available_at: null }]);
  expect(detected.codes).toEqual(['time_not_mapped@2']);
  const stated = await imported(files, { map: { owner: 'job', kind: '', available_at: 'Seen' } });
  expect(stated.records).toMatchObject([
    { owner: 'j7', kind: null, available_at: '2026-08-01T10:00:00Z' },
  ]);
  expect(stated.codes).toEqual([]);
});

test('a mapping of an unknown field, or to a column that no table has, is refused', async () => {
  const { importFiles } = await emptyCase();
  const withMap = (map: Record<string, string>) =>
    importFiles({ 'a.csv': CLEAN, 'b.csv': 'x,y\n1,2\n' }, { settings: { map } });
  await expect(withMap({ onwer: 'x' })).rejects.toMatchObject({ code: 'unknown_field' });
  await expect(withMap({ owner: 'z' })).rejects.toMatchObject({ code: 'unknown_column' });
  await expect(withMap({ owner: 'x' })).resolves.toMatchObject({ records: 4 });
});

test('a table with no header loses no row, says so, and can be mapped by position', async () => {
  const files = { 't.csv': saved(DATA) };
  expect((await imported(files)).codes).toContain('no_header@1');
  const { records } = await imported(files, { map: { id: 'column_1', available_at: '3' } });
  expect(records.map(({ id, available_at }) => [id, available_at])).toEqual(
    DATA.map(([id, , time]) => [id, time]),
  );
});

test('a stated header line overrides detection', async () => {
  const files = { 't.csv': 'name,2025,2026\nx,1,2\n' };
  expect((await imported(files, { headerLine: 1 })).records).toMatchObject([
    { fields: { name: 'x', 2026: '2' } },
  ]);
  expect((await imported(files, { headerLine: 0 })).records).toHaveLength(2);
});

test('repeated, empty and hostile headings, and extra cells, lose no value', async () => {
  const { records, codes } = await imported({
    't.csv': 'id,status,status,,__proto__\ne1,ok,late,x,p,extra\n',
  });
  expect(Object.entries(records[0]?.fields ?? {})).toEqual([
    ['id', 'e1'],
    ['status', 'ok'],
    ['status_2', 'late'],
    ['__proto__', 'p'],
    ['column_4', 'x'],
    ['column_6', 'extra'],
  ]);
  expect(codes).toEqual(['repeated_column@1', 'ragged_row@2']);
});

test.each([
  ['is never closed', 'e1,"open,x\ne2,b,y\n', '"open'],
  ['meets a later quoted cell', 'e1,"open,x\ne2,"b",y\n', '"open'],
  ['pairs with another stray one', 'e1,"open,x\ne2,b,y"\n', '"open'],
  ['is not doubled', 'e1,"say "no", then",x\ne2,b,y\n', undefined],
  ['stands inside a cell', 'e1,"a "b" c, d",x\ne2,b,y\n', 'a "b" c, d'],
])('a quote that %s costs no other row', async (_name, rows, note) => {
  const { records, codes } = await imported({ 't.csv': `id,note,kind\n${rows}` });
  expect(records.map(({ id }) => id)).toEqual(['e1', 'e2']);
  if (note !== undefined) expect(records[0]?.fields).toEqual({ id: 'e1', note, kind: 'x' });
  expect(codes).toContain('stray_quote@2');
});

test('a row of totals is kept and flagged, and an undated event is not', async () => {
  const { records, codes } = await imported({
    't.csv': 'id,available_at,n\ne1,1,5\ne2,,2\nTotal,,7\n',
  });
  expect(records).toHaveLength(3);
  expect(codes).toEqual(['remark_row@4']);
});

test('prose is not taken for a table, and a binary file named as one is flagged', async () => {
  const { receipt, codes } = await imported({
    'a.txt': 'Well, status, type\nis prose.\nMore of it.\n',
    'b.csv': new Uint8Array([0, 1, 2, 3]),
  });
  expect(receipt.sources.map(({ formatLabel }) => formatLabel)).toEqual(['Document', 'Document']);
  expect(codes).toEqual(['not_text']);
});

test('a 5 MB cell and 2,500 columns can be searched and filtered', async () => {
  const names = Array.from({ length: 2500 }, (_, n) => `c${n}`);
  const big = `${'lorem, ipsum\n'.repeat(400_000)}needle`;
  const { call, codes } = await imported({
    'wide.csv': saved([names, names.map((name) => `v-${name}`)]),
    'big.csv': saved([
      ['id', 'note'],
      ['big', big],
      ['next', 'small'],
    ]),
  });
  expect(codes).toEqual([]);
  const found = await call('records.list', { filter: { search: 'NEEDLE' } });
  expect(found.records.map(({ fields }) => fields['note'] === big)).toEqual([true]);
  const where = [{ field: 'c2499', value: 'v-c2499' }];
  expect(await call('records.list', { filter: { where } })).toMatchObject({ total: 1 });
});

test.each(['', '"'])('a row beyond the limit is refused (quoted by %j)', (quote) => {
  const source = sourceOf(
    't.csv',
    `id,note\ne1,${quote}${'x'.repeat(LIMITS.recordBytes + 1)}${quote}\n`,
  );
  expect(() => readWith(csvFormat, source)).toThrow(
    expect.objectContaining({ code: 'record_too_large' }),
  );
});

test('rows that straddle the reading window keep their cells and lines', () => {
  const rows = Array.from({ length: 60_000 }, (_, n) => [
    `e${n}`,
    `é "${n}"\r\n${'x'.repeat(n % 50)}`,
  ]);
  const source = sourceOf('t.csv', saved([['id', 'note'], ...rows], ',', '\r\n'));
  const read = [...new CsvTable(source).rows()];
  const wrong = read.filter(
    (row, n) => row.type !== 'row' || row.line !== 2 + 2 * n || row.cells[1] !== rows[n]?.[1],
  );
  expect([read.length, wrong]).toEqual([rows.length, []]);
});

const PIECES = [
  '"',
  '""',
  ',',
  ',',
  ';',
  '\n',
  '\r\n',
  '\r',
  ' ',
  'id',
  'status',
  'Note',
  'é',
  '7',
  '2026-08-01',
  '\0',
];
const messyText = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 60, size: 'max' })
  .map((pieces) => pieces.join(''));

test('any cells survive being written and read', () => {
  const cell = fc
    .array(fc.constantFrom(...PIECES), { maxLength: 5 })
    .map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(
      fc.array(fc.tuple(cell, cell), { minLength: 1 }),
      fc.constantFrom(',', ';', '\t'),
      (pairs, delimiter) => {
        const rows = pairs.map((pair, n) => [`e${n}`, ...pair]);
        const table = new CsvTable(
          sourceOf('t.csv', saved([['id', 'status', 'note'], ...rows], delimiter)),
        );
        expect([...table.rows()].map((row) => row.type === 'row' && row.cells)).toEqual(rows);
      },
    ),
    { seed: 6, numRuns: 300 },
  );
});

test('for any bytes, a row reads alone as it did in its file, and a column as its rows do', () => {
  const content = fc.oneof(
    fc.uint8Array({ maxLength: 200 }),
    messyText,
    messyText.map((text) => `id,status,Note\n${text}`),
  );
  fc.assert(
    fc.property(content, (bytes) => {
      const source = sourceOf('t.csv', bytes);
      const items = [...csvFormat.read(source, { settings: {}, survey: (inspect) => inspect([]) })];
      const reader = csvFormat.rows?.(items.find((item) => item.type === 'layout')?.layout);
      const spans = items.flatMap((item) => (item.type === 'record' ? item.span : []));
      const contents = spans.flatMap(
        ({ start, end }) => reader?.content(source.read(start, end)) ?? [],
      );
      const inFile = [...new CsvTable(source).rows()].flatMap((row) =>
        row.type === 'row' ? row.fields : [],
      );
      expect(contents.map(({ fields }) => fields)).toEqual(inFile);
      for (const name of ['id', 'status', 'note', 'column_2', 'column_4', 'absent'])
        expect(reader?.column(name, source.read(0, source.size), spans)).toEqual(
          contents.map((row) => valueOf(row, name)),
        );
    }),
    { seed: 6, numRuns: 1500 },
  );
});

test('a claim map’s own fields can be mapped too', async () => {
  const files = { 'c.csv': 'Nr,Aussage,Beleg\nC1,It ran twice,e1\n' };
  const { receipt } = await imported(files, { map: { claim: 'Aussage', evidence: 'Beleg' } });
  expect(receipt.sources).toMatchObject([{ format: 'claim-map' }]);
});

test.each([
  [
    'ids alone show that there is no header',
    'e1,run-1,note\ne2,run-2,review\n',
    2,
    ['no_header@1'],
  ],
  [
    'values may be spelled like field names',
    'e1,1,user,result\ne2,2,agent,ok\n',
    2,
    ['no_header@1'],
  ],
  [
    'a title may be as wide as the table',
    'Report,Q3\nid,available_at\ne1,1\ne2,2\n',
    2,
    ['title_row@1'],
  ],
  [
    'titles may stand over unknown names',
    'By,QA\nDay,4\nfoo,bar,baz\nx,1,2\ny,3,4\nz,5,6\n',
    3,
    ['title_row@1', 'title_row@2'],
  ],
  ['one column may hold a comma', 'summary\nhello, world\nplain\nmore\n', 3, ['ragged_row@2']],
  ['lists of ids are no delimiter', 'id,cites\ne1,a;b;c\ne2,a;b;c\n', 2, []],
  ['whole lines may be quoted', '"id,owner"\n"e1,r"\n', 1, ['one_column@1']],
  [
    'a second header may be in another order',
    'id,owner\ne1,r\nowner,id\nr,e2\n',
    2,
    ['reordered_header@3'],
  ],
  ['headings may differ in case alone', 'id,Status,status\ne1,a,b\n', 1, ['repeated_column@1']],
  ['a spreadsheet may have rounded an id', 'id,owner\n9.0072E+15,r\n', 1, ['rounded_id@2']],
  ['an ordinal may be a date', 'id,time\ne1,20260801\ne2,20260802', 2, ['ordinal_like_date@2']],
  ['an epoch may be cut short', 'id,available_at\ne1,1785578400\ne2,17855', 2, ['mixed_clocks@3']],
  ['a time beside a sequence may be a duration', 'seq,time\n1,12.5\n2,300\n', 2, []],
])('nothing is misread in silence: %s', async (_name, content, count, expectedCodes) => {
  const { records, codes } = await imported({ 't.csv': content });
  expect([records.length, codes]).toEqual([count, expectedCodes]);
});
