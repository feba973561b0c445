import type { Job } from '../../model/job.ts';
import { Refusal } from '../../model/refusal.ts';
import type { FileSet } from '../files/file-set.ts';
import type { GitHistory } from './history-entry.ts';
import { repositoryAround } from './locate.ts';

/** The files that were found under `paths`, with the versions of them that git has kept. */
export async function withHistory(
  found: FileSet,
  paths: readonly string[],
  job: Job,
): Promise<FileSet & { readonly history: GitHistory }> {
  const [folder = '', another] = paths;
  if (another !== undefined) {
    throw new Refusal('one_folder_needed', {
      message: `A history is that of one folder, and ${paths.length} paths were given. Nothing was added.`,
      remedy: 'Import the folder with its history, and the other paths apart from it.',
    });
  }
  const place = repositoryAround(folder);
  if (!place) {
    throw new Refusal('not_a_repository', {
      message: `"${folder}" is not a folder in a git repository. Nothing was added.`,
      remedy: 'Choose a folder of a clone that is checked out, or import this without a history.',
    });
  }
  // The library is large, and no other command should wait for it to load.
  const { readHistory } = await import('./read-history.ts');
  const skipped = found.skipped.filter(({ path }) => path !== '.git');
  return { ...found, skipped, ...(await readHistory(place, found.files, job)) };
}
