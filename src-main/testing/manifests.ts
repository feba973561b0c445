import { createHash } from 'node:crypto';
import { verifyPath } from '../integrity/verify-path.ts';
import { unwatchedJob } from '../model/job.ts';
import { folderWith, type Files } from './cases.ts';

export const hex = (content: Files[string], algorithm = 'sha256') =>
  createHash(algorithm).update(content).digest('hex');

/** A checksum list of these files, as `sha256sum` writes it. */
export const listOf = (files: Files, algorithm?: string) =>
  Object.entries(files)
    .map(([path, content]) => `${hex(content, algorithm)}  ${path}\n`)
    .join('');

export const under = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [folder + path, content]));

export const bagOf = (payload: Files): Files => ({
  'bagit.txt': 'BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n',
  'manifest-sha256.txt': listOf(under('data/', payload)),
  ...under('data/', payload),
});

/** Verifies a path, or a folder of these files. */
export async function verified(what: Files | string) {
  const path = typeof what === 'string' ? what : folderWith(what);
  const result = await verifyPath(path, { job: unwatchedJob, trusted: [] });
  return {
    ...result,
    statuses: Object.fromEntries(result.entries.map((entry) => [entry.path, entry.status])),
    codes: result.problems.map(({ code }) => code),
  };
}
