import type { Input, Method, Output } from '../../src-main/api/table.ts';
import type { Progress } from '../../src-main/model/job.ts';
import type { RefusalData } from '../../src-main/model/refusal.ts';
import { asCallError, call } from '../host/index.ts';
import { toasts } from './toasts.svelte.ts';
import { workspace } from './workspace.svelte.ts';

/** Work that the user starts: a form's write, or a long job with progress and cancel. */
class Job<M extends Method> {
  isRunning = $state(false);
  progress = $state.raw<Progress>();
  /** Why the last run failed. Cancelling is no failure. */
  error = $state.raw<RefusalData>();
  result = $state.raw<Output<M>>();
  readonly #method: M;
  readonly #writes: boolean;
  #controller: AbortController | undefined;

  constructor(method: M, writes: boolean) {
    this.#method = method;
    this.#writes = writes;
  }

  /** Never throws: it gives `undefined` if the run failed, was cancelled, or one is under way. */
  async run(input: Input<M>): Promise<Output<M> | undefined> {
    if (this.isRunning) return undefined;
    const { signal } = (this.#controller = new AbortController());
    [this.isRunning, this.error, this.result] = [true, undefined, undefined];
    try {
      const onProgress = (progress: Progress): void => void (this.progress = progress);
      this.result = await call(this.#method, input, { signal, onProgress });
    } catch (thrown) {
      if (!signal.aborted) this.error = asCallError(thrown);
    }
    [this.isRunning, this.progress] = [false, undefined];
    if (this.#writes) workspace.revision += 1;
    return this.result;
  }

  cancel(): void {
    this.#controller?.abort();
  }
}

/** The caller shows `error`. Pass `writes: false` where the case is only read. */
export function job<M extends Method>(method: M, { writes = true } = {}): Job<M> {
  return new Job(method, writes);
}

/** A quick write. If it fails, the user is told, and the result is `undefined`. */
export async function command<M extends Method>(
  method: M,
  input: Input<M>,
): Promise<Output<M> | undefined> {
  const write = job(method);
  const result = await write.run(input);
  if (write.error) toasts.fail(write.error);
  return result;
}
