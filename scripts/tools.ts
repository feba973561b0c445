import { spawn, spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../src-main/model/package-path.ts';

export const root = packagePath('.');

export function succeeds(command: string, args: string[], options?: SpawnSyncOptions): boolean {
  return spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options }).status === 0;
}

function scriptOf(name: string, command: string): string {
  const folder = join(root, 'node_modules', name);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as {
    bin: string | Record<string, string>;
  };
  return join(folder, typeof bin === 'string' ? bin : (bin[command] ?? command));
}

/** Runs a command of an installed package under this Node, with no shell between. */
export function toolSucceeds(name: string, args: string[], command = name): boolean {
  return succeeds(process.execPath, [scriptOf(name, command), ...args]);
}

/** Likewise, while other work goes on. What it prints goes to a file, to be shown in one piece. */
export async function toolSucceedsAside(
  log: string,
  name: string,
  args: string[],
  command = name,
): Promise<boolean> {
  const output = openSync(log, 'w');
  const tool = spawn(process.execPath, [scriptOf(name, command), ...args], {
    cwd: root,
    stdio: ['ignore', output, output],
  });
  closeSync(output);
  const [status] = await once(tool, 'exit');
  return status === 0;
}
