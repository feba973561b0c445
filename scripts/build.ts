import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { root, toolSucceeds } from './tools.ts';

/** The build writes this last. */
const STAMP = join(root, 'out/renderer/index.html');
const INPUTS = ['package.json', 'package-lock.json', 'electron.vite.config.ts'];
const SOURCES = ['src-main', 'src-renderer'];

function changedAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function isStale(): boolean {
  const sources = SOURCES.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
      .filter((path) => !path.endsWith('.test.ts'))
      .map((path) => join(folder, path)),
  );
  const builtAt = changedAt(STAMP);
  return [...INPUTS, ...sources].some((path) => changedAt(join(root, path)) > builtAt);
}

export function buildIfStale(): void {
  if (isStale() && !toolSucceeds('electron-vite', ['build', '--logLevel', 'warn']))
    throw new Error('The build failed.');
}

if (import.meta.main) buildIfStale();
