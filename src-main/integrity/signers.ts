import type { FoundFile } from '../ingest/files/file-set.ts';
import { parseChecksumList } from '../ingest/formats/manifests/checksum-list.ts';
import type { Manifest } from '../ingest/formats/manifests/manifest.ts';
import { folderOf } from '../ingest/formats/manifests/paths.ts';
import { PACK_FILES } from '../ingest/formats/packs/layout.ts';
import { checkSignature, type SignatureCheck } from '../ingest/formats/packs/signature.ts';
import type { PlacedProblem } from '../model/problem.ts';
import { openingOf } from './load.ts';

const SIGNING_FILES = [PACK_FILES.signature, PACK_FILES.publicKey, PACK_FILES.tagManifest];
const LONGEST_SIGNED_BYTES = 1024 * 1024;

export interface Signatures {
  readonly checks: readonly SignatureCheck[];
  readonly problems: readonly PlacedProblem[];
  /** The files that make up the signatures. */
  readonly ownFiles: readonly string[];
}

async function checkBag(
  folder: string,
  files: ReadonlyMap<string, FoundFile>,
  trusted: readonly string[],
): Promise<SignatureCheck> {
  const contents = new Map<string, Buffer>();
  for (const name of SIGNING_FILES) {
    const file = files.get(folder + name);
    if (file && file.size <= LONGEST_SIGNED_BYTES)
      contents.set(name, await openingOf(file, Infinity));
  }
  return checkSignature((name) => contents.get(name), trusted);
}

function problemsOf(
  check: SignatureCheck,
  folder: string,
  mustBeTrusted: boolean,
): PlacedProblem[] {
  const place = { path: folder + PACK_FILES.signature, line: null };
  const remedy = 'Ask the sender for the pack and their public key, by a route that you trust.';
  if (check.status === 'invalid')
    return [{ ...place, code: 'bad_signature', message: check.reason, remedy }];
  if (!mustBeTrusted || (check.status === 'valid' && check.trusted)) return [];
  const message =
    check.status === 'valid'
      ? `It is signed by the key ${check.fingerprint}, which is not one that you named.`
      : 'You named a key, but this is not signed.';
  return [{ ...place, code: 'unknown_signer', message, remedy }];
}

/** The signature covers the tag manifest, and through it the tag files that it lists and `data/`. */
async function unsignedFiles(
  packs: readonly string[],
  files: ReadonlyMap<string, FoundFile>,
): Promise<PlacedProblem[]> {
  const signed = new Set<string>();
  for (const folder of packs) {
    const tagManifest = files.get(folder + PACK_FILES.tagManifest);
    const text = tagManifest ? (await openingOf(tagManifest, LONGEST_SIGNED_BYTES)).toString() : '';
    const listed = parseChecksumList(text).listings.map(({ path }) => path);
    for (const name of [...SIGNING_FILES, ...listed]) signed.add(folder + name);
  }
  return [...files.keys()]
    .filter((path) => !signed.has(path) && !packs.some((pack) => path.startsWith(`${pack}data/`)))
    .map((path) => ({
      code: 'not_signed',
      path,
      line: null,
      message: 'It lies beside what was signed, and the signature does not cover it.',
      remedy: 'Do not take it for the sender’s. Remove it, or verify the pack alone.',
    }));
}

/** Checks each pack's signature. Given fingerprints, every pack must be signed by one of them. */
export async function checkSigners(
  manifests: readonly Manifest[],
  files: ReadonlyMap<string, FoundFile>,
  trusted: readonly string[],
): Promise<Signatures> {
  // Another tool's bag may have a signature.sig of its own.
  const packs = manifests
    .filter(({ kind }) => kind === 'bag')
    .map(({ path }) => folderOf(path))
    .filter((bag) => files.has(bag + PACK_FILES.manifest) || files.has(bag + PACK_FILES.publicKey));
  const checks: SignatureCheck[] = [];
  const problems =
    packs.length > 0 ? [] : problemsOf({ status: 'unsigned' }, '', trusted.length > 0);
  for (const folder of packs) {
    const check = await checkBag(folder, files, trusted);
    checks.push(check);
    problems.push(...problemsOf(check, folder, trusted.length > 0));
  }
  if (trusted.length > 0 && problems.length === 0)
    problems.push(...(await unsignedFiles(packs, files)));
  const ownFiles = packs.flatMap((folder) => SIGNING_FILES.map((name) => folder + name));
  return { checks, problems, ownFiles };
}
