import { availableParallelism } from 'node:os';
import { extname } from 'node:path';
import {
  MessageChannel,
  receiveMessageOnPort,
  Worker,
  type MessagePort,
} from 'node:worker_threads';
import type { Orders, TextRead, ThreadOptions } from './reading-thread.ts';

/** It lies beside this file: as TypeScript in the source, as JavaScript in the build. */
const THREAD = new URL(`reading-thread${extname(import.meta.url)}`, import.meta.url);
/** A thread hands over a text's whole index at once, so larger ones are streamed by the writer. */
export const LARGEST_SHARED_BYTES = 16 * 1024 * 1024;
/** With less than this to read, starting a thread costs more than it saves. */
const BYTES_FOR_A_THREAD = 8 * 1024 * 1024;
/** Each makes its own survey of the capture, and one writer serves them all. */
const MOST_THREADS = 3;
const ALL_TAKEN = 2 ** 30;
const LIMITS = { maxYoungGenerationSizeMb: 16 };

interface Thread {
  readonly port: MessagePort;
  readonly ended: Promise<unknown>;
}

function startThread(casePath: string): Thread {
  const { port1: port, port2 } = new MessageChannel();
  const worker = new Worker(THREAD, {
    workerData: { casePath, port: port2 } satisfies ThreadOptions,
    transferList: [port2],
    resourceLimits: LIMITS,
  });
  // The writer reads whatever a thread leaves undone, and so meets the same trouble and explains it.
  worker.on('error', () => undefined);
  return { port, ended: new Promise((resolve) => worker.once('exit', resolve)) };
}

/** Threads that read a capture's texts from the case, beside the one that writes their index. */
export class ReadingThreads {
  readonly #threads: readonly Thread[];
  readonly #taken = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));

  /** They start at once, to be ready by the time that the formats are known. */
  constructor(casePath: string, files: readonly { readonly size: number }[]) {
    const sizes = files.map(({ size }) => size).filter((size) => size <= LARGEST_SHARED_BYTES);
    const worth = Math.floor(sizes.reduce((sum, size) => sum + size, 0) / BYTES_FOR_A_THREAD);
    const length = Math.min(worth, files.length - 1, availableParallelism() - 1, MOST_THREADS);
    this.#threads = Array.from({ length }, () => startThread(casePath));
  }

  get areAny(): boolean {
    return this.#threads.length > 0;
  }

  /** Sets them to work on the `shared` among `texts`. Those must have been committed. */
  share(texts: Orders['texts'], shared: readonly number[]): void {
    for (const { port } of this.#threads)
      port.postMessage({ texts, shared, taken: this.#taken } satisfies Orders);
  }

  /** The writer's own share: those that no thread has taken by the time that it asks. */
  *untaken(shared: readonly number[]): Generator<number> {
    for (let next; (next = shared[Atomics.add(this.#taken, 0, 1)]) !== undefined;) yield next;
  }

  /** What they have read since this was last asked. It does not wait. */
  *finished(): Generator<TextRead> {
    for (const { port } of this.#threads)
      for (let sent; (sent = receiveMessageOnPort(port));) yield sent.message as TextRead;
  }

  /** Resolves once none has a text left in hand. */
  async ended(): Promise<void> {
    await Promise.all(this.#threads.map(({ ended }) => ended));
  }

  /** Each finishes its text and closes the case. Terminating one inside SQLite is not safe. */
  async stop(): Promise<void> {
    Atomics.store(this.#taken, 0, ALL_TAKEN);
    for (const { port } of this.#threads) port.close();
    await this.ended();
  }
}
