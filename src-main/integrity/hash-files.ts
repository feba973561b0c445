import { createHash } from 'node:crypto';
import { on } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { FoundFile } from '../ingest/files/file-set.ts';
import type { Job } from '../model/job.ts';
import { errorCodeOf } from '../model/refusal.ts';
import { hashThread, type HashNews, type HashOrder } from './hash-thread.ts';

/** Below these sizes a thread, or a message to one, costs more than it saves. */
const THREADS_FROM_TOTAL_BYTES = 64 * 1024 * 1024;
const THREADS_FROM_FILE_BYTES = 256 * 1024;
const MOST_THREADS = 8;

export interface Wanted {
  readonly file: FoundFile;
  readonly algorithms: readonly string[];
}

type Advance = (bytes: number) => void;

/** Undefined for a member that its zip cannot give whole: that is a finding, not a refusal. */
async function hashHere(
  { file, algorithms }: Wanted,
  advance: Advance,
): Promise<string[] | undefined> {
  const hashes = algorithms.map((algorithm) => createHash(algorithm));
  const add = (piece: Buffer): void => {
    for (const hash of hashes) hash.update(piece);
    advance(piece.length);
  };
  try {
    const pieces = file.pieces();
    if (Symbol.iterator in pieces) for (const piece of pieces) add(piece);
    else for await (const piece of pieces) add(piece);
  } catch (error) {
    if (errorCodeOf(error) === 'bad_zip') return undefined;
    throw error;
  }
  return hashes.map((hash) => hash.digest('hex'));
}

/** A file that gives a thread any trouble is left out, for the ordinary reader to explain. */
async function hashInThreads(
  large: readonly Wanted[],
  advance: Advance,
): Promise<Map<Wanted, string[]>> {
  const results = new Map<Wanted, string[]>();
  const queue = large.toSorted((a, b) => a.file.size - b.file.size);
  const threads = Array.from(
    { length: Math.min(availableParallelism(), MOST_THREADS, large.length) },
    () => new Worker(`(${hashThread.toString()})()`, { eval: true, execArgv: [] }),
  );
  async function keepBusy(thread: Worker): Promise<void> {
    const messages = on(thread, 'message', { close: ['exit'] }) as AsyncIterable<[HashNews]>;
    const next = (): Wanted | undefined => {
      const wanted = queue.pop();
      const { location } = wanted?.file ?? {};
      if (wanted && location)
        thread.postMessage({ location, algorithms: wanted.algorithms } satisfies HashOrder);
      return wanted;
    };
    let current = next();
    for await (const [{ bytes, digests }] of messages) {
      advance(bytes);
      if (current && digests) results.set(current, digests);
      if (digests !== undefined) current = next();
      if (!current) return;
    }
  }
  try {
    await Promise.all(threads.map(keepBusy));
    return results;
  } finally {
    await Promise.all(threads.map((thread) => thread.terminate()));
  }
}

const sizeOf = (all: readonly Wanted[]): number =>
  all.reduce((sum, { file }) => sum + file.size, 0);

/** Reads each file once. Gives its digests by path, in the order of its `algorithms`. */
export async function hashFiles(
  all: readonly Wanted[],
  job: Job,
): Promise<Map<string, string[] | undefined>> {
  const total = sizeOf(all);
  let done = 0;
  const advance: Advance = (bytes) => job.report({ step: 'Hashing', done: (done += bytes), total });
  const large = all.filter(({ file }) => file.location && file.size >= THREADS_FROM_FILE_BYTES);
  const usesThreads = large.length > 1 && sizeOf(large) >= THREADS_FROM_TOTAL_BYTES;
  const threaded = usesThreads ? await hashInThreads(large, advance) : undefined;
  const digests = new Map<string, string[] | undefined>();
  for (const wanted of all)
    digests.set(wanted.file.path, threaded?.get(wanted) ?? (await hashHere(wanted, advance)));
  return digests;
}
