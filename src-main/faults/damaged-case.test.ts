import { readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../model/refusal.ts';
import { caseAt, caseWith, folderWith } from '../testing/cases.ts';
import { knowable, knowableJson } from '../testing/cli.ts';
import { refusal, SMALL_TRACE } from '../testing/faults.ts';
import { verified } from '../testing/manifests.ts';
import { tamper } from '../testing/tamper.ts';

const soundCase = () =>
  caseWith({ 'trace.csv': SMALL_TRACE, 'long.txt': 'synthetic '.repeat(20_000) });

test.each([
  ['a stored source', 'first-run,2,effect', 'trace.csv'],
  ['a journal entry', '"path":"long.txt"', 'journal#2'],
])('one byte changed on disk in %s makes verify fail and name it', async (_what, text, named) => {
  const { path } = await soundCase();
  expect(knowable('verify', path).status).toBe(0);
  const bytes = readFileSync(path);
  writeFileSync(path, bytes.fill('X', bytes.indexOf(text) + 9, bytes.indexOf(text) + 10));
  expect(knowable('verify', path)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(named),
  });
});

test.each([
  ['to 200 bytes', () => 200],
  ['by half', (size: number) => size / 2],
  ['by 100 bytes', (size: number) => size - 100],
])('a case cut %s is reported, and never repaired in place', async (_how, sizeFrom) => {
  const { path, fileDigest } = await soundCase();
  truncateSync(path, sizeFrom(statSync(path).size));
  const before = fileDigest();
  expect(knowableJson('verify', path)).toMatchObject({ status: 1, json: { ok: false } });
  expect(knowableJson('records', path)).toMatchObject(refusal('case_damaged'));
  expect(knowableJson('import', path, folderWith({ 'a.txt': 'a' }))).toMatchObject(
    refusal('case_damaged'),
  );
  expect(fileDigest()).toBe(before);
});

test('damage anywhere either fails verification or changes no record, and crashes nothing', async () => {
  const { path, call } = await soundCase();
  const sound = readFileSync(path);
  const records = await call('records.list', {});
  const used = Array.from(sound.keys()).filter(
    (at) =>
      at >= 100 && sound[at] !== 0 && !'synthetic '.includes(String.fromCharCode(sound[at] ?? 0)),
  );
  const folder = folderWith();
  let failures = 0;
  for (const pick of fc.sample(fc.noBias(fc.nat(used.length - 1)), { seed: 7, numRuns: 150 })) {
    const at = used[pick] ?? 0;
    const copy = join(folder, `${at}.knowable`);
    writeFileSync(copy, Buffer.from(sound).fill((sound[at] ?? 0) ^ 0x15, at, at + 1));
    const { ok } = await verified(copy);
    const listed = await caseAt(copy)
      .call('records.list', {})
      .catch((error: unknown) => error);
    if (ok) expect(listed, `byte ${at}`).toEqual(records);
    else if (listed instanceof Error)
      expect.soft(listed, `byte ${at}: ${listed.message}`).toBeInstanceOf(Refusal);
    failures += Number(!ok);
  }
  expect(failures).toBeGreaterThan(0);
});

test('a case in a newer format is refused untouched', async () => {
  const { path, fileDigest } = await soundCase();
  tamper(path, 'PRAGMA user_version = 999');
  const before = fileDigest();
  for (const args of [
    ['verify', path],
    ['records', path],
    ['import', path, folderWith({ a: 'a' })],
  ])
    expect(knowableJson(...args)).toMatchObject(refusal('newer_format'));
  expect(fileDigest()).toBe(before);
});

test('a file that is no case is refused, whatever it is called', () => {
  const folder = folderWith({ 'text.knowable': 'not a database', 'empty.knowable': '' });
  for (const name of ['text.knowable', 'empty.knowable'])
    expect(knowableJson('verify', join(folder, name))).toMatchObject(refusal('not_a_case'));
});

test('an index that was lost is rebuilt from the stored bytes, with the same records', async () => {
  const { path } = await soundCase();
  const before = knowableJson('records', path);
  tamper(path, 'DELETE FROM block; DELETE FROM reading');
  expect(knowableJson('verify', path)).toMatchObject({
    status: 1,
    json: {
      problems: ['long.txt', 'trace.csv'].map((path) => ({ code: 'index_disagrees', path })),
    },
  });
  expect(knowableJson('records', path)).toMatchObject(refusal('case_damaged'));
  expect(knowable('rebuild', path).status).toBe(0);
  expect(knowableJson('records', path)).toEqual(before);
  expect(knowable('verify', path).status).toBe(0);
});

test('a rebuild does not take damaged bytes for evidence', async () => {
  const { path, fileDigest } = await soundCase();
  tamper(
    path,
    "UPDATE chunk SET bytes = CAST(replace(CAST(bytes AS TEXT), 'effect', 'affect') AS BLOB)",
  );
  const before = fileDigest();
  expect(knowableJson('rebuild', path)).toMatchObject(refusal('case_damaged'));
  expect(fileDigest()).toBe(before);
});
