import type { Job } from '../../model/job.ts';
import { Refusal } from '../../model/refusal.ts';
import { formatInstant } from '../../model/time.ts';
import type { Commit } from './history-entry.ts';
import { commitOutOfOrder, missingObject, shallowClone, type HistoryProblem } from './problems.ts';
import type { Repository } from './repository.ts';

const MOST_COMMITS = 100_000;
const SUBJECT_CHARACTERS = 200;

export interface LinkedCommit extends Commit {
  readonly seconds: number;
  readonly tree: string;
  readonly parents: readonly string[];
}

export function historyTooLarge(limit: string): Refusal {
  return new Refusal('history_too_large', {
    message: `The history holds more than ${limit}. Nothing was added.`,
    remedy: 'Import only the folder that holds the evidence, or a clone made with --depth.',
  });
}

async function linkedCommit(repository: Repository, id: string): Promise<LinkedCommit> {
  const { committer, author, message, tree, parent } = await repository.commit(id);
  return {
    id,
    seconds: committer.timestamp,
    at: formatInstant({ seconds: committer.timestamp, nanos: 0 }),
    author: author.name,
    subject: (message.split('\n')[0] ?? '').slice(0, SUBJECT_CHARACTERS).toWellFormed(),
    tree,
    parents: repository.shallow.has(id) ? [] : parent,
  };
}

/** By time, except that no commit comes before one of its parents. */
function parentsFirst(commits: ReadonlyMap<string, LinkedCommit>): LinkedCommit[] {
  const ordered = new Set<LinkedCommit>();
  const stack = [...commits.values()].sort((a, b) => b.seconds - a.seconds);
  for (let commit = stack.at(-1); commit; commit = stack.at(-1)) {
    const waiting = commit.parents
      .flatMap((id) => commits.get(id) ?? [])
      .filter((parent) => !ordered.has(parent));
    if (waiting.length > 0) stack.push(...waiting);
    else ordered.add(stack.pop() ?? commit);
  }
  return [...ordered];
}

/** Every readable commit that the checked-out one descends from, oldest first. */
export async function commitsOf(
  repository: Repository,
  job: Job,
  problems: HistoryProblem[],
): Promise<LinkedCommit[]> {
  const commits = new Map<string, LinkedCommit>();
  const ids = new Set([await repository.head()]);
  for (const id of ids) {
    if (ids.size > MOST_COMMITS)
      throw historyTooLarge(`${MOST_COMMITS.toLocaleString('en')} commits`);
    job.report({ step: `Finding commits: ${commits.size}`, done: 0, total: 1 });
    if (repository.shallow.has(id)) problems.push(shallowClone(id));
    try {
      const commit = await linkedCommit(repository, id);
      commits.set(id, commit);
      for (const parent of commit.parents) ids.add(parent);
    } catch (error) {
      problems.push(missingObject('', `Commit ${id}`, error));
    }
  }
  for (const { id, seconds, parents } of commits.values()) {
    const later = parents.find((parent) => (commits.get(parent)?.seconds ?? 0) > seconds);
    if (later) problems.push(commitOutOfOrder(id, later));
  }
  return parentsFirst(commits);
}
