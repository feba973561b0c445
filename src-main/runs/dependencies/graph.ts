import { idsIn } from '../../model/record.ts';
import { Refusal } from '../../model/refusal.ts';
import { rowsPassing, type View } from '../../reader/view.ts';

const GRADES = ['observed', 'declared', 'inferred'] as const;
export type Grade = (typeof GRADES)[number];

/** `explicit` reads what the records state. The other two assume, so all their edges are inferred. */
export const MODES = ['explicit', 'chain', 'full_context'] as const;
export type Mode = (typeof MODES)[number];

const NOT_STEPS = ['log_entry', 'document', 'evaluation'];
const MOST_STEPS_IN_FULL_CONTEXT = 1000;

/** Steps are known by their position in the run, and an edge always leads to a lower one. */
export interface Edge {
  readonly to: number;
  readonly grade: Grade;
  /** What was read and written, for an edge that was found by matching the two. */
  readonly resource?: string;
}

/** A stated dependency that gives no edge. */
export interface Dropped {
  readonly step: number;
  readonly id: string;
  /** `absent` does not say whether the case lacks the step or the contract rejects it. */
  readonly reason: 'self' | 'later' | 'absent';
}

export interface Graph {
  /** The row of each step, in time order. */
  readonly rows: Uint32Array;
  /** What each step rested on. A step that rested on nothing is left out. */
  readonly edges: ReadonlyMap<number, readonly Edge[]>;
  /** The execution layer: the steps that this one came straight after. */
  readonly follows: (step: number) => readonly number[];
  readonly dropped: readonly Dropped[];
  /** Edges by grade as they were supplied, with the repeated and the dropped. */
  readonly supplied: Readonly<Record<Grade, number>>;
  /** The steps are declared, and have not run. */
  readonly isPlan: boolean;
}

/** Finds the latest step that was filed under a name, preferring the asker's own run. */
class Latest {
  readonly #steps = new Map<string, number>();
  readonly #scopesOf: (step: number) => string[];

  constructor(view: View, rows: Uint32Array) {
    const ownerAt = view.values('owner');
    this.#scopesOf = (step) => {
      const row = rows[step] ?? 0;
      const own = `owner ${JSON.stringify(ownerAt(row) ?? null)}`;
      // Ordinals order nothing outside their own run.
      return view.time(row).clock === 'ordinal' ? [own] : [own, 'any'];
    };
  }

  file(name: string, step: number): void {
    for (const scope of this.#scopesOf(step)) this.#steps.set(`${scope} ${name}`, step);
  }

  find(name: string, asker: number): number | undefined {
    return this.#scopesOf(asker)
      .map((scope) => this.#steps.get(`${scope} ${name}`))
      .find((step) => step !== undefined);
  }
}

class GraphBuilder {
  readonly #view: View;
  readonly #rows: Uint32Array;
  readonly #edges = new Map<number, Edge[]>();
  readonly #supplied = { observed: 0, declared: 0, inferred: 0 };
  readonly #dropped: Dropped[] = [];
  readonly #previous: Int32Array;
  readonly #statedOrder = new Map<number, number[]>();
  #isPlan = false;

  constructor(view: View) {
    const [kindAt, ownerAt] = [view.values('kind'), view.values('owner')];
    this.#view = view;
    this.#rows = rowsPassing(view.rows(), (row) => !NOT_STEPS.includes(kindAt(row) ?? ''));
    const lastByOwner = new Map<string | undefined, number>();
    this.#previous = Int32Array.from(this.#rows, (row, step) => {
      const previous = lastByOwner.get(ownerAt(row)) ?? -1;
      lastByOwner.set(ownerAt(row), step);
      return previous;
    });
  }

  build(mode: Mode): Graph {
    this.#readStated(mode === 'explicit');
    if (mode === 'explicit') this.#matchReadsToWrites();
    else this.#assume(mode);
    const previous = (step: number): number[] =>
      [this.#previous[step] ?? -1].filter((at) => at >= 0);
    return {
      rows: this.#rows,
      edges: new Map([...this.#edges].map(([step, edges]) => [step, withoutRepeats(edges)])),
      follows: (step) => this.#statedOrder.get(step) ?? previous(step),
      dropped: this.#dropped,
      supplied: this.#supplied,
      isPlan: this.#isPlan,
    };
  }

  #column(field: string): (step: number) => string | undefined {
    const valueAt = this.#view.values(field);
    return (step) => valueAt(this.#rows[step] ?? 0);
  }

  #link(step: number, edge: Edge): void {
    const edges = this.#edges.get(step) ?? [];
    edges.push(edge);
    this.#edges.set(step, edges);
    this.#supplied[edge.grade] += 1;
  }

  #readStated(withDependencies: boolean): void {
    const [idAt, orderAt] = [this.#column('id'), this.#column('follows')];
    const [listAt, gradesAt] = [this.#column('depends_on'), this.#column('dependency_grades')];
    const byId = new Latest(this.#view, this.#rows);
    const unresolved: { step: number; id: string }[] = [];
    for (const step of this.#rows.keys()) {
      const order = idsIn(orderAt(step));
      if (order.length > 0)
        this.#statedOrder.set(
          step,
          order.flatMap((id) => byId.find(id, step) ?? []),
        );
      const ids = withDependencies ? idsIn(listAt(step)) : [];
      const grades = ids.length > 0 ? idsIn(gradesAt(step)) : [];
      for (const [at, id] of ids.entries()) {
        const grade = GRADES.find((each) => each === grades[at]) ?? 'declared';
        const to = byId.find(id, step);
        if (to !== undefined) {
          this.#link(step, { to, grade });
        } else {
          this.#supplied[grade] += 1;
          unresolved.push({ step, id });
        }
      }
      const id = idAt(step);
      if (id) byId.file(id, step);
    }
    for (const { step, id } of unresolved) {
      const elsewhere = byId.find(id, step) === undefined ? 'absent' : 'later';
      this.#dropped.push({ step, id, reason: id === idAt(step) ? 'self' : elsewhere });
    }
  }

  /** A logged read rests on the latest logged write of the same thing. A plan logs neither. */
  #matchReadsToWrites(): void {
    const [readsAt, writesAt] = [this.#column('reads'), this.#column('writes')];
    const completenessAt = this.#column('completeness');
    const writers = new Latest(this.#view, this.#rows);
    for (const step of this.#rows.keys()) {
      if (completenessAt(step) === 'plan') {
        this.#isPlan = true;
        continue;
      }
      for (const resource of resourcesIn(readsAt(step))) {
        const to = writers.find(resource, step);
        if (to !== undefined) this.#link(step, { to, grade: 'observed', resource });
      }
      for (const resource of resourcesIn(writesAt(step))) writers.file(resource, step);
    }
  }

  #assume(mode: Exclude<Mode, 'explicit'>): void {
    if (mode === 'full_context' && this.#rows.length > MOST_STEPS_IN_FULL_CONTEXT) {
      throw new Refusal('too_many_steps', {
        message: `full_context joins every pair of steps, and there are over ${MOST_STEPS_IN_FULL_CONTEXT}.`,
        remedy: 'Use the mode "chain", which gives every step the same blast radius.',
      });
    }
    for (const step of this.#rows.keys()) {
      for (let to = this.#previous[step] ?? -1; to >= 0; to = this.#previous[to] ?? -1) {
        this.#link(step, { to, grade: 'inferred' });
        if (mode === 'chain') break;
      }
    }
  }
}

/** Names separated by `;`, or a JSON list of names. */
function resourcesIn(written: string | undefined): string[] {
  if (!written) return [];
  return written.startsWith('[')
    ? Array.from(written.matchAll(/"((?:[^"\\]|\\.)*)"/g), ([, name = '']) => name)
    : idsIn(written);
}

/** One edge for each dependency, with the best grade that any of its repeats has. */
function withoutRepeats(edges: readonly Edge[]): Edge[] {
  const worstFirst = edges.toSorted((a, b) => GRADES.indexOf(b.grade) - GRADES.indexOf(a.grade));
  return [...new Map(worstFirst.map((edge) => [edge.to, edge])).values()].sort(
    (a, b) => a.to - b.to,
  );
}

/** The admitted records as steps, with what each came after and what each rested on. */
export function graphOf(view: View, mode: Mode): Graph {
  return new GraphBuilder(view).build(mode);
}
