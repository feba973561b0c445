import type { Standing } from '../../../model/record.ts';
import { isCertainlyBefore, type Time } from '../../../model/time.ts';
import { isEarlierVersion, pathInFolder } from '../../../model/version-path.ts';
import type { Source } from '../../format.ts';
import type { WorkspaceFile } from './workspace-file.ts';

/** Any level of integrity that admits one of these admits those after it. */
const BY_TRUST: readonly Standing[] = ['mismatch', 'unregistered', 'custody_only', 'verified'];

/** The file, or the entry in one, that makes a reference. */
export interface Citer {
  readonly path: string;
  readonly time: Time;
}

/** One capture may hold several workspaces, or one twice. */
export function rootOf(path: string): string {
  return /^(.*?)(?:^|\/)(?:fcop|\.codeflowmu|docs\/agents)\//.exec(pathInFolder(path))?.[1] ?? '';
}

/**
 * Decides which files may inform the reading of another. Owners and ids are fixed at import, so a
 * file that some contract rejects while it admits the citer must leave no mark on the citer.
 */
export class Informants {
  readonly #trust: ReadonlyMap<string, number>;
  /** A capture lists the versions from git in the order of their commits. */
  readonly #position: ReadonlyMap<string, number>;

  constructor(sources: readonly Source[]) {
    this.#trust = new Map(
      sources.map(({ path, standing = 'custody_only' }) => [path, BY_TRUST.indexOf(standing)]),
    );
    this.#position = new Map(sources.map(({ path }, at) => [path, at]));
  }

  isAsTrusted(file: WorkspaceFile, path: string): boolean {
    return (this.#trust.get(file.path) ?? 0) >= (this.#trust.get(path) ?? 0);
  }

  /** Those that are as well attested and not certainly later, each as it stood at the time. */
  among(files: readonly WorkspaceFile[], { path, time }: Citer): WorkspaceFile[] {
    const usable = files.filter(
      (file) => this.isAsTrusted(file, path) && !isCertainlyBefore(time, file.time),
    );
    const isNotLater = (version: WorkspaceFile): boolean =>
      (this.#position.get(version.path) ?? 0) <= (this.#position.get(path) ?? 0);
    const byName = Map.groupBy(usable, (file) => `${rootOf(file.path)}\n${file.stem}`);
    return [...byName.values()].flatMap((namesakes) =>
      namesakes.some((file) => isEarlierVersion(file.path))
        ? (namesakes.findLast(isNotLater) ?? namesakes.slice(0, 1))
        : namesakes,
    );
  }
}
