import { posix } from 'node:path';

const ROOTED = /^([/~$]|[a-z]:\/)/i;

/** With forward slashes, and from the root if the folder that it was named in is known. */
export function resolvePath(path: string, folder: string | undefined): string {
  const forward = /^[a-z]:\\|^\.+\\/i.test(path) ? path.replaceAll('\\', '/') : path;
  if (folder === undefined || ROOTED.test(forward)) return posix.normalize(forward);
  return posix.join(resolvePath(folder, undefined), forward);
}

/** A path whose folder the log does not give may be any longer one that ends in it. */
export function mayBeOneFile(a: string, b: string): boolean {
  const ends = (long: string, short: string): boolean =>
    !ROOTED.test(short) && long.endsWith(`/${short}`);
  return a === b || ends(a, b) || ends(b, a);
}
