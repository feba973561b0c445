import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sha256Of } from '../model/bytes.ts';
import { Refusal } from '../model/refusal.ts';
import { caseWith, folderWith } from '../testing/cases.ts';
import { knowable, knowableJson } from '../testing/cli.ts';
import { packOf } from '../testing/exporting.ts';
import { textOfPack } from '../testing/packs.ts';

const FILES = {
  'trace.csv': 'id,available_at,note\ne1,1,Bluebird wrote to ana@corp.example\ne2,2,Later\n',
};

test('a pack replaces no file unless told to, and never the case', async () => {
  const { call } = await caseWith(FILES);
  const path = join(folderWith({ 'p.zip': 'Mine.' }), 'p.zip');
  await expect(call('pack.export', { path })).rejects.toMatchObject({ code: 'file_exists' });
  expect(readFileSync(path, 'utf8')).toBe('Mine.');
  const { sha256 } = await call('pack.export', { path, overwrite: true });
  expect(sha256).toBe(sha256Of(readFileSync(path)));
  expect(readFileSync(`${path}.sha256`, 'utf8')).toBe(`${sha256}  p.zip\n`);

  const casePath = join(folderWith(), 'case.zip');
  knowable('import', casePath, folderWith(FILES));
  expect(knowableJson('export', casePath, casePath, '--force').json.error.code).toBe('file_exists');
  await expect(call('pack.export', { path: join(path, 'q.zip') })).rejects.toMatchObject({
    code: 'cannot_write',
  });
});

test.each(['Looking for private values', 'Sanitizing the evidence', 'Scanning for leaks'])(
  'cancelling at "%s" leaves no file and no entry',
  async (stopAt) => {
    const { engine, path: casePath, fileDigest } = await caseWith(FILES);
    const [folder, digest] = [folderWith(), fileDigest()];
    const job = {
      report({ step }: { step: string }) {
        expect(readdirSync(folder)).not.toContain('p.zip');
        if (step === stopAt) throw new Refusal('cancelled', { message: 'Cancelled.', remedy: '' });
      },
    };
    await expect(
      engine.call('pack.export', { path: join(folder, 'p.zip') }, { casePath, job }),
    ).rejects.toMatchObject({ code: 'cancelled' });
    expect([readdirSync(folder), fileDigest()]).toEqual([[], digest]);
  },
);

test('one changed byte in any file of a signed pack fails verify', async () => {
  const opened = await caseWith(FILES);
  const key = await opened.call('signingKey.generate', { path: join(folderWith(), 'key.pem') });
  const { members } = await packOf(opened, { sign: key.private_key });
  const verified = (files: typeof members, trust: string[] = []) =>
    opened.call('path.verify', { path: folderWith(files), trust });
  expect(await verified(members)).toMatchObject({
    ok: true,
    signature: { fingerprint: key.fingerprint, trusted: false },
  });
  expect(await verified(members, [key.public_key])).toMatchObject({ signature: { trusted: true } });
  for (const [name, bytes] of Object.entries(members)) {
    const changed = Buffer.from(bytes);
    changed[changed.length >> 1] = (changed[changed.length >> 1] ?? 0) ^ 1;
    expect((await verified({ ...members, [name]: changed })).ok, name).toBe(false);
    expect((await caseWith({ ...members, [name]: changed })).receipt.packs, name).toMatchObject([
      { verified: false },
    ]);
  }
  const stripped = Object.entries(members).filter(([name]) => name !== 'signature.sig');
  expect((await verified(Object.fromEntries(stripped))).ok).toBe(false);
  expect((await caseWith(members)).receipt.packs).toMatchObject([
    { verified: true, fingerprint: key.fingerprint },
  ]);
});

test('a key is never replaced, and only an Ed25519 private key signs', async () => {
  const opened = await caseWith(FILES);
  const path = join(folderWith(), 'key.pem');
  const { public_key } = await opened.call('signingKey.generate', { path });
  await expect(opened.call('signingKey.generate', { path })).rejects.toMatchObject({
    code: 'file_exists',
  });
  writeFileSync(path, '-----BEGIN PRIVATE KEY-----\nAAAA\n-----END PRIVATE KEY-----\n');
  for (const sign of [path, public_key, `${path}.absent`])
    await expect(packOf(opened, { sign })).rejects.toMatchObject({ code: 'bad_key' });
});

test('the command lists changed claims, and a saved profile carries its terms', async () => {
  const opened = await caseWith(FILES);
  await opened.call('claim.add', {
    text: 'It went on.',
    link: { target: { type: 'named', name: 'e2' } },
  });
  const out = join(folderWith(), 'p.zip');
  knowable('export', opened.path, '--preview', '--redact', 'bluebird', '--save-profile', 'outside');
  const { status, stdout, stderr } = knowable(
    'export',
    opened.path,
    out,
    '--cutoff',
    '1',
    '--profile',
    'outside',
    '--json',
  );
  expect(status).toBe(0);
  expect(stderr).toContain('Claim C1 is left out');
  expect(JSON.parse(stdout)).toMatchObject({
    sha256: sha256Of(readFileSync(out)),
    records: 1,
    redactions: { email: 1, term: 1 },
  });
  expect(await textOfPack(out)).not.toMatch(/bluebird|Later"|It went on/i);
});
