import iconv from 'iconv-lite';
import type { PlacedProblem, Problem } from '../../../model/problem.ts';
import { parseChecksumList } from './checksum-list.ts';
import {
  algorithmNamed,
  unreadableEntry,
  type Listing,
  type Manifest,
  type NamedBytes,
} from './manifest.ts';
import { folderOf, leadsOutside, nameOf, pathWithin, type KnownPaths } from './paths.ts';
import { textsOf } from './tag-text.ts';

const MANIFEST_NAME = /^(tag)?manifest-([\w-]+)\.txt$/;
const TAG_NAMES = ['bagit.txt', 'bag-info.txt', 'package-info.txt', 'fetch.txt'];
const DECLARATION =
  /^BagIt-Version: (\d+\.\d+)(?:\r\n?|\n)Tag-File-Character-Encoding: (\S+)(?:\r\n?|\n)?$/;

/** The folders that are bags, with a final slash. A bag within a bag is only payload. */
export function bagFolders(paths: readonly string[]): string[] {
  const isBag = (path: string): boolean => {
    const name = nameOf(path);
    if (name === 'bagit.txt') return true;
    const payload = `${folderOf(path)}data/`;
    return MANIFEST_NAME.test(name) && paths.some((other) => other.startsWith(payload));
  };
  const folders = [...new Set(paths.filter(isBag).map(folderOf))];
  return folders.filter((own) => !folders.some((other) => other !== own && own.startsWith(other)));
}

/** Whether the bag in `folder` must read this file to know what it holds. */
export function describesBag(folder: string, path: string): boolean {
  const name = path.startsWith(folder) ? path.slice(folder.length) : '';
  return TAG_NAMES.includes(name) || MANIFEST_NAME.test(name);
}

/** Reads one bag by RFC 8493, and gathers every way in which it departs from that. */
class BagReader {
  readonly #folder: string;
  readonly #tagFiles: readonly NamedBytes[];
  readonly #known: KnownPaths;
  readonly #problems: PlacedProblem[] = [];
  readonly #notes: string[] = [];
  #encoding = 'utf-8';
  /** The drafts before version 1.0 allow repeats, and manifests that list different files. */
  #isDraft = true;

  constructor(folder: string, tagFiles: readonly NamedBytes[], known: KnownPaths) {
    this.#folder = folder;
    this.#tagFiles = tagFiles;
    this.#known = known;
  }

  read(): Manifest {
    const path = `${this.#folder}bagit.txt`;
    this.#readDeclaration(path);
    this.#checkFetchList();
    const manifests = this.#tagFiles.filter((file) => MANIFEST_NAME.test(nameOf(file.path)));
    const lists = manifests.flatMap((file) => this.#readManifest(file) ?? []);
    const payloadLists = lists.filter((list) => list.isPayload);
    if (payloadLists.length === 0)
      this.#malformed(path, 'The bag has no payload manifest with an MD5, SHA-1 or SHA-2 digest.');
    if (!this.#isDraft) this.#checkListsAgree(payloadLists);
    return {
      kind: 'bag',
      path,
      ownFiles: [path, ...manifests.map((file) => file.path)],
      covers: `${this.#folder}data/`,
      listings: lists.flatMap((list) => list.listings),
      problems: this.#problems,
      notes: this.#notes,
      declaredPayload: this.#declaredPayload(),
    };
  }

  #bytesOf(name: string): Buffer | undefined {
    const file = this.#tagFiles.find(({ path }) => path === this.#folder + name);
    return file?.read(0, file.size);
  }

  #textOf(name: string): string {
    const bytes = this.#bytesOf(name);
    return (bytes && textsOf(bytes, this.#encoding)[0]) ?? '';
  }

  #report(path: string, problem: Problem): void {
    this.#problems.push({ ...problem, path });
  }

  #malformed(path: string, message: string, line: number | null = null): void {
    const remedy = 'Ask its sender for a complete, unedited copy of the bag.';
    this.#report(path, { code: 'malformed_bag', line, message, remedy });
  }

  #readDeclaration(path: string): void {
    const text = this.#bytesOf('bagit.txt')?.toString('utf8');
    const [, version, encoding = ''] = DECLARATION.exec(text ?? '') ?? [];
    if (text === undefined) this.#malformed(path, 'The bag has no bagit.txt.');
    else if (text.startsWith('\uFEFF')) this.#malformed(path, 'bagit.txt starts with a BOM.');
    else if (version === undefined) {
      const lines = '"BagIt-Version: M.N" and "Tag-File-Character-Encoding: NAME"';
      this.#malformed(path, `bagit.txt must hold exactly the two lines ${lines}.`);
    } else if (iconv.encodingExists(encoding)) this.#encoding = encoding;
    else this.#malformed(path, `bagit.txt names an unknown encoding, "${String(encoding)}".`);
    this.#isDraft = !(Number(version) >= 1);
  }

  #readManifest({ path }: NamedBytes): BagList | undefined {
    const [, tag, named = ''] = MANIFEST_NAME.exec(nameOf(path)) ?? [];
    const algorithm = algorithmNamed(named);
    if (!algorithm) {
      this.#notes.push(`"${path}" uses an algorithm that Knowable lacks, and was not checked.`);
      return undefined;
    }
    const parsed = parseChecksumList(this.#textOf(nameOf(path)));
    for (const problem of parsed.problems) this.#report(path, problem);
    const listings = parsed.listings.flatMap((listing) => {
      if (listing.algorithm === algorithm && listing.path)
        return [this.#placed(path, listing, !tag)];
      this.#report(path, unreadableEntry(listing.line, `${listing.digest} ${listing.path}`));
      return [];
    });
    this.#checkRepeats(path, listings);
    return { path, isPayload: !tag, listings };
  }

  #placed(manifest: string, listing: Listing, isPayload: boolean): Listing {
    const decoded = listing.path.replace(/%(0A|0D|25)/gi, (escape) => decodeURIComponent(escape));
    const path =
      this.#known.find(this.#folder, decoded) ??
      this.#known.find(this.#folder, listing.path) ??
      pathWithin(this.#folder, decoded);
    if (path === undefined || !path.startsWith(this.#folder))
      this.#report(manifest, leadsOutside(listing));
    else if (isPayload !== path.startsWith(`${this.#folder}data/`)) {
      const place = isPayload ? 'is not under data/' : 'is payload, not a tag file';
      this.#malformed(manifest, `"${listing.path}" ${place}.`, listing.line);
    }
    return { ...listing, path: path ?? listing.path };
  }

  #checkRepeats(manifest: string, listings: readonly Listing[]): void {
    const digests = new Map<string, string>();
    for (const { path, digest, line } of listings) {
      const earlier = digests.get(path);
      if (earlier !== undefined && (earlier !== digest || !this.#isDraft))
        this.#malformed(manifest, `"${path}" is listed twice.`, line);
      digests.set(path, digest);
    }
  }

  #checkListsAgree(lists: readonly BagList[]): void {
    const all = new Set(lists.flatMap(({ listings }) => listings.map(({ path }) => path)));
    for (const { path, listings } of lists) {
      for (const omitted of all.difference(new Set(listings.map((listing) => listing.path))))
        this.#malformed(path, `It omits "${omitted}", which another payload manifest lists.`);
    }
  }

  /** Nothing is ever fetched: a file that is only promised counts as missing. */
  #checkFetchList(): void {
    for (const [at, text] of this.#textOf('fetch.txt')
      .split(/\r\n?|\n/)
      .entries()) {
      const path = /^\S+\s+\S+\s+(\S.*)/.exec(text)?.[1];
      if (path !== undefined && pathWithin('', path) === undefined)
        this.#report(`${this.#folder}fetch.txt`, leadsOutside({ path, line: at + 1 }));
    }
  }

  #declaredPayload(): Manifest['declaredPayload'] {
    const info = this.#textOf('bag-info.txt') || this.#textOf('package-info.txt');
    const match = /^Payload-Oxum[ \t]*:[ \t]*(\d+)\.(\d+)/im.exec(info);
    return match ? { bytes: Number(match[1]), files: Number(match[2]) } : undefined;
  }
}

interface BagList {
  readonly path: string;
  readonly isPayload: boolean;
  readonly listings: readonly Listing[];
}

export function bagIn(folder: string, files: readonly NamedBytes[], known: KnownPaths): Manifest {
  const tagFiles = files.filter(({ path }) => describesBag(folder, path));
  return new BagReader(folder, tagFiles, known).read();
}
