import { dirname, join, relative, resolve, sep } from 'node:path';
import { existsSync, readFileSync, realpathSync, statSync } from '../../model/disk.ts';

export interface RepositoryPlace {
  /** Holds `HEAD`. */
  readonly gitdir: string;
  /** Holds the objects and branches, which linked worktrees share. */
  readonly commondir: string;
  /** The folders that lead from the repository's top to the one that was named. */
  readonly subfolder: readonly string[];
}

export function textIn(folder: string, name: string): string | undefined {
  const path = join(folder, name);
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
  return isFile ? readFileSync(path, 'utf8').trim() : undefined;
}

/** The repository that a folder lies in, if it does. */
export function repositoryAround(folder: string): RepositoryPlace | undefined {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return undefined;
  const start = realpathSync(folder);
  let top = start;
  for (; !existsSync(join(top, '.git')); top = dirname(top))
    if (top === dirname(top)) return undefined;
  // In a submodule or a linked worktree, `.git` is a file that says where the real one is.
  const gitdir = resolve(top, textIn(top, '.git')?.replace(/^gitdir:\s*/, '') ?? '.git');
  return {
    gitdir,
    commondir: resolve(gitdir, textIn(gitdir, 'commondir') ?? '.'),
    subfolder: relative(top, start).split(sep).filter(Boolean),
  };
}
