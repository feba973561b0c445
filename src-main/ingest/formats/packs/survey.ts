import type { PlacedProblem } from '../../../model/problem.ts';
import type { Source } from '../../format.ts';
import { LIMITS } from '../../limits.ts';
import { headOf } from '../../text/lines.ts';
import { manifestsAmong } from '../manifests/find.ts';
import { PACK_FILES, PACK_FORMAT, VERSION_LABEL } from './layout.ts';
import { checkSignature, type SignatureCheck } from './signature.ts';

/** A pack among a capture's files, held to its manifests and its signature. */
export interface SurveyedPack {
  /** What the paths of its files start with: empty, or a folder with its slash. */
  readonly root: string;
  /** The files that match a manifest. */
  readonly matching: ReadonlySet<string>;
  /** False if the payload manifest cannot be believed, and with it no file of the pack. */
  readonly isSealed: boolean;
  readonly signature: SignatureCheck;
  readonly faults: readonly PlacedProblem[];
}

const SIGNS = [
  [PACK_FILES.bagInfo, `${VERSION_LABEL}:`],
  [PACK_FILES.manifest, `"${PACK_FORMAT}"`],
] as const;

function rootsOf(source: Source): string[] {
  return SIGNS.filter(
    ([name, sign]) => `/${source.path}`.endsWith(`/${name}`) && headOf(source, 1024).includes(sign),
  ).map(([name]) => source.path.slice(0, -name.length));
}

function fault(code: string, path: string, message: string): PlacedProblem {
  const remedy = 'Ask the sender for the pack again, and compare it with its .sha256 file.';
  return { code, path, line: null, message, remedy };
}

function surveyed(root: string, sources: readonly Source[]): SurveyedPack {
  const files = new Map(sources.map((source) => [source.path, source]));
  const listings = manifestsAmong(sources)
    .filter(({ kind, covers }) => kind === 'bag' && covers === `${root}data/`)
    .flatMap((bag) => bag.listings)
    .filter(({ algorithm }) => algorithm === 'sha256');
  const listed = new Map(listings.map(({ path, digest }) => [path, digest]));
  const matching = new Set<string>();
  const faults: PlacedProblem[] = [];
  for (const path of new Set([...listed.keys(), ...files.keys()])) {
    const [expected, found] = [listed.get(path), files.get(path)?.sha256];
    if (expected === found) matching.add(path);
    else if (!found) faults.push(fault('pack_missing', path, `The pack lacks "${path}".`));
    else if (expected)
      faults.push(fault('pack_mismatch', path, `"${path}" has changed since it was packed.`));
    else if (path.startsWith(`${root}data/`))
      faults.push(fault('pack_unregistered', path, `The pack's manifest omits "${path}".`));
  }
  const signature = checkSignature((name) => {
    return files.get(root + name)?.read(0, LIMITS.recordBytes);
  });
  if (signature.status === 'invalid')
    faults.push(fault('bad_signature', root + PACK_FILES.signature, signature.reason));
  const isSealed =
    matching.has(root + PACK_FILES.payloadManifest) && signature.status !== 'invalid';
  if (!isSealed) {
    const message = "Nothing vouches for the pack's manifest, so its records count as mismatched.";
    faults.push(fault('pack_unsealed', root + PACK_FILES.payloadManifest, message));
  }
  return { root, matching, isSealed, signature, faults };
}

/** Innermost first, so that the first whose root a path starts with is the one that holds it. */
export function packsAmong(sources: readonly Source[]): SurveyedPack[] {
  return [...new Set(sources.flatMap(rootsOf))]
    .sort((a, b) => b.length - a.length)
    .map((root) =>
      surveyed(
        root,
        sources.filter(({ path }) => path.startsWith(root)),
      ),
    );
}
