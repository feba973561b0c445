import type { Version } from './history-entry.ts';
import { renamesAmong, type Renamable } from './renames.ts';

/** One version with its bytes, before it is known where the capture will keep them. */
export interface FoundVersion extends Omit<Version, 'stored'> {
  readonly content: Pick<Renamable, 'blob' | 'bytes'> | undefined;
}

/** What a commit leaves at a path, and the blobs that its parents had there. */
export interface FileChange extends Pick<FoundVersion, 'path' | 'content'> {
  readonly before: readonly string[];
}

type Candidate = Renamable & { readonly change: FileChange; readonly bases: number[] };

/** Strings the changes of successive commits together into the versions of each file. */
export class Lineages {
  readonly versions: FoundVersion[] = [];
  /** Positions in `versions`, oldest first. */
  readonly #atPath = new Map<string, number[]>();
  readonly #superseded = new Set<number>();

  /** The newest version at a path, or the newest there with this blob. */
  newestAt(path: string, blob?: string): number | undefined {
    return this.#atPath
      .get(path)
      ?.findLast((at) => blob === undefined || this.versions[at]?.content?.blob === blob);
  }

  add(commit: number | null, changes: readonly FileChange[]): void {
    const [removed, added]: [Candidate[], Candidate[]] = [[], []];
    for (const change of changes) {
      const bases = this.#basesOf(change);
      const content = change.content ?? this.versions[bases[0] ?? -1]?.content;
      if (!content) continue;
      const candidate = { ...content, path: change.path, change, bases };
      if (!change.content) removed.push(candidate);
      else if (bases.length === 0) added.push(candidate);
      else if (!bases.some((at) => this.versions[at]?.content?.blob === content.blob))
        this.#append(commit, change, 'changed', bases);
    }
    const origins = renamesAmong(removed, added);
    for (const file of added) {
      const origin = origins.get(file);
      this.#append(
        commit,
        file.change,
        origin ? 'moved' : 'added',
        origin?.bases ?? this.#removalAt(file.path),
      );
    }
    for (const { change, bases } of new Set(removed).difference(new Set(origins.values())))
      this.#append(commit, change, 'removed', bases);
  }

  /** Across a gap in the history, the last version that was seen stands in for the parent's. */
  #basesOf({ path, before }: FileChange): number[] {
    const known = before.flatMap((blob) => this.newestAt(path, blob) ?? []);
    const last = this.newestAt(path) ?? -1;
    return known.length > 0 || !this.isCurrent(last) ? [...new Set(known)] : [last];
  }

  /** Whether a version is still a file's last: not edited, moved or removed since. */
  isCurrent(at: number): boolean {
    return this.versions[at]?.content !== undefined && !this.#superseded.has(at);
  }

  /** A file that comes back carries on from its last text. */
  #removalAt(path: string): number[] {
    const last = this.versions[this.newestAt(path) ?? -1];
    return last?.change === 'removed' ? last.bases : [];
  }

  #append(
    commit: number | null,
    { path, content }: FileChange,
    change: Version['change'],
    bases: number[],
  ): void {
    const at = this.versions.length;
    const lineage = this.versions[bases[0] ?? -1]?.lineage ?? at;
    this.versions.push({ commit, lineage, bases, change, path, content });
    for (const base of bases) this.#superseded.add(base);
    const earlier = this.#atPath.get(path);
    if (earlier) earlier.push(at);
    else this.#atPath.set(path, [at]);
  }
}
