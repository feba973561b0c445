import type { Hit, PrivateValue } from './hit.ts';
import { accountIn } from './path-rules.ts';

const WORKING_FOLDER = /^(?:cwd|workdir|work(?:ing|space)[_ ]?(?:dir(?:ectory)?|root))$/i;
const STATED_FOLDER = /(?:<cwd>|[Ww]orking directory: )([^\n<]{2,400})/;
const ABSOLUTE = /^(?:\/|[A-Za-z]:[\\/])/;
const SYSTEM_FOLDER = /^(?:[a-z]:)?(?:\/(?:home|users|root|tmp|var|etc|usr|opt|mnt|srv))?$/i;

const withSlashes = (path: string): string => path.replaceAll('\\', '/');

/** The folders in which the agents worked. A path inside one tells nothing of the machine. */
export class ProjectFolders {
  readonly #folders = new Set<string>();

  constructor(named: readonly string[]) {
    for (const folder of named) this.#add(folder);
  }

  get all(): string[] {
    return [...this.#folders].sort();
  }

  learn(text: string, name: string): void {
    const folder = WORKING_FOLDER.test(name) ? text : STATED_FOLDER.exec(text)?.[1];
    if (folder !== undefined) this.#add(folder.trim());
  }

  /** The outermost project folder that a path lies in, as the path writes it. */
  #folderOf(path: string): string | undefined {
    const slashed = withSlashes(path);
    if (slashed.includes('/../')) return undefined;
    for (const { index } of `${slashed}/`.matchAll(/\//g))
      if (this.#folders.has(slashed.slice(0, index))) return path.slice(0, index);
    return undefined;
  }

  /**
   * Whether a path is to be removed only where a rule finds it. One such as `/src/lib` also recurs
   * inside the project, so only a home path or a project's own folder is sought everywhere.
   */
  isLocal({ kind, value }: PrivateValue): boolean {
    if (kind !== 'path') return false;
    const folder = this.#folderOf(value);
    return folder === undefined ? accountIn(value) === undefined : folder !== value;
  }

  /** What is left to remove of a path: its project's folder, unless that is just `/app` or the like. */
  clip(hit: Hit): Hit[] {
    const folder = hit.kind === 'path' ? this.#folderOf(hit.value) : undefined;
    if (folder === undefined) return [hit];
    return folder.lastIndexOf('/') === 0
      ? []
      : [{ ...hit, value: folder, end: hit.start + folder.length }];
  }

  /** A home folder holds far more than a project. */
  #add(written: string): void {
    const folder = withSlashes(written).replace(/\/+$/, '');
    const account = accountIn(folder);
    const isHome = account !== undefined && accountIn(folder.replace(/\/[^/]*$/, '')) === undefined;
    if (ABSOLUTE.test(folder) && !SYSTEM_FOLDER.test(folder) && !isHome) this.#folders.add(folder);
  }
}
