import type { Problem } from '../../../model/problem.ts';
import { LIMITS } from '../../limits.ts';
import { parseChecksumList } from './checksum-list.ts';
import { parseJsonList } from './json-list.ts';
import {
  unreadableEntry,
  type Listing,
  type Manifest,
  type NamedBytes,
  type ParsedList,
} from './manifest.ts';
import {
  folderOf,
  isAbsolute,
  leadsOutside,
  nameOf,
  pathWithin,
  type KnownPaths,
} from './paths.ts';
import { parseTableList } from './table-list.ts';
import { textsOf } from './tag-text.ts';

const ALGORITHM = '(md5|sha-?(1|224|256|384|512))';
const SIDECAR_ENDING = new RegExp(`\\.(${ALGORITHM}(sums?)?|sha|checksums?|hash)(\\.txt)?$`, 'i');
/** A file with such a name is a manifest even when no line of it can be read. */
const CERTAIN_NAME = new RegExp(`^${ALGORITHM}sums?(\\.txt)?$|\\.${ALGORITHM}(sums?)?$`, 'i');
const USUAL_NAME = new RegExp(`manifest|checksum|sums|hashes|digests|${ALGORITHM}`, 'i');
/** Their digests have the lengths of SHA-2, so every file would seem changed. */
const OTHER_ALGORITHM = /\b(b2|b3)(sums?)?$|blake|sha3(?!84)/i;
const TEXT_NAME = /^\.?[^.]*$|\.(txt|csv|tsv|json|jsonl|ndjson|lst|list|sums?|manifest|asc)$/i;
export const OPENING_BYTES = 16 * 1024;
/** A file that is not named like a manifest is tried as one only up to this size. */
const LARGEST_UNNAMED = 32 * 1024 * 1024;
const DIGESTS = /\b[0-9a-f]{32,128}\b/gi;
const SHORTEST_DIGEST = 32;
/** NUL counts too: in UTF-16 it lies between the digits. */
const IS_IN_DIGEST = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(/[\da-f\0]/i.test(String.fromCharCode(byte))),
);
/** Digests make up more of a list than this; a log that mentions a few is not worth parsing. */
const LEAST_DIGEST_SHARE = 0.05;
const ANY_BOM = /^(\xEF\xBB\xBF|\xFF\xFE|\xFE\xFF)/;
const EVENT_KEY = /"(envelopes|available_at|resourceSpans|messages)"\s*:/;

const hasUsualName = (path: string): boolean =>
  USUAL_NAME.test(nameOf(path)) || SIDECAR_ENDING.test(path);

/** Whether a file is worth opening to see if it is a list. */
export function mayBeList({ path, size }: Omit<NamedBytes, 'read'>): boolean {
  const name = nameOf(path);
  if (OTHER_ALGORITHM.test(name) || !(TEXT_NAME.test(name) || SIDECAR_ENDING.test(name)))
    return false;
  return size <= (hasUsualName(path) ? LIMITS.wholeFileBytes : LARGEST_UNNAMED);
}

/** Every file is tried and most hold none, so this skips ahead by a digest's length at each miss. */
function mayHoldDigest(bytes: Buffer): boolean {
  for (let end = SHORTEST_DIGEST; end <= bytes.length;) {
    let start = end;
    while (IS_IN_DIGEST[bytes[start - 1] ?? 0]) if (end - --start === SHORTEST_DIGEST) return true;
    end = start + SHORTEST_DIGEST;
  }
  return false;
}

/** Whether a file that opens with these bytes is worth reading whole. */
export function opensLikeList(path: string, opening: Buffer): boolean {
  if (CERTAIN_NAME.test(nameOf(path))) return true;
  if (!mayHoldDigest(opening.subarray(0, OPENING_BYTES))) return false;
  const text = opening.toString('latin1', 0, OPENING_BYTES).replaceAll('\0', '');
  const share = (text.match(DIGESTS)?.join('').length ?? 0) / text.length;
  if (!share || EVENT_KEY.test(text)) return false;
  if (hasUsualName(path)) return true;
  if (share < LEAST_DIGEST_SHARE) return false;
  if (/^[^\w\n]*[{[]/.test(text)) return true;
  return parse(path, text.replace(ANY_BOM, ''))?.isUnmistakable ?? false;
}

function parse(path: string, text: string): ParsedList | undefined {
  if (/\.json$/i.test(path) || /^\s*(\{|\[\s*[{\]])/.test(text)) return parseJsonList(text);
  const [table, lines] = [parseTableList(text), parseChecksumList(text)];
  return table && table.listings.length >= lines.listings.length ? table : lines;
}

/** The file that `data.csv.sha256` or `data.sha256` stands beside, if it lists no other. */
function sidecarSubject(
  path: string,
  listings: readonly Listing[],
  known: KnownPaths,
): string | undefined {
  const stem = nameOf(path).replace(SIDECAR_ENDING, '');
  const [only, ...others] = new Set(listings.map((listing) => listing.path));
  if (stem === nameOf(path) || others.length > 0) return undefined;
  if (only === undefined) return known.has(folderOf(path) + stem) ? stem : undefined;
  if (only === '' || only === '-') return stem;
  const name = nameOf(only.replaceAll('\\', '/')).trim();
  const stems = [name, name.replace(/\.[^.]*$/, '')].map((each) => each.normalize());
  return stems.includes(stem.normalize()) ? name : undefined;
}

/** Where a list's paths start from: `dropped` is cut from each, and the rest is in `folder`. */
interface Base {
  readonly folder: string;
  readonly dropped: string;
}

function* foldersUpFrom(path: string): Generator<string> {
  for (let folder = folderOf(path); ; folder = folderOf(folder.slice(0, -1))) {
    yield folder;
    if (folder === '') return;
  }
}

/** Its own folder, unless nothing is there: lists get made from above, or with absolute paths. */
function baseOf(path: string, written: readonly string[], known: KnownPaths): Base {
  const folder = folderOf(path);
  const slashed = written.map((each) => each.replaceAll('\\', '/'));
  const bases = written.every(isAbsolute)
    ? [...foldersUpFrom(slashed[0] ?? '')]
        .filter((dropped) => dropped && slashed.every((each) => each.startsWith(dropped)))
        .reverse()
        .map((dropped) => ({ folder, dropped }))
    : [...foldersUpFrom(path)]
        .filter((above) => slashed.every((each) => pathWithin(above, each)?.startsWith(folder)))
        .map((above) => ({ folder: above, dropped: '' }));
  const holdsSome = (base: Base): boolean =>
    written.some((each) => known.find(base.folder, each.slice(base.dropped.length)));
  return [{ folder, dropped: '' }, ...bases].find(holdsSome) ?? { folder, dropped: '' };
}

function place(path: string, list: ParsedList, known: KnownPaths): Manifest {
  const subject = sidecarSubject(path, list.listings, known);
  const written = list.listings.map((listing) => subject ?? listing.path);
  const { folder, dropped } = baseOf(path, written, known);
  const problems: Problem[] = [...list.problems];
  const notes = dropped
    ? [`"${path}" has absolute paths; "${dropped}" stands for its folder.`]
    : [];
  const listings = list.listings.flatMap((listing) => {
    const relative = subject ?? listing.path.slice(dropped.length);
    if (relative === '') {
      problems.push(unreadableEntry(listing.line, listing.digest));
      return [];
    }
    const found = known.find(folder, relative) ?? pathWithin(folder, relative);
    if (found === undefined) problems.push(leadsOutside(listing));
    if (found !== path) return [{ ...listing, path: found ?? listing.path }];
    notes.push(`"${path}" lists itself, which can never match. That entry was passed over.`);
    return [];
  });
  return {
    kind: subject === undefined ? 'list' : 'sidecar',
    path,
    ownFiles: [path, ...['asc', 'sig', 'gpg', 'minisig'].map((ending) => `${path}.${ending}`)],
    covers: subject === undefined ? folderOf(path) : undefined,
    listings,
    problems: problems.map((problem) => ({ ...problem, path })),
    notes,
  };
}

/**
 * Reads a file as a list or a sidecar. A list makes the files that it omits inadmissible, so one
 * under an unusual name must be unmistakable and list a file that is there, unless it was chosen.
 */
export function listIn(
  file: NamedBytes,
  known: KnownPaths,
  isChosen = false,
): Manifest | undefined {
  const { path } = file;
  const isCertain = CERTAIN_NAME.test(nameOf(path));
  if (!isChosen && !opensLikeList(path, file.read(0, OPENING_BYTES))) return undefined;
  const readings = textsOf(file.read(0, file.size)).flatMap((text) => {
    const list = parse(path, text);
    if (!list) return [];
    const manifest = place(path, list, known);
    const present = manifest.listings.filter((listing) => known.has(listing.path)).length;
    return [{ list, manifest, present }];
  });
  const [best] = readings.sort((a, b) => b.present - a.present);
  if (!best) return undefined;
  const { list, manifest, present } = best;
  const isNamed = isChosen || hasUsualName(path);
  const isBroken = list.problems[0]?.code === 'broken_json';
  const isPlausible =
    manifest.listings.length > 0 &&
    (present > 0 || list.isUnmistakable || list.problems.length === 0);
  const isList = isNamed ? isBroken || isPlausible : list.isUnmistakable && present > 0;
  return isCertain || isList ? manifest : undefined;
}
