import type { Problem } from '../../../model/problem.ts';
import { problem, type ReadProblem } from '../../format.ts';

const LISTED_PER_CODE = 1000;
const QUOTED_CHARACTERS = 60;

export function quoted(text: string): string {
  const line = text.slice(0, QUOTED_CHARACTERS + 1).replace(/\s+/g, ' ');
  return line.length > QUOTED_CHARACTERS ? `"${line.slice(0, QUOTED_CHARACTERS)}…"` : `"${line}"`;
}

/** Gathers a file's problems, so that a fault on each of a million rows is not said as often. */
export class Notes {
  readonly #problems: Problem[] = [];
  readonly #seen = new Map<string, { count: number; first: Problem; listed: number }>();

  /** Lists each occurrence, up to a thousand. */
  each(code: string, describe: () => Omit<Problem, 'code'>): void {
    this.#note(code, describe, LISTED_PER_CODE);
  }

  /** Lists the first occurrence, and counts the others. */
  once(code: string, describe: () => Omit<Problem, 'code'>): void {
    this.#note(code, describe, 0);
  }

  *all(): Generator<ReadProblem> {
    const summaries = [...this.#seen.values()].flatMap(({ count, first, listed }) => {
      if (count <= listed) return [];
      if (listed > 0)
        return {
          ...first,
          line: null,
          message: `${count - listed} more rows have the problem ${first.code}.`,
        };
      return count === 1
        ? first
        : { ...first, message: `${first.message} The same holds for ${count - 1} more.` };
    });
    yield* [...summaries, ...this.#problems].map(problem);
  }

  #note(code: string, describe: () => Omit<Problem, 'code'>, listed: number): void {
    const seen = this.#seen.get(code) ?? { count: 0, first: { code, ...describe() }, listed };
    this.#seen.set(code, seen);
    if (++seen.count <= listed) this.#problems.push({ code, ...describe() });
  }
}
