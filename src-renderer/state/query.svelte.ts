import { untrack } from 'svelte';
import type { Input, Method, Output } from '../../src-main/api/table.ts';
import type { Progress } from '../../src-main/model/job.ts';
import type { RefusalData } from '../../src-main/model/refusal.ts';
import { asCallError, call } from '../host/index.ts';
import { workspace } from './workspace.svelte.ts';

export interface Query<Value> {
  /** The last answer. It stays while the next one loads. */
  readonly value: Value | undefined;
  readonly error: RefusalData | undefined;
  /** True whenever `value` is not yet the answer to the current input. */
  readonly isLoading: boolean;
  readonly progress: Progress | undefined;
  readonly reload: () => void;
}

interface Options {
  /** Follows the cutoff while it is dragged. Only for answers that take a few milliseconds. */
  readonly live?: boolean;
}

interface Request {
  readonly input: string;
  readonly revision: number;
}

/** The number of requests that some query still waits for. */
export const activity = $state({ waiting: 0 });

class ReactiveQuery<M extends Method> implements Query<Output<M>> {
  value = $state.raw<Output<M>>();
  error = $state.raw<RefusalData>();
  progress = $state.raw<Progress>();
  #attempt = $state(0);
  #answered = $state.raw<Request>();
  readonly #wanted: Request | undefined;
  readonly #method: M;
  readonly #isLive: boolean;
  #inFlight: AbortController | undefined;
  #isDisposed = false;

  constructor(method: M, input: () => Input<M> | undefined, { live = false }: Options) {
    this.#method = method;
    this.#isLive = live;
    const text = $derived(JSON.stringify(input()) as string | undefined);
    this.#wanted = $derived(
      text === undefined
        ? undefined
        : { input: text, revision: workspace.revision + this.#attempt },
    );
    $effect(() => {
      const wanted = this.#wanted;
      if (live || !workspace.isDragging) untrack(() => this.#want(wanted));
    });
    $effect(() => () => {
      this.#isDisposed = true;
      this.#inFlight?.abort();
    });
  }

  get isLoading(): boolean {
    return this.#wanted !== undefined && this.#wanted !== this.#answered;
  }

  readonly reload = (): void => {
    this.#attempt += 1;
  };

  #want(request: Request | undefined): void {
    if (!request) [this.value, this.error] = [undefined, undefined];
    if (this.#inFlight) {
      if (!this.#isLive || !request) this.#inFlight.abort();
    } else if (request && request !== this.#answered) void this.#send(request);
  }

  /** One at a time: inputs that came and went in the meantime are never sent. */
  async #send(request: Request): Promise<void> {
    const { signal } = (this.#inFlight = new AbortController());
    activity.waiting += 1;
    let value: Output<M> | undefined;
    let error: RefusalData | undefined;
    try {
      value = await call(this.#method, JSON.parse(request.input) as Input<M>, {
        signal,
        onProgress: (progress) => (this.progress = progress),
      });
    } catch (thrown) {
      error = asCallError(thrown);
    }
    activity.waiting -= 1;
    this.#inFlight = undefined;
    if (this.#isDisposed) return;
    this.progress = undefined;
    if (!signal.aborted) [this.value, this.error, this.#answered] = [value, error, request];
    if (this.#isLive || !workspace.isDragging) this.#want(this.#wanted);
  }
}

/**
 * Asks the engine, and again whenever the input or the case changes. An input of `undefined` asks
 * nothing. Call it while a component is being set up.
 */
export function query<M extends Method>(
  method: M,
  input: () => Input<M> | undefined,
  options: Options = {},
): Query<Output<M>> {
  return new ReactiveQuery(method, input, options);
}
