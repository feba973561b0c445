import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

function packageAbove(folder: string): string {
  if (existsSync(join(folder, 'package.json')) || dirname(folder) === folder) return folder;
  return packageAbove(dirname(folder));
}

/** A file that ships with Knowable, whether this code runs from source or from the build. */
export function packagePath(relative: string): string {
  return join(packageAbove(import.meta.dirname), relative);
}
