import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { caseWith, emptyCase, folderWith } from '../testing/cases.ts';
import { knowableJson } from '../testing/cli.ts';
import { knowableInLittleMemory, refusal } from '../testing/faults.ts';
import { bagOf, hex, listOf, under, verified } from '../testing/manifests.ts';
import { zipWith } from '../testing/zips.ts';

const OUTSIDE = 'a synthetic file outside the evidence';
const INSIDE = { 'a.txt': 'inside' };
const MB = 1024 * 1024;

function besideAnOutsider(files: Parameters<typeof under>[1]) {
  const parent = folderWith({ 'outside.txt': OUTSIDE, ...under('evidence/', files) });
  return { folder: join(parent, 'evidence'), outsider: join(parent, 'outside.txt') };
}

test.each([
  ['a list', 'SHA256SUMS', { ...INSIDE, SHA256SUMS: listOf(INSIDE) }],
  ['a bag', 'manifest-sha256.txt', bagOf(INSIDE)],
])(
  'no path in %s leads outside its folder, even with the right digest',
  async (_kind, name, files) => {
    const { folder, outsider } = besideAnOutsider(files);
    const sound = readFileSync(join(folder, name), 'utf8');
    for (const path of ['../outside.txt', '..\\outside.txt', 'data/../../outside.txt', outsider]) {
      writeFileSync(join(folder, name), `${sound}${hex(OUTSIDE)}  ${path}\n`);
      for (const target of [folder, join(folder, name)]) {
        const { statuses, codes } = await verified(target);
        expect([statuses[path], codes]).toEqual(['missing', ['path_outside']]);
      }
    }
  },
);

test('links and special files are listed, and neither followed nor waited on', async () => {
  const listed = { ...INSIDE, link: OUTSIDE, 'up/outside.txt': OUTSIDE };
  const { folder, outsider } = besideAnOutsider({ ...INSIDE, SHA256SUMS: listOf(listed) });
  symlinkSync(outsider, join(folder, 'link'));
  symlinkSync(dirname(outsider), join(folder, 'up'));
  execFileSync('mkfifo', [join(folder, 'pipe')]);
  const special = [{ path: 'link' }, { path: 'pipe' }, { path: 'up' }];

  const { statuses, problems } = await verified(folder);
  expect(statuses).toEqual({ 'a.txt': 'verified', link: 'missing', 'up/outside.txt': 'missing' });
  expect(problems).toMatchObject(special);
  const { receipt, path } = await caseWith(folder);
  expect(receipt.problems.filter(({ code }) => code === 'not_imported')).toMatchObject(special);
  expect(readFileSync(path).includes(OUTSIDE)).toBe(false);
  expect(knowableJson('verify', join(folder, 'pipe'))).toMatchObject(refusal('unreadable_file'));
});

test('zip members that lead outside, and links, are listed and nothing is unpacked', async () => {
  const strays = ['../up.txt', '/absolute.txt', 'a/../../up.txt', '..\\up.txt', 'C:/drive.txt'];
  const zip = zipWith([
    { name: 'a.txt', content: 'inside' },
    { name: 'SHA256SUMS', content: listOf(INSIDE) },
    { name: 'link', content: '../up.txt', mode: 0o120777 },
    ...strays.map((name) => ({ name, content: OUTSIDE })),
  ]);
  const { receipt } = await caseWith(zip);
  expect(receipt.sources.map(({ path }) => path)).toEqual(['a.txt', 'SHA256SUMS']);
  expect(receipt.problems.map(({ code }) => code)).toEqual(Array(6).fill('not_imported'));
  expect((await verified(zip)).codes).toEqual(Array(6).fill('not_followed'));
  expect(readdirSync(dirname(zip))).toEqual(['evidence.zip']);
});

const fileWith = (name: string, content: string | Buffer) =>
  join(folderWith({ [name]: content }), name);

test.each([
  [
    'a zip that declares a vast size',
    'archive_too_large',
    () => zipWith([{ name: 'a', content: 'a', declaredSize: 2 ** 32 - 2 }]),
  ],
  [
    'a zip that holds more than it declares',
    'bad_zip',
    () => zipWith([{ name: 'a', content: Buffer.alloc(16 * MB), declaredSize: 9 }]),
  ],
  [
    'a zip that was cut off',
    'bad_zip',
    () => fileWith('cut.zip', readFileSync(zipWith([{ name: 'a', content: 'a' }])).subarray(0, -9)),
  ],
  [
    'a gzip that expands without end',
    'archive_too_large',
    () =>
      fileWith(
        't.csv.gz',
        Buffer.concat(Array(1000).fill(gzipSync(Buffer.alloc(8 * MB, 'a,b\n')))),
      ),
  ],
  [
    'a record with no end',
    'record_too_large',
    () => fileWith('t.jsonl', `{"id":"e1"}\n{"id":"${'x'.repeat(40 * MB)}`),
  ],
  [
    'a record nested without end',
    'nested_too_deep',
    () => fileWith('t.jsonl', `{"id":"e1"}\n${'{"a":'.repeat(200_000)}1${'}'.repeat(200_000)}\n`),
  ],
])('%s is refused in little memory, and the case is as it was', async (_what, code, make) => {
  const { path } = await emptyCase();
  expect(knowableInLittleMemory('import', path, make())).toMatchObject(refusal(code));
  expect(await verified(path)).toMatchObject({ ok: true, head: { seq: 1 } });
});

const aliases = Array.from(
  { length: 12 },
  (_, n) => `k${n + 1}: &k${n + 1} [${Array(9).fill(`*k${n}`)}]`,
);

test.each([
  ['deep.json', `${'['.repeat(200_000)}${']'.repeat(200_000)}`],
  ['manifest.json', `{"a.txt":"${hex('a')}","b":${'['.repeat(200_000)}${']'.repeat(200_000)}}`],
  [
    'TASK-20310203-001-PM-to-DEV.md',
    `---\nprotocol: fcop\nk0: &k0 x\n${aliases.join('\n')}\n---\n`,
  ],
])(
  'runaway nesting or aliases in %s are a listed problem, in little memory',
  async (name, content) => {
    const { path } = await emptyCase();
    const { status, json } = knowableInLittleMemory('import', path, fileWith(name, content));
    expect([status, json.problems?.[0]?.path]).toEqual([0, name]);
  },
);
