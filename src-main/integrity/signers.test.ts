import { generateKeyPairSync, sign, type KeyObject } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, type Files } from '../testing/cases.ts';
import { knowable, knowableJson } from '../testing/cli.ts';
import { bagOf, listOf, under, verified } from '../testing/manifests.ts';

const [sender, stranger] = [generateKeyPairSync('ed25519'), generateKeyPairSync('ed25519')];
const pemOf = (key: KeyObject) => key.export({ type: 'spki', format: 'pem' });
const keyFile = (key: KeyObject) => join(folderWith({ 'key.pem': pemOf(key) }), 'key.pem');

function packOf(text: string): Files {
  const bag = bagOf({ 'manifest.json': '{}', 'a.txt': text });
  const tagFiles = Object.entries(bag).filter(([path]) => !path.startsWith('data/'));
  return { ...bag, 'tagmanifest-sha256.txt': listOf(Object.fromEntries(tagFiles)) };
}

const signatureOn = (pack: Files): Files => ({
  'signer.pem': pemOf(sender.publicKey),
  'signature.sig': sign(null, Buffer.from(pack['tagmanifest-sha256.txt'] ?? ''), sender.privateKey),
});

test('a signer is called trusted only when the user names the key', () => {
  const pack = folderWith({ ...packOf('a'), ...signatureOn(packOf('a')) });
  const unnamed = knowable('verify', pack);
  expect(unnamed).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Signed by the key [0-9a-f]{64}/),
  });
  expect(unnamed.stdout).not.toContain('trusted');
  expect(knowable('verify', pack, '--trust', keyFile(sender.publicKey))).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('trusted key'),
  });
});

test('with a key named, another signer or none is a fault', () => {
  const trust = ['--trust', keyFile(stranger.publicKey)];
  for (const files of [
    { ...packOf('a'), ...signatureOn(packOf('a')) },
    packOf('a'),
    bagOf({ a: 'a' }),
  ]) {
    expect(knowableJson('verify', folderWith(files), ...trust)).toMatchObject({
      status: 1,
      json: { problems: [{ code: 'unknown_signer' }] },
    });
  }
});

test('a pack that was altered and given new manifests fails by its signature', async () => {
  const forged = { ...packOf('altered'), ...signatureOn(packOf('a')) };
  expect(await verified(forged)).toMatchObject({ ok: false, codes: ['bad_signature'] });
});

test.each([
  ['manifest-md5.txt', 'pack/manifest-md5.txt', 'data/planted.txt'],
  ['a tag manifest', 'pack/tagmanifest-md5.txt', 'data/planted.txt'],
  ['a list outside the bag', 'MD5SUMS', 'pack/data/planted.txt'],
])(
  '%s, added after signing, cannot vouch for a file in the payload',
  async (_what, name, listed) => {
    const pack = under('pack/', { ...packOf('a'), ...signatureOn(packOf('a')) });
    expect((await verified(pack)).ok).toBe(true);
    const sound = name.startsWith('pack/') ? {} : pack;
    const planted = {
      'pack/data/planted.txt': 'x',
      [name]: listOf({ ...sound, [listed]: 'x' }, 'md5'),
    };
    expect((await verified({ ...pack, ...planted })).ok).toBe(false);
  },
);

test('with a key named, a file that the signature does not cover is a fault', () => {
  const pack = folderWith({ ...packOf('a'), ...signatureOn(packOf('a')), 'index.html': 'added' });
  expect(knowableJson('verify', pack).json).toMatchObject({
    ok: true,
    notes: ['No manifest covers index.html.'],
  });
  expect(
    knowableJson('verify', pack, '--trust', keyFile(sender.publicKey)).json.problems,
  ).toMatchObject([{ code: 'not_signed', path: 'index.html' }]);
});
