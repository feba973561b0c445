import type { Bytes } from '../../../model/bytes.ts';
import type { PlacedProblem, Problem } from '../../../model/problem.ts';

const HEX_LENGTHS = { md5: 32, sha1: 40, sha224: 56, sha256: 64, sha384: 96, sha512: 128 } as const;
export type Algorithm = keyof typeof HEX_LENGTHS;
const ALGORITHMS = Object.keys(HEX_LENGTHS) as Algorithm[];

export interface Digest {
  readonly algorithm: Algorithm;
  /** Lower-case hexadecimal. */
  readonly digest: string;
}

/** A manifest's statement that a path has a digest. */
export interface Listing extends Digest {
  readonly path: string;
  readonly line: number | null;
}

/** One manifest file, with its paths as written. */
export interface ParsedList {
  readonly listings: readonly Listing[];
  readonly problems: readonly Problem[];
  /** Whether it could be little else than a manifest, whatever the file is called. */
  readonly isUnmistakable: boolean;
}

export interface NamedBytes extends Bytes {
  readonly path: string;
}

/** A list, a sidecar or a whole bag, with its paths as the set of files around it spells them. */
export interface Manifest {
  readonly kind: 'list' | 'sidecar' | 'bag';
  readonly path: string;
  /** The files that make it up. They need not be listed. */
  readonly ownFiles: readonly string[];
  /** Every file whose path starts with this should be listed. */
  readonly covers: string | undefined;
  readonly listings: readonly Listing[];
  readonly problems: readonly PlacedProblem[];
  /** What was assumed or passed over. A note is no fault. */
  readonly notes: readonly string[];
  /** A bag's `Payload-Oxum`. */
  readonly declaredPayload?: { readonly bytes: number; readonly files: number };
}

/** Takes `SHA-256`, `sha256sum` and OpenSSL's `SHA2-256` alike. */
export function algorithmNamed(name: string): Algorithm | undefined {
  const plain = name
    .toLowerCase()
    .replace(/^sha2-/, 'sha')
    .replace(/[\s_-]/g, '')
    .replace(/(sum|hash|digest|checksum|hex)$/, '');
  return ALGORITHMS.find((algorithm) => algorithm === plain);
}

/** Reads `HEX` or `sha256:HEX`. Where nothing names the algorithm, the length tells it. */
export function parseDigest(text: string, stated?: string): Digest | undefined {
  const [, name = stated, hex] =
    /^(?:([\w-]{3,8})[:=])?([0-9a-f]{32,128})$/i.exec(text.trim()) ?? [];
  const algorithm = ALGORITHMS.find((known) => HEX_LENGTHS[known] === hex?.length);
  if (!hex || !algorithm || (name && algorithmNamed(name) !== algorithm)) return undefined;
  return { algorithm, digest: hex.toLowerCase() };
}

export function unreadableEntry(line: number | null, text: string): Problem {
  const shown = text.length > 160 ? `${text.slice(0, 160)}…` : text;
  return {
    code: 'bad_manifest_entry',
    line,
    message: `This is not a path with an MD5, SHA-1 or SHA-2 digest: ${shown}`,
    remedy: 'Get an undamaged copy of the manifest. Its other entries were read.',
  };
}
