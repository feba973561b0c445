import { idsIn } from '../../model/record.ts';
import { Refusal } from '../../model/refusal.ts';
import { rowsPassing, type View } from '../../reader/view.ts';
import { Latest } from './latest.ts';

const GRADES = ['observed', 'declared', 'inferred'] as const;
export type Grade = (typeof GRADES)[number];

/**
 * `explicit` reads what the records state, and `turns` adds what a conversation implies. The other
 * two ignore the records' own word and assume, so all their edges are inferred.
 */
export const MODES = ['turns', 'explicit', 'chain', 'full_context'] as const;
export type Mode = (typeof MODES)[number];

const NOT_STEPS = ['log_entry', 'document', 'evaluation'];
const TURN_KINDS = ['message', 'reasoning', 'tool_call', 'tool_result'];
const MOST_INPUTS_TO_A_TURN = 100;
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
    const isAssumed = mode === 'chain' || mode === 'full_context';
    this.#readStated(!isAssumed);
    if (isAssumed) this.#assume(mode);
    else this.#matchReadsToWrites();
    if (mode === 'turns') this.#inferTurns();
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

  /** A model's reply is taken to rest on the prompts and results that came in since its last. */
  #inferTurns(): void {
    const [kindAt, ownerAt] = [this.#column('kind'), this.#column('owner')];
    const [originAt, roleAt] = [this.#column('provenance'), this.#column('role')];
    const turns = new Map<string | undefined, { inputs: number[]; isAnswered: boolean }>();
    for (const step of this.#rows.keys()) {
      if (!TURN_KINDS.includes(kindAt(step) ?? '')) continue;
      const turn = turns.get(ownerAt(step)) ?? { inputs: [], isAnswered: false };
      turns.set(ownerAt(step), turn);
      const isReply = originAt(step) === 'generated' && roleAt(step) !== 'user';
      if (isReply) for (const to of turn.inputs) this.#link(step, { to, grade: 'inferred' });
      else
        turn.inputs = [
          ...(turn.isAnswered ? [] : turn.inputs.slice(1 - MOST_INPUTS_TO_A_TURN)),
          step,
        ];
      turn.isAnswered = isReply;
    }
  }

  #assume(mode: 'chain' | 'full_context'): void {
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
