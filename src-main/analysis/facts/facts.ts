import type { Recordable } from '../../model/context.ts';
import type { Kind } from '../../model/kinds.ts';
import { once } from '../../model/once.ts';
import { originOf } from '../../model/origin.ts';
import { parseIsoTime } from '../../model/parse-time.ts';
import { Recent } from '../../model/recent.ts';
import { idsIn } from '../../model/record.ts';
import { pathInFolder } from '../../model/version-path.ts';
import { inFileOrder } from '../../reader/in-file-order.ts';
import { recordedIn } from '../../reader/recorded.ts';
import type { View } from '../../reader/view.ts';
import { WRITE_KINDS } from './acts.ts';
import { readRuns, showsAnAgent } from '../agents/runs/read-runs.ts';
import { type Run, type Step } from '../agents/runs/steps.ts';
import { Ids } from './ids.ts';
import { Kinds } from './kinds.ts';
import { holds, nameOf, nodeOf, type Node, type NodeWith } from './node.ts';
import type { Moment } from './order.ts';
import { policyOf, type Policy } from './policy.ts';
import { Versions } from './versions.ts';
import { ToolTable } from '../agents/tools/table.ts';

const stepsByRow = once(({ steps }: Run) => new Map(steps.map((step) => [step.row, step])));

/** A few rows of a large case are better left in a sparse array. */
function roomByRow<Value>({ admitted, rowsInCase }: View): (Value | undefined)[] {
  return new Array<undefined>(admitted * 8 < rowsInCase ? 0 : rowsInCase);
}

/** What the admitted records show. A record is parsed only when something asks for it, and once. */
export class Facts {
  readonly view: View;
  readonly policy: Policy;
  readonly tools: ToolTable;
  /** True where an owner or a cutoff may hide part of a history. */
  readonly isScoped: boolean;
  #nodes: (Node | undefined)[] | undefined;
  #cited: (readonly (Node | undefined)[] | undefined)[] | undefined;
  readonly #lists = new Map<string, readonly Node[]>();
  readonly #kinds: Kinds;
  readonly #versions = new Versions((kind) => this.ofKind(kind as Kind));
  #ids: Ids | undefined;
  #showsAnAgent: boolean | undefined;
  #runs: ReadonlyMap<string | undefined, Run> | undefined;
  #zones: Map<string, string | undefined> | undefined;

  constructor(view: View, policy: Policy) {
    this.view = view;
    this.policy = policy;
    this.tools = new ToolTable(policy.tools);
    const { owner, run, cutoff, before } = view.contract;
    this.isScoped = (owner ?? run ?? cutoff ?? before) !== undefined;
    this.#kinds = new Kinds(view);
  }

  get ids(): Ids {
    return (this.#ids ??= new Ids(this.view));
  }

  /** Each owner that has admitted steps, in the order in which they begin. None without an agent. */
  get runs(): Run[] {
    return this.showsAnAgent ? [...(this.#runs ??= readRuns(this)).values()] : [];
  }

  get showsAnAgent(): boolean {
    return (this.#showsAnAgent ??= showsAnAgent(this));
  }

  runOf(owner: string | undefined): Run | undefined {
    return (this.#runs ??= readRuns(this)).get(owner);
  }

  /** An admitted record as a step of its run, if it is one. */
  stepAt(row: number): Step | undefined {
    const run = this.runOf(this.view.values('owner')(row));
    return run && stepsByRow(run).get(row);
  }

  /** Whether a run's log can write such a thing down. Where it cannot, silence says nothing. */
  records({ steps: [first] }: Run, what: Recordable): boolean {
    return first !== undefined && recordedIn(this.view.record(first.row))?.includes(what) === true;
  }

  node(row: number): Node {
    const nodes = (this.#nodes ??= roomByRow(this.view));
    const known = nodes[row];
    if (known) return known;
    const record = this.view.record(row);
    return (nodes[row] = nodeOf(record, this.kindOf(row), originOf(record).format));
  }

  kindOf(row: number): string {
    return this.#kinds.of(row);
  }

  /** In time order, as are all lists here. */
  rowsOfKind(...kinds: readonly Kind[]): Uint32Array {
    return this.#kinds.rows(kinds);
  }

  ofKind(...kinds: readonly Kind[]): readonly Node[] {
    return this.#list(`kinds ${kinds.join()}`, () => this.rowsOfKind(...kinds));
  }

  /** Rulings on anything: work, a review, an operation, or putting a task away. */
  get decisions(): NodeWith<'decision'>[] {
    return this.ofKind('decision', 'review', 'transition', 'approval').filter(holds('decision'));
  }

  get lifecycleWrites(): NodeWith<'write'>[] {
    return this.ofKind(...WRITE_KINDS).filter(holds('write'));
  }

  /** The further tasks that a report answers. Parses no record. */
  alsoAbout(row: number): string[] {
    return this.kindOf(row) === 'report' ? idsIn(this.view.values('also_about')(row)) : [];
  }

  having(field: string): readonly Node[] {
    return this.#list(`has ${field}`, () => this.view.rows({ has: field }));
  }

  /** What each id in a record's `cites` leads to, in the same order. */
  citedBy(node: Node): readonly (Node | undefined)[] {
    const resolveAll = (): (Node | undefined)[] => node.cites.map((id) => this.resolve(id, node));
    const cited = (this.#cited ??= roomByRow(this.view));
    return node.row < 0 ? resolveAll() : (cited[node.row] ??= resolveAll());
  }

  /** The cited ids that lead to no admitted record. */
  citedInVain(node: Node): string[] {
    const cited = this.citedBy(node);
    return cited.includes(undefined) ? [...new Set(node.cites.filter((_, at) => !cited[at]))] : [];
  }

  /** The admitted record that `citer` means by an id or a ref. */
  resolve(
    id: string | undefined,
    citer: Moment & Partial<Pick<Node, 'version'>>,
  ): Node | undefined {
    const row = id === undefined ? undefined : this.ids.rowOf(id, citer);
    return row === undefined ? undefined : this.#versions.asCitedBy(this.node(row), citer);
  }

  /** The task or other piece of work that a record is about. A report stands for its task. */
  workOf(node: Node): string {
    const about = this.resolve(node.subject, node);
    const work = about?.kind === 'report' ? about : node;
    const task = work === node ? about : this.resolve(work.subject, work);
    return task?.kind === 'task' ? nameOf(task) : (work.subject ?? nameOf(work));
  }

  /** The record names something that the contract may be hiding, so its history may be sound. */
  mayRestOnHidden(node: Node): boolean {
    return this.isScoped && this.citedBy(node).includes(undefined);
  }

  /** A time in one of a record's own fields, read in the zone that was stated for its file. */
  momentIn(node: Node, text: string | undefined): Moment | undefined {
    if (text === undefined) return undefined;
    const { owner } = node;
    if (/^\d{1,8}$/.test(text)) return { owner, time: { clock: 'ordinal', ordinal: Number(text) } };
    this.#zones ??= new Map(
      this.view.readings.map((each) => [pathInFolder(each.path), each.origin.zone]),
    );
    const time = parseIsoTime(text, this.#zones.get(node.path));
    return time && { owner, time };
  }

  startOf(execution: Node): Moment {
    const start = this.momentIn(execution, execution.details.started_at);
    return start?.time.clock === execution.time.clock ? start : execution;
  }

  #list(key: string, rows: () => Uint32Array): readonly Node[] {
    const list = this.#lists.get(key) ?? inFileOrder(rows(), (row) => this.node(row));
    this.#lists.set(key, list);
    return list;
  }
}

const latestOf = once<View, Recent<string, Facts>>(() => new Recent(1));

/** The same object for as long as the view and the policy are, so that nothing is derived twice. */
export function factsOf(view: View, policy: Policy = policyOf(view.journal)): Facts {
  return latestOf(view).get(JSON.stringify(policy), () => new Facts(view, policy));
}
