import { idsIn } from '../model/record.ts';
import { CHAIN_KINDS } from './columns.ts';
import type { Graph } from './graph.ts';
import { SUBJECT_KINDS } from './links.ts';
import { nameOf } from './node.ts';
import { addTo } from './order.ts';

/** Sorts records into chains. A record about another record joins that one's chain. */
export class Subjects {
  /** In the order of each subject's first record. */
  readonly rowsBySubject = new Map<string, number[]>();
  readonly #graph: Graph;
  readonly #subjectAt: (row: number) => string | undefined;
  readonly #followed = new Map<number, string>();

  constructor(graph: Graph) {
    this.#graph = graph;
    this.#subjectAt = graph.view.values('subject');
    const alsoAbout = graph.view.values('also_about');
    for (const row of graph.rowsOfKind(...CHAIN_KINDS)) {
      const subject = this.of(row);
      addTo(this.rowsBySubject, subject, row);
      const others = graph.kindOf(row) === 'report' && alsoAbout(row);
      if (!others) continue;
      for (const other of new Set(idsIn(others)))
        if (other !== subject) addTo(this.rowsBySubject, other, row);
    }
  }

  /** The subject of the chain that a record belongs to. */
  of(row: number): string {
    let step = this.#followed.get(row) ?? this.#next(row);
    if (typeof step === 'string') return step;
    const path = new Set([row]);
    while (typeof step === 'number') {
      const at: number = step;
      step = this.#followed.get(at) ?? (path.has(at) ? this.#ownName(at) : this.#next(at));
      path.add(at);
    }
    for (const each of path) this.#followed.set(each, step);
    return step;
  }

  /** The row whose chain this one joins, or else its subject. */
  #next(row: number): number | string {
    const graph = this.#graph;
    const subject = this.#subjectAt(row)?.trim();
    const startsAChain = !subject && graph.kindOf(row) === 'task';
    if (startsAChain) return this.#ownName(row);
    for (const id of subject ? [subject] : graph.node(row).cites) {
      const named = graph.ids.rowOf(id, graph.ids.momentOf(row));
      if (named !== undefined && named !== row && SUBJECT_KINDS.has(graph.kindOf(named)))
        return named;
    }
    return subject || this.#ownName(row);
  }

  #ownName(row: number): string {
    const node = this.#graph.node(row);
    return node.subject ?? node.details.operation_key ?? node.details.approval_id ?? nameOf(node);
  }
}
