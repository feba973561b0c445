import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../src-main/model/package-path.ts';

export const root = packagePath('.');

export function succeeds(command: string, args: string[], options?: SpawnSyncOptions): boolean {
  return spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options }).status === 0;
}

/** Runs a command of an installed package under this Node, with no shell between. */
export function toolSucceeds(name: string, args: string[], command = name): boolean {
  const folder = join(root, 'node_modules', name);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as {
    bin: string | Record<string, string>;
  };
  const script = typeof bin === 'string' ? bin : (bin[command] ?? command);
  return succeeds(process.execPath, [join(folder, script), ...args]);
}
