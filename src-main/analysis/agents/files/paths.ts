import { posix } from 'node:path';
import { Refusal } from '../../../model/refusal.ts';

/** In a pack, a marker stands for the project's folder or a home. */
const ROOTED = /^([/~$]|[a-z]:\/|\[PATH-\d+\])/i;

/** With forward slashes, and from the root if the folder that it was named in is known. */
export function resolvePath(path: string, folder: string | undefined): string {
  const forward = /^([a-z]:|\.+|\[PATH-\d+\])\\/i.test(path) ? path.replaceAll('\\', '/') : path;
  if (folder === undefined || ROOTED.test(forward)) return posix.normalize(forward);
  return posix.join(resolvePath(folder, undefined), forward);
}

/** A path whose folder the log does not give may be any longer one that ends in it. */
export function mayBeOneFile(a: string, b: string): boolean {
  const ends = (long: string, short: string): boolean =>
    !ROOTED.test(short) && long.endsWith(`/${short}`);
  return a === b || ends(a, b) || ends(b, a);
}

export function isWithin(path: string, folder: string): boolean {
  return path.startsWith(posix.join(resolvePath(folder, undefined), '/'));
}

const SCRATCH = /^(\/private)?\/((var\/)?tmp|var\/folders)\/|\/(\.claude|\.codex|Local\/Temp)\//;

/** A temporary folder, or a harness's own, is no scratch to an agent that works in it. */
export function isScratch(path: string, workingFolder: string | undefined): boolean {
  return SCRATCH.test(path) && !(workingFolder && isWithin(path, workingFolder));
}

const NAMED_AS_TESTS = /(^|\/)(test_[^/]*|[^/]*([._-](test|spec)s?|[a-z\d](Tests?|Spec)))\.\w+$/;
const AMONG_TESTS = /(^|\/)(tests?|__tests__|spec|e2e)\/.*\.\w+$/;
const DATA = /\.(json|ya?ml|toml|xml|csv|txt|md|html|snap|png)$/;

export function isTestFile(path: string): boolean {
  return (NAMED_AS_TESTS.test(path) || AMONG_TESTS.test(path)) && !DATA.test(path);
}

const CANDIDATES_NAMED = 5;

/** The known path that a person means by a whole path or its ending. With none, what they typed. */
export function pathMeant(typed: string, known: readonly string[]): string {
  const path = resolvePath(typed, undefined);
  const endingSo = known.filter((each) => mayBeOneFile(each, path.replaceAll('\\', '/')));
  if (known.includes(path) || endingSo.length < 2)
    return known.includes(path) ? path : (endingSo[0] ?? path);
  throw new Refusal('ambiguous_path', {
    message: `${endingSo.length} files end in "${typed}".`,
    remedy: `Give more of the path: ${endingSo.slice(0, CANDIDATES_NAMED).join(', ')}`,
  });
}
