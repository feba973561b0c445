import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { caseWith, type Files } from '../../../testing/cases.ts';
import { bagOf, hex, listOf, under, verified } from '../../../testing/manifests.ts';
import { sourceOf } from '../../../testing/sources.ts';
import { manifestsAmong } from './find.ts';

const [A, B] = ['first\n', 'second\n'];
const FILES = { 'a.txt': A, 'sub/b café.txt': B };
const GNU = listOf(FILES);
const each = (line: (path: string, digest: string) => string, algorithm?: string) =>
  Object.entries(FILES)
    .map(([path, content]) => `${line(path, hex(content, algorithm))}\n`)
    .join('');
const ROWS = Object.entries(FILES).map(([path, content]) => ({ path, sha256: hex(content) }));
const MAP = Object.fromEntries(ROWS.map(({ path, sha256 }) => [path, sha256]));

const FORMS: [form: string, name: string, content: Files[string]][] = [
  ['GNU', 'SHA256SUMS', GNU],
  ['padded', 'SHA256SUMS', each((path, digest) => `${digest}     ${path}`)],
  ['MD5', 'MD5SUMS', listOf(FILES, 'md5')],
  ['SHA-1', 'evidence.sha1', listOf(FILES, 'sha1')],
  ['SHA-512', 'checksums.txt', listOf(FILES, 'sha512')],
  ['BSD', 'MANIFEST.txt', each((path, digest) => `SHA256 (${path}) = ${digest}`)],
  ['OpenSSL', 'MANIFEST', each((path, digest) => `SHA2-256(${path})= ${digest}`)],
  ['path first', 'hashes.txt', each((path, digest) => `${path}  ${digest}`)],
  ['CRLF and a BOM', 'SHA256SUMS', `\uFEFF${GNU.replaceAll('\n', '\r\n')}`],
  ['* and ./ prefixes', 'SHA256SUMS', each((path, digest) => `${digest} *./${path}`)],
  [
    'backslashes and capitals',
    'SHA256SUMS',
    each((path, digest) => `${digest.toUpperCase()}  .\\${path.replace('/', '\\')}`),
  ],
  ['decomposed names', 'SHA256SUMS', GNU.normalize('NFD')],
  ['UTF-16', 'SHA256SUMS', iconv.encode(GNU, 'utf-16le', { addBOM: true })],
  ['Windows-1252', 'SHA256SUMS', iconv.encode(GNU, 'windows-1252')],
  [
    'comments and a PGP frame',
    'SHA256SUMS.asc',
    `-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n# note\n${GNU}-----BEGIN PGP SIGNATURE-----\n\nAAAA\n-----END PGP SIGNATURE-----\n`,
  ],
  ['an unusual name', 'inventory.txt', GNU],
  ['a JSON map', 'manifest.json', JSON.stringify(MAP)],
  ['a JSON array', 'files.json', JSON.stringify(ROWS, null, 2)],
  [
    'JSON under a key',
    'manifest.json',
    JSON.stringify({ version: 1, algorithm: 'SHA-256', files: MAP }),
  ],
  [
    'nested digests',
    'manifest.json',
    JSON.stringify({ files: ROWS.map(({ path, sha256 }) => ({ name: path, digest: { sha256 } })) }),
  ],
  ['JSON Lines', 'manifest.jsonl', ROWS.map((row) => JSON.stringify(row)).join('\n')],
  ['CSV', 'files.csv', `path,size,sha256\n${each((path, digest) => `${path},1,${digest}`)}`],
  [
    'CSV below a title',
    'manifest.csv',
    `Evidence list\n\nSHA-256;File Name\n${each((path, digest) => `${digest};${path}`)}`,
  ],
  ['CSV with no header', 'manifest.csv', each((path, digest) => `${path},${digest}`)],
  [
    'PowerShell CSV',
    'hashes.csv',
    `"Algorithm","Hash","Path"\n${each((path, digest) => `"SHA256","${digest}","C:\\run\\${path.replace('/', '\\')}"`)}`,
  ],
];

async function standingsOf(files: Files) {
  const { receipt } = await caseWith(files);
  return Object.fromEntries(receipt.sources.map(({ path, standing }) => [path, standing]));
}

describe.each(FORMS)('a list with %s', (_form, name, content) => {
  test('verifies the files that it lists, and no others', async () => {
    expect(await verified({ ...FILES, [name]: content })).toMatchObject({ ok: true, problems: [] });
    const altered = { ...FILES, 'a.txt': 'changed', 'extra.txt': '', [name]: content };
    const expected = {
      'a.txt': 'mismatch',
      'sub/b café.txt': 'verified',
      'extra.txt': 'unregistered',
    };
    expect((await verified(altered)).statuses).toEqual(expected);
    const { receipt } = await caseWith(altered);
    const standings = receipt.sources.map(({ path, standing }) => [path, standing]);
    expect(Object.fromEntries(standings)).toMatchObject(expected);
    expect(receipt.sources.find(({ path }) => path === name)).toMatchObject({
      format: 'manifest',
      records: 0,
    });
  });
});

test('a composed name finds a decomposed file, and an escaped one a file with a line break', async () => {
  const list = `${listOf({ 'é.txt': A })}\\${hex(B)}  two\\nlines\n`;
  const files = { ['é.txt'.normalize('NFD')]: A, 'two\nlines': B };
  expect((await verified({ ...files, SHA256SUMS: list })).ok).toBe(true);
});

test('a sidecar covers only its file, and a list of one file its whole folder', async () => {
  for (const sidecar of [hex(A), listOf({ 'a.txt': A }), listOf({ '/old/place/a.txt': A })]) {
    expect(await standingsOf({ ...FILES, 'a.txt.sha256': sidecar })).toMatchObject({
      'a.txt': 'verified',
      'sub/b café.txt': 'custody_only',
    });
  }
  expect(await standingsOf({ ...FILES, 'all.sha256': listOf({ 'a.txt': A }) })).toMatchObject({
    'sub/b café.txt': 'unregistered',
  });
});

test('a sidecar that cannot be read costs no other file its standing', async () => {
  const standings = await standingsOf({ ...FILES, 'a.txt.sha256': 'cut off' });
  expect(standings['sub/b café.txt']).toBe('custody_only');
});

test('a JSON manifest that does not parse is a fault, not a file like any other', async () => {
  for (const text of [JSON.stringify(MAP).slice(0, -9), `// note\n${JSON.stringify(MAP)}`])
    expect((await verified({ ...FILES, 'manifest.json': text })).codes).toEqual(['broken_json']);
});

test('a list covers nothing above its folder, and one mismatch outweighs a match', async () => {
  const wrong = listOf({ ...FILES, 'a.txt': 'other' }, 'md5');
  expect(
    await standingsOf({
      'top.txt': '',
      ...under('run/', { ...FILES, SHA256SUMS: GNU, MD5SUMS: wrong }),
    }),
  ).toMatchObject({
    'top.txt': 'custody_only',
    'run/a.txt': 'mismatch',
    'run/sub/b café.txt': 'verified',
  });
});

test('in a bag, unlisted tag files are allowed and manifests under data/ are payload', async () => {
  const bag = { ...bagOf({ 'a.txt': A, SHA256SUMS: listOf({ 'a.txt': B }) }), 'notes.txt': '' };
  expect(await standingsOf(under('deep/bag/', { ...bag, 'data/planted.txt': '' }))).toMatchObject({
    'deep/bag/data/a.txt': 'verified',
    'deep/bag/data/SHA256SUMS': 'verified',
    'deep/bag/notes.txt': 'custody_only',
    'deep/bag/data/planted.txt': 'unregistered',
  });
});

test.each([
  ['trace.csv', `id,kind,available_at,path,sha256\ne1,write,1,a.txt,${hex(A)}\n`],
  ['writes.csv', `id,path,sha256\ne1,a.txt,${hex(A)}\n`],
  [
    'manifest-events.csv',
    `timestamp,actor,path,sha256\n2031-02-03T09:00:00Z,DEV,a.txt,${hex(A)}\n`,
  ],
  ['trace.jsonl', JSON.stringify({ id: 'e1', kind: 'write', path: 'a.txt', sha256: hex(A) })],
  ['commits.txt', `${hex(A, 'sha1')} a.txt\n`],
  ['manifest.json', JSON.stringify({ name: 'extension', version: '1.0', commit: hex(A, 'sha1') })],
  ['MANIFEST.txt', 'This folder holds the logs of one run.\n'],
])('%s merely mentions a digest, and keeps its records', async (name, content) => {
  const { receipt } = await caseWith({ ...FILES, [name]: content });
  expect(receipt.sources.find(({ path }) => path === name)?.records).toBe(1);
  expect(receipt.sources.map(({ standing }) => standing)).toEqual(Array(3).fill('custody_only'));
});

test('a line that cannot be read is a problem with its number, and costs no other', async () => {
  const { receipt } = await caseWith({ ...FILES, SHA256SUMS: `${GNU}${hex(A).slice(1)}  c.txt\n` });
  expect(receipt.problems).toMatchObject([
    { code: 'bad_manifest_entry', path: 'SHA256SUMS', line: 3 },
  ]);
  expect(receipt.sources.filter(({ standing }) => standing === 'verified')).toHaveLength(2);
});

test('any bytes under a manifest’s name give manifests or none, never a crash', () => {
  const piece = fc.oneof(
    fc.constantFrom(
      hex(A),
      hex(A, 'md5'),
      ...'{}[]",:;\\*()= \t\r\n\0',
      '../',
      'a.txt',
      'path',
      'sha256',
      '"files"',
      '"__proto__"',
      '%0A',
    ),
    fc.string({ unit: 'binary', maxLength: 4 }),
  );
  const damaged = fc
    .tuple(
      fc.constantFrom(...FORMS.map(([, , content]) => Buffer.from(content))),
      fc.nat(200),
      fc.nat(20),
      piece,
    )
    .map(([bytes, at, cut, put]) =>
      Buffer.concat([bytes.subarray(0, at), Buffer.from(put), bytes.subarray(at + cut)]),
    );
  const content = fc.oneof(
    fc.uint8Array(),
    damaged,
    fc.array(piece, { maxLength: 30 }).map((all) => all.join('')),
  );
  const name = fc.constantFrom(
    'SHA256SUMS',
    'a.txt.md5',
    'manifest.json',
    'x.csv',
    'bagit.txt',
    'manifest-sha256.txt',
  );
  fc.assert(
    fc.property(name, content, (path, bytes) => {
      const files = [sourceOf(path, bytes), sourceOf('a.txt', A), sourceOf('data/a.txt', A)];
      for (const { digest } of manifestsAmong(files).flatMap(({ listings }) => listings))
        expect(digest).toMatch(/^[0-9a-f]{32,128}$/);
    }),
    { seed: 8493, numRuns: 2000 },
  );
});

test('a name that starts with a space is not taken for its neighbour', async () => {
  const files = { ' a.txt': A, 'a.txt': B };
  const { receipt } = await caseWith({ ...files, SHA256SUMS: listOf(files) });
  expect(receipt.problems).toEqual([]);
  expect(receipt.sources.filter(({ standing }) => standing === 'verified')).toHaveLength(2);
});
