import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decisionLines } from '../testing/agent-runs.ts';
import { folderWith, type Files } from '../testing/cases.ts';
import { knowable, knowableJson } from '../testing/cli.ts';
import { bagOf, hex, listOf, under, verified } from '../testing/manifests.ts';
import { zipWith } from '../testing/zips.ts';

const FILES = { 'a.txt': 'first\n', 'sub/b.txt': 'second\n' };
const membersOf = (files: Files) =>
  Object.entries(files).map(([name, content]) => ({ name, content: Buffer.from(content) }));

test('verify exits 0 on a match, 1 on a fault, and 2 with nothing to verify against', () => {
  const folder = folderWith(FILES);
  expect(knowableJson('verify', folder)).toMatchObject({
    status: 2,
    json: { error: { code: 'nothing_to_verify' } },
  });
  writeFileSync(join(folder, 'SHA256SUMS'), listOf(FILES));
  expect(knowableJson('verify', folder)).toMatchObject({
    status: 0,
    json: { ok: true, problems: [] },
  });
  writeFileSync(join(folder, 'a.txt'), 'first\r\n');
  const { status, stdout } = knowable('verify', folder);
  expect(status).toBe(1);
  expect(stdout).toMatch(/mismatch +a\.txt +\(differs only by line endings\)/);
});

test('an empty list is nothing to verify against', async () => {
  await expect(verified({ SHA256SUMS: '' })).rejects.toMatchObject({ code: 'nothing_to_verify' });
});

test('a manifest that is named is the only one consulted', async () => {
  const folder = folderWith({
    ...FILES,
    'good.out': listOf(FILES),
    MD5SUMS: listOf({ 'a.txt': '', gone: '' }, 'md5'),
    'a.txt.sha1': hex('first\n', 'sha1'),
  });
  expect((await verified(join(folder, 'good.out'))).ok).toBe(true);
  expect((await verified(join(folder, 'a.txt.sha1'))).statuses).toEqual({ 'a.txt': 'verified' });
  expect((await verified(join(folder, 'MD5SUMS'))).statuses).toMatchObject({
    'a.txt': 'mismatch',
    gone: 'missing',
    'sub/b.txt': 'unregistered',
  });
});

test.each(['', 'pack/'])('a zip may hold its bag at "%s"', async (top) => {
  const bag = bagOf(FILES);
  expect((await verified(zipWith(membersOf(under(top, bag))))).ok).toBe(true);
  const altered = zipWith(membersOf(under(top, { ...bag, 'data/a.txt': 'first' })));
  expect((await verified(altered)).entries).toContainEqual(
    expect.objectContaining({
      path: `${top}data/a.txt`,
      status: 'mismatch',
      cause: 'final_newline',
    }),
  );
});

test('a member that its zip cannot give whole is a mismatch, and a second of one name a problem', async () => {
  const members = membersOf(bagOf(FILES));
  const damaged = members.map((each) =>
    each.name === 'data/a.txt' ? { ...each, declaredChecksum: 1 } : each,
  );
  expect((await verified(zipWith(damaged))).statuses['data/a.txt']).toBe('mismatch');
  const doubled = zipWith([...members, { name: 'data/a.txt', content: 'another' }]);
  expect(await verified(doubled)).toMatchObject({ ok: false, codes: ['not_followed'] });
});

test('a bundle is verified envelope by envelope, and one that was cut off is a fault', async () => {
  const envelope = (id: string, body = {}) => ({
    id,
    owner: 'run',
    available_at: 1,
    kind: 'note',
    body,
  });
  const manifest = Object.fromEntries(
    ['kept', 'edited', 'gone'].map((id) => [id, hex(JSON.stringify(envelope(id)))]),
  );
  const bundle = JSON.stringify({
    envelopes: [envelope('kept'), envelope('edited', { x: 1 }), envelope('new')],
    manifest,
  });
  const folder = folderWith({ 'b.json': bundle });
  const expected = {
    'b.json#kept': 'verified',
    'b.json#edited': 'mismatch',
    'b.json#new': 'unregistered',
    'b.json#gone': 'missing',
  };
  expect((await verified(folder)).statuses).toEqual(expected);
  expect((await verified(join(folder, 'b.json'))).statuses).toEqual(expected);
  expect((await verified({ 'b.json': bundle.slice(0, -9) })).codes).toEqual(['broken_json']);
});

test('a hash-chained log verifies by itself, and its edited or removed line is named', async () => {
  const lines = decisionLines([4, 2, 9]);
  const check = (kept: string[]) => verified({ 'log.jsonl': kept.join('\n') });
  expect(await check(lines)).toMatchObject({ ok: true, statuses: { 'log.jsonl': 'verified' } });
  const edited = lines.with(1, lines[1]?.replace(/"action_type": ?"/, '$&x') ?? '');
  expect((await check(edited)).problems).toMatchObject([{ code: 'record_edited', line: 2 }]);
  expect((await check(lines.toSpliced(1, 1))).problems).toMatchObject([
    { code: 'chain_broken', line: 2 },
  ]);
  const planted = await verified({
    ...FILES,
    SHA256SUMS: listOf(FILES),
    'log.jsonl': lines.join('\n'),
  });
  expect(planted.statuses['log.jsonl']).toBe('unregistered');
});

test('enough files to be hashed in threads give the same verdicts', async () => {
  const files = Object.fromEntries(Array.from({ length: 2100 }, (_, n) => [`f${n}.bin`, `${n}`]));
  const lists = { SHA256SUMS: listOf(files), MD5SUMS: listOf(files, 'md5') };
  const { entries } = await verified({ ...files, ...lists, 'f1234.bin': 'changed' });
  expect(entries).toHaveLength(2100);
  expect(entries.filter(({ status }) => status !== 'verified')).toMatchObject([
    { path: 'f1234.bin' },
  ]);
});
