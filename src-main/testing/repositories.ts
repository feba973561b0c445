import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';

/** A real git repository in `folder`, made by git itself and blind to the machine's own settings. */
export function repositoryIn(folder: string) {
  let now = '2031-02-03T09:00:00Z';
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Synthetic', '-c', 'user.email=a@example.com', ...args], {
      cwd: folder,
      encoding: 'utf8',
      stdio: 'pipe',
      env: {
        PATH: process.env['PATH'],
        GIT_CONFIG_GLOBAL: devNull,
        GIT_CONFIG_NOSYSTEM: '1',
        GIT_AUTHOR_DATE: now,
        GIT_COMMITTER_DATE: now,
      },
    }).trim();
  /** Null removes a file. */
  const write = (files: Record<string, string | null>) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      if (text === null) rmSync(join(folder, path));
      else writeFileSync(join(folder, path), text);
    }
  };
  const commit = (at: string, files: Record<string, string | null>, message = 'Synthetic') => {
    now = at;
    write(files);
    git('add', '--all');
    git('commit', '--quiet', '--allow-empty', '--message', message);
    return git('rev-parse', 'HEAD');
  };
  git('init', '--quiet', '--initial-branch=main');
  return { folder, git, write, commit };
}
