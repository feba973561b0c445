import { createContext, Script } from 'node:vm';
import { Refusal } from '../../model/refusal.ts';

const PATIENCE_MS = 3000;
/** About fifty times what the built-in rules take. */
const MS_PER_CHARACTER = 0.005;
const MS_PER_RUN = 5;
const RUN = new Script('work()');

/**
 * Stops the user's patterns when they run too long. Nothing but a script's timeout interrupts a
 * match. Each timeout starts a thread, so callers put much work into one run.
 */
export class PatternWatch {
  /** The pattern that is being matched, or was last. */
  current: string | undefined;
  readonly #context: { work?: () => unknown } | undefined;
  #spareMs = PATIENCE_MS;

  constructor(hasPatterns: boolean) {
    this.#context = hasPatterns ? createContext({}) : undefined;
  }

  /** `characters` is the size of the text that `work` searches. A run within a run costs nothing. */
  run<T>(characters: () => number, work: () => T): T {
    const context = this.#context;
    if (!context || context.work) return work();
    const allowed = this.#spareMs + MS_PER_RUN + characters() * MS_PER_CHARACTER;
    const started = performance.now();
    context.work = work;
    try {
      return RUN.runInContext(context, { timeout: Math.ceil(allowed) }) as T;
    } catch (error) {
      // It is made in the script's context, so it is no instance of our Error.
      const { code } = error as NodeJS.ErrnoException;
      throw code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? this.#tooSlow() : error;
    } finally {
      context.work = undefined;
      // What a slow run takes is missing from the next, so that many slow ones are stopped too.
      this.#spareMs = Math.max(0, Math.min(PATIENCE_MS, allowed - (performance.now() - started)));
    }
  }

  #tooSlow(): Refusal {
    return new Refusal('pattern_too_slow', {
      message: `The pattern "${this.current}" ran too long, and was stopped. No pack was written.`,
      remedy: String.raw`Avoid a repetition within a repetition, as in (\w+\s?)+. Bound it, as in (?:\w+ ){1,4}, or add the text as a term.`,
    });
  }
}
