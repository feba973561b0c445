import type { Algorithm, Listing, Manifest } from '../ingest/formats/manifests/manifest.ts';
import type { PlacedProblem } from '../model/problem.ts';

/** From the least grave to the most: where verdicts on one path differ, the gravest stands. */
export const STATUSES = ['verified', 'unregistered', 'missing', 'mismatch'] as const;
export type Status = (typeof STATUSES)[number];

export type Cause = 'line_endings' | 'bom' | 'final_newline';

export interface Verdict {
  readonly path: string;
  readonly status: Status;
  /** The first of `causes`. */
  readonly cause: Cause | null;
  /** For a mismatch: the changes that, undone together, give the listed digest. */
  readonly causes?: readonly Cause[];
  readonly algorithm?: Algorithm;
  readonly expected?: string;
  readonly found?: string;
  /** For a verdict on one record: its position among the records of its file. */
  readonly record?: number;
}

/** What one manifest, bag, bundle or chained log says of the files or records that it covers. */
export interface ManifestReport {
  readonly path: string;
  readonly kind: Manifest['kind'] | 'bundle' | 'chain';
  readonly entries: readonly Verdict[];
  readonly problems: readonly PlacedProblem[];
  readonly notes: readonly string[];
}

export interface JudgedFile {
  readonly path: string;
  readonly size: number;
  /** Undefined if the bytes could not be had whole. */
  digest(algorithm: Algorithm): string | undefined;
}

/** One verdict for each path. */
export function gravest(verdicts: Iterable<Verdict>): Verdict[] {
  const byPath = new Map<string, Verdict>();
  for (const verdict of verdicts) {
    const earlier = byPath.get(verdict.path);
    if (!earlier || STATUSES.indexOf(verdict.status) > STATUSES.indexOf(earlier.status))
      byPath.set(verdict.path, verdict);
  }
  return [...byPath.values()];
}

function verdictOn({ path, algorithm, digest }: Listing, file: JudgedFile | undefined): Verdict {
  if (!file) return { path, status: 'missing', cause: null, algorithm, expected: digest };
  const found = file.digest(algorithm);
  if (found === digest) return { path, status: 'verified', cause: null };
  return { path, status: 'mismatch', cause: null, algorithm, expected: digest, found };
}

function payloadProblems(manifest: Manifest, payload: readonly JudgedFile[]): PlacedProblem[] {
  const { declaredPayload: declared, path } = manifest;
  const bytes = payload.reduce((sum, { size }) => sum + size, 0);
  if (!declared || (declared.bytes === bytes && declared.files === payload.length)) return [];
  return [
    {
      code: 'payload_size',
      path,
      line: null,
      message: `The bag declares ${declared.bytes} bytes in ${declared.files} files, and holds ${bytes} in ${payload.length}.`,
      remedy: 'Ask its sender for a complete, unedited copy of the bag.',
    },
  ];
}

function pathsKnownTo({ ownFiles, listings }: Manifest): string[] {
  return [...ownFiles, ...listings.map(({ path }) => path)];
}

/** Holds files to their manifests. One list may make up for another, but a bag stands alone. */
export function judge(
  manifests: readonly Manifest[],
  files: readonly JudgedFile[],
): ManifestReport[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const knownToAny = new Set(manifests.flatMap(pathsKnownTo));
  return manifests.map((manifest) => {
    const { path, kind, covers, listings, problems, notes } = manifest;
    const covered =
      covers === undefined ? [] : files.filter((file) => file.path.startsWith(covers));
    const accountedFor = kind === 'bag' ? new Set(pathsKnownTo(manifest)) : knownToAny;
    const omitted = covered
      .filter((file) => !accountedFor.has(file.path))
      .map((file): Verdict => ({ path: file.path, status: 'unregistered', cause: null }));
    const listed = gravest(listings.map((listing) => verdictOn(listing, byPath.get(listing.path))));
    return {
      path,
      kind,
      entries: [...listed, ...omitted],
      problems: [...problems, ...payloadProblems(manifest, covered)],
      notes,
    };
  });
}
