import { createHash } from 'node:crypto';
import { on } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { FoundFile } from '../ingest/files/file-set.ts';
import type { Job } from '../model/job.ts';
import { errorCodeOf } from '../model/refusal.ts';
import { hashThread, type HashNews, type HashOrder } from './hash-thread.ts';

/** Opening and closing a file takes about as long as hashing this much. */
const FILE_COST_BYTES = 32 * 1024;
const BATCH_COST_BYTES = 16 * 1024 * 1024;
/** With less to do, starting threads costs more than it saves. */
const THREADS_FROM_BATCHES = 4;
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

function batchesOf(all: readonly Wanted[]): Wanted[][] {
  const batches: Wanted[][] = [];
  let room = 0;
  for (const wanted of all) {
    if (room <= 0) {
      batches.push([]);
      room = BATCH_COST_BYTES;
    }
    batches.at(-1)?.push(wanted);
    room -= wanted.file.size + FILE_COST_BYTES;
  }
  return batches;
}

const orderFor = ({ file, algorithms }: Wanted): HashOrder => ({
  location: file.location ?? '',
  algorithms,
});

/** A file that gives a thread any trouble is left out, for the ordinary reader to explain. */
async function hashInThreads(queue: Wanted[][], advance: Advance): Promise<Map<Wanted, string[]>> {
  const results = new Map<Wanted, string[]>();
  const threads = Array.from(
    { length: Math.min(availableParallelism(), MOST_THREADS, queue.length) },
    () => new Worker(`(${hashThread.toString()})()`, { eval: true, execArgv: [] }),
  );
  async function keepBusy(thread: Worker): Promise<void> {
    const messages = on(thread, 'message', { close: ['exit'] }) as AsyncIterable<[HashNews]>;
    let batch = queue.pop();
    thread.postMessage(batch?.map(orderFor));
    for await (const [{ bytes, digests }] of messages) {
      advance(bytes);
      if (!digests) continue;
      batch?.forEach((wanted, at) => digests[at] && results.set(wanted, digests[at]));
      batch = queue.pop();
      if (!batch) return;
      thread.postMessage(batch.map(orderFor));
    }
  }
  try {
    await Promise.all(threads.map(keepBusy));
    return results;
  } finally {
    await Promise.all(threads.map((thread) => thread.terminate()));
  }
}

/** Reads each file once. Gives its digests by path, in the order of its `algorithms`. */
export async function hashFiles(
  all: readonly Wanted[],
  job: Job,
): Promise<Map<string, string[] | undefined>> {
  const total = all.reduce((sum, { file }) => sum + file.size, 0);
  let done = 0;
  const advance: Advance = (bytes) => job.report({ step: 'Hashing', done: (done += bytes), total });
  const batches = batchesOf(all.filter(({ file }) => file.location !== undefined));
  const usesThreads = batches.length >= THREADS_FROM_BATCHES && availableParallelism() > 1;
  const threaded = usesThreads ? await hashInThreads(batches, advance) : undefined;
  const digests = new Map<string, string[] | undefined>();
  for (const wanted of all)
    digests.set(wanted.file.path, threaded?.get(wanted) ?? (await hashHere(wanted, advance)));
  return digests;
}
