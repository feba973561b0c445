import { createPublicKey, verify, type KeyObject } from 'node:crypto';
import { sha256Of } from '../../../model/bytes.ts';
import { Refusal } from '../../../model/refusal.ts';
import { PACK_FILES } from './layout.ts';

export type SignatureCheck =
  | { readonly status: 'unsigned' }
  | { readonly status: 'invalid'; readonly fingerprint: string | null; readonly reason: string }
  /** A pack carries its own key, so `valid` alone says nothing of who signed. */
  | { readonly status: 'valid'; readonly fingerprint: string; readonly trusted: boolean };

/** SHA-256 of the key in DER form, as `openssl pkey -pubin -outform DER | sha256sum` gives it. */
export function fingerprintOf(publicKey: KeyObject): string {
  return sha256Of(publicKey.export({ type: 'spki', format: 'der' }));
}

function publicKeyIn(pem: Buffer | string): KeyObject | undefined {
  try {
    const key = createPublicKey(pem);
    return key.asymmetricKeyType === 'ed25519' ? key : undefined;
  } catch {
    return undefined;
  }
}

/** The fingerprint of a key that the user trusts, from a PEM file of either half of it. */
export function trustedFingerprint(pem: Buffer | string, name: string): string {
  const key = publicKeyIn(pem);
  if (key) return fingerprintOf(key);
  throw new Refusal('bad_key', {
    message: `"${name}" is not an Ed25519 key in PEM form.`,
    remedy: 'Ask the sender for the public key file that "knowable keygen" wrote.',
  });
}

/** `read` gives a tag file's exact bytes by its path in the bag. `trusted` holds fingerprints. */
export function checkSignature(
  read: (path: string) => Buffer | undefined,
  trusted: readonly string[] = [],
): SignatureCheck {
  const signature = read(PACK_FILES.signature);
  const pem = read(PACK_FILES.publicKey);
  if (!signature && !pem) return { status: 'unsigned' };
  const key = pem && publicKeyIn(pem);
  if (!key) {
    const reason = `${PACK_FILES.publicKey} is missing or is not an Ed25519 key.`;
    return { status: 'invalid', fingerprint: null, reason };
  }
  const fingerprint = fingerprintOf(key);
  const signed = read(PACK_FILES.tagManifest);
  if (signature && signed && verify(null, signed, key, signature)) {
    return { status: 'valid', fingerprint, trusted: trusted.includes(fingerprint) };
  }
  const reason = signature
    ? `The signature does not match ${PACK_FILES.tagManifest}.`
    : `The pack names a signer, but ${PACK_FILES.signature} is missing.`;
  return { status: 'invalid', fingerprint, reason };
}
