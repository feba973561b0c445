import { posix } from 'node:path';
import type { Problem } from '../../../model/problem.ts';
import type { Listing } from './manifest.ts';

const ABSOLUTE = /^([\\/]|[a-z]:[\\/]|~\w*[\\/])/i;

/** The folder of a path with its final slash; empty at the top. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function isAbsolute(written: string): boolean {
  return ABSOLUTE.test(written);
}

/** Undefined if `written`, seen from `folder`, leads out of the set. */
export function pathWithin(folder: string, written: string): string | undefined {
  const path = posix.normalize(folder + written.replaceAll('\\', '/'));
  return isAbsolute(written) || path === '..' || path.startsWith('../') ? undefined : path;
}

export function leadsOutside({ path, line }: Pick<Listing, 'path' | 'line'>): Problem {
  return {
    code: 'path_outside',
    line,
    message: `The path "${path}" leads outside the evidence folder, and was not followed.`,
    remedy: 'Use a folder that holds both the manifest and all that it lists.',
  };
}

/** The paths of a set of files. A manifest's paths are only ever looked up here, never opened. */
export class KnownPaths {
  readonly #exact: ReadonlySet<string>;
  #byComposedForm: ReadonlyMap<string, string> | undefined;

  constructor(paths: readonly string[]) {
    this.#exact = new Set(paths);
  }

  has(path: string): boolean {
    return this.#exact.has(path);
  }

  /** The file that `written` means, whichever slashes and Unicode form it uses. */
  find(folder: string, written: string): string | undefined {
    if (this.#exact.has(folder + written)) return folder + written;
    this.#byComposedForm ??= new Map([...this.#exact].map((path) => [path.normalize(), path]));
    for (const spelling of [written, written.trim()]) {
      const path = pathWithin(folder, spelling);
      if (path === undefined) continue;
      const found = this.#exact.has(path) ? path : this.#byComposedForm.get(path.normalize());
      if (found !== undefined) return found;
    }
    return undefined;
  }
}
