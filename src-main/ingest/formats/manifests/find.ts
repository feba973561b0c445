import { LIMITS } from '../../limits.ts';
import { bagFolders, bagIn, describesBag } from './bag.ts';
import { listIn, mayBeList } from './list.ts';
import type { Manifest, NamedBytes } from './manifest.ts';
import { KnownPaths } from './paths.ts';

type Sized = Omit<NamedBytes, 'read'>;

/** By names and sizes alone: the files that describe a bag, and those that may be lists. */
export function candidatesAmong<File extends Sized>(
  files: readonly File[],
): { bags: string[]; tagFiles: File[]; lists: File[] } {
  const bags = bagFolders(files.map(({ path }) => path));
  return {
    bags,
    tagFiles: files.filter(
      ({ path, size }) =>
        size <= LIMITS.wholeFileBytes && bags.some((bag) => describesBag(bag, path)),
    ),
    // Within a bag only the bag's own manifests count.
    lists: files.filter(
      (file) => !bags.some((bag) => file.path.startsWith(bag)) && mayBeList(file),
    ),
  };
}

/** Every manifest in a set of files. Only its candidates are read. */
export function manifestsAmong(files: readonly NamedBytes[]): Manifest[] {
  const known = new KnownPaths(files.map(({ path }) => path));
  const { bags, tagFiles, lists } = candidatesAmong(files);
  return [
    ...bags.map((folder) => bagIn(folder, tagFiles, known)),
    ...lists.flatMap((file) => listIn(file, known) ?? []),
  ];
}
