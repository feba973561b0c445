import { messageOf } from '../../model/refusal.ts';
import { SHORT_COMMIT_DIGITS } from '../../model/version-path.ts';
import type { GitHistory } from './history-entry.ts';

export type HistoryProblem = GitHistory['problems'][number];

const short = (oid: string): string => oid.slice(0, SHORT_COMMIT_DIGITS);

export function shallowClone(commit: string): HistoryProblem {
  return {
    code: 'shallow_clone',
    path: '.git',
    message: `The clone is shallow: the history before commit ${short(commit)} is absent, so older files seem to be added there.`,
    remedy: 'Run "git fetch --unshallow" in a copy, and import that.',
  };
}

/** `what` names the object, such as "The text of this file in commit 1a2b". */
export function missingObject(path: string, what: string, error: unknown): HistoryProblem {
  return {
    code: 'missing_object',
    path: path || '.git',
    message: `${what} is missing or damaged, so the history has a gap there. ${messageOf(error)}`,
    remedy: 'Import a complete clone. "git fsck" lists what this one lacks.',
  };
}

export function commitOutOfOrder(commit: string, parent: string): HistoryProblem {
  return {
    code: 'commit_out_of_order',
    path: '.git',
    message: `Commit ${short(commit)} declares an earlier time than its parent ${short(parent)}, so one of the two is wrong.`,
    remedy: 'A cutoff between the two may show the later text alone. Assert a time if you know it.',
  };
}
