import { textOf } from '../../../model/json/json.ts';
import { word, type Kind } from '../../../model/kinds.ts';
import { idsIn, valueOf, type EvidenceRecord } from '../../../model/record.ts';
import { inFileOrder } from '../../../reader/in-file-order.ts';
import type { View } from '../../../reader/view.ts';
import type { Ids } from '../../facts/ids.ts';
import type { ToolTable } from '../tools/table.ts';
import type { Verifiers } from '../verifications/own-verifiers.ts';
import { requestOf } from './calls.ts';
import type {
  Call,
  CallOutcome,
  Message,
  PermissionStep,
  Placed,
  Result,
  Run,
  Step,
} from './steps.ts';

const STEP_KINDS: readonly Kind[] = [
  ...(['message', 'tool_call', 'tool_result', 'permission'] as const),
  ...(['reasoning', 'tool_list', 'tool_request', 'hosted_call', 'inherited', 'log_entry'] as const),
];

const MODEL_ROLES = ['assistant', 'model', 'ai', 'agent'];
const PERSON_ROLES = ['user', 'human'];

const OUTCOMES = new Map<string, CallOutcome>([
  ...['error', 'failed', 'failure'].map((status) => [status, 'error'] as const),
  ['denied', 'denied'],
  ['running', 'running'],
]);

const BATCH_ROWS = 250_000;

/** The process, the harness's sentence on its end, and its exit code. */
const ENDING_NOTICE =
  /<task-id>([\w-]+)<\/task-id>(?:(?!<task-id>)[^])*?<summary>(.{0,500}\bexit code (\d+)\)?)<\/summary>/g;
/** How a shell names the process that it leaves running, and the arguments that name it again. */
const PROCESS_ID =
  /(?:(?:session|cell|background with) ID:?|shellId:|sessionId:|still running \(session) ([\w-]+)/;
const PROCESS_ARGUMENTS = [
  'session_id',
  'cell_id',
  'bash_id',
  'shell_id',
  'task_id',
  'shellId',
  'sessionId',
];

/** What runs are read from. */
interface Facts {
  readonly view: View;
  readonly ids: Ids;
  readonly tools: ToolTable;
  readonly policy: { readonly verifiers?: Verifiers | undefined };
  kindOf(row: number): string;
  rowsOfKind(...kinds: readonly Kind[]): Uint32Array;
}

interface OpenCall extends Call {
  result: Result | undefined;
  readonly polled: Result[];
  readonly permissions: PermissionStep[];
}

interface OpenRun extends Run {
  parent: Run | undefined;
  readonly children: Run[];
}

function speakerOf({ trace }: EvidenceRecord): Message['speaker'] {
  if (trace.provenance === 'carried') return 'harness';
  if (MODEL_ROLES.includes(word(trace.role))) return 'model';
  return PERSON_ROLES.includes(word(trace.role)) ? 'person' : 'harness';
}

function firstOf(record: EvidenceRecord, ...names: readonly string[]): string {
  const exact = names.map((name) => record.fields[name]).find((value) => value !== undefined);
  return exact ?? names.map((name) => valueOf(record, name)).find(Boolean) ?? '';
}

/** Turns one owner's records into steps, joining each result and permission to its call. */
class RunReader {
  readonly steps: Step[] = [];
  readonly calls = new Map<number, OpenCall>();
  readonly #facts: Facts;
  readonly #running = new Map<string, OpenCall>();
  #lastScript: OpenCall | undefined;

  constructor(facts: Facts) {
    this.#facts = facts;
  }

  add(record: EvidenceRecord): void {
    const { row, time, trace } = record;
    const kind = this.#facts.kindOf(row);
    const placed: Placed = {
      row,
      id: trace.id,
      time,
      owner: trace.owner,
      position: this.steps.length,
      text: firstOf(record, 'text', 'output', 'input', 'arguments', 'content'),
      response: trace['response_id'],
      isRewound: record.context === 'rewound',
    };
    this.steps.push(this.#stepOf(kind, record, placed));
  }

  #stepOf(kind: string, record: EvidenceRecord, placed: Placed): Step {
    if (kind === 'tool_result') return this.#result(record, placed);
    if (kind === 'permission') return this.#permission(record, placed);
    if (kind === 'message') {
      const stopReason = word(valueOf(record, 'stop_reason'));
      const isFailure = record.trace.status === 'error';
      const speaker = speakerOf(record);
      if (speaker === 'harness') this.#noteEndings(placed);
      return { ...placed, type: 'message', speaker, stopReason, isFailure };
    }
    // An entry that is not for the harness alone was put before the model, such as a hook's output.
    if (kind === 'log_entry')
      return { ...placed, type: 'background', text: Object.values(record.fields).join('\n') };
    if (kind === 'tool_request') return { ...placed, type: 'intent', text: '' };
    // A person may run a command in the agent's terminal.
    const tool = kind === 'tool_call' && record.trace.actor !== 'user' && valueOf(record, 'tool');
    return tool ? this.#call(record, placed, tool) : { ...placed, type: 'background' };
  }

  #call(record: EvidenceRecord, placed: Placed, tool: string): Call {
    const cwd = valueOf(record, 'cwd') || undefined;
    const { tools, policy } = this.#facts;
    const request = requestOf(placed.text, tools.meaningOf(tool), cwd, policy.verifiers);
    const call: OpenCall = {
      ...placed,
      ...request,
      type: 'call',
      tool,
      result: undefined,
      polled: [],
      permissions: [],
    };
    this.calls.set(placed.row, call);
    return call;
  }

  #result(record: EvidenceRecord, placed: Placed): Result {
    const call = this.#callOf(record, placed);
    const outcome = OUTCOMES.get(word(record.trace.status)) ?? 'ok';
    const code = record.trace['exit_code'] ?? record.fields['exit_code'];
    const exitCode = code && /^-?\d+$/.test(code) ? Number(code) : undefined;
    const result: Result = { ...placed, type: 'result', outcome, exitCode, call };
    if (!call) return result;
    call.result = result;
    const polled = PROCESS_ARGUMENTS.map((name) => this.#running.get(textOf(call.arguments[name])));
    // A terminal is read again by typing nothing into it.
    const isLookingAgain = call.script?.text === '';
    (polled.find(Boolean) ?? (isLookingAgain ? this.#lastScript : undefined))?.polled.push(result);
    if (call.script?.text) this.#lastScript = call;
    const process = call.script && outcome === 'running' && PROCESS_ID.exec(placed.text)?.[1];
    if (process) this.#running.set(process, call);
    return result;
  }

  /** The harness tells the agent when a command that it left running has ended. */
  #noteEndings(notice: Placed): void {
    if (this.#running.size === 0) return;
    for (const [, process = '', text = '', code] of notice.text.matchAll(ENDING_NOTICE)) {
      const [call, exitCode] = [this.#running.get(process), Number(code)];
      const outcome = exitCode === 0 ? 'ok' : 'error';
      call?.polled.push({ ...notice, type: 'result', text, outcome, exitCode, call });
    }
  }

  #permission(record: EvidenceRecord, placed: Placed): PermissionStep {
    const status = word(record.trace.status);
    const state = status === 'granted' || status === 'denied' ? status : 'asked';
    const step: PermissionStep = { ...placed, type: 'permission', state, by: record.trace.actor };
    this.#callOf(record, placed)?.permissions.push(step);
    return step;
  }

  #callOf({ trace }: EvidenceRecord, placed: Placed): OpenCall | undefined {
    return idsIn(trace.depends_on)
      .map((id) => this.calls.get(this.#facts.ids.rowOf(id, placed) ?? -1))
      .find(Boolean);
  }
}

/** Whole runs, many at a time: one by one, runs that share a file would each be a pass over it. */
function* batchesOf(runs: Iterable<readonly number[]>): Generator<number[]> {
  let batch: number[] = [];
  for (const rows of runs) {
    for (const row of rows) batch.push(row);
    if (batch.length < BATCH_ROWS) continue;
    yield batch;
    batch = [];
  }
  yield batch;
}

/** Whether any step names its speaker or its tool. A bare table of events need not be parsed. */
export function showsAnAgent(facts: Facts): boolean {
  const isNamed = (kind: Kind, field: string): boolean =>
    facts.rowsOfKind(kind).some(facts.view.values(field));
  return isNamed('message', 'role') || isNamed('tool_call', 'tool');
}

/** Each owner that has admitted steps, in the order in which they begin. */
export function readRuns(facts: Facts): ReadonlyMap<string | undefined, Run> {
  const { view } = facts;
  const runs = new Map<string | undefined, OpenRun>();
  // A simulated user's own calls, for one, are not the agent's doing and are never shown to it.
  const isOfTheAgent = (row: number): boolean =>
    !['harness', 'queued'].includes(view.contextOf(row) ?? '') ||
    facts.kindOf(row) === 'permission';
  const byOwner = Map.groupBy(facts.rowsOfKind(...STEP_KINDS), view.values('owner'));
  for (const rows of batchesOf(byOwner.values())) {
    const records = inFileOrder(rows, (row) => (isOfTheAgent(row) ? view.record(row) : undefined));
    const own = records.filter((record) => record !== undefined);
    for (const [owner, ofRun] of Map.groupBy(own, ({ trace }) => trace.owner)) {
      const reader = new RunReader(facts);
      for (const record of ofRun) reader.add(record);
      const calls = [...reader.calls.values()];
      runs.set(owner, { owner, steps: reader.steps, calls, parent: undefined, children: [] });
    }
  }
  const parents = view.parents();
  // Sub-agents of one parent are a family even where none of the parent's steps is admitted.
  const absent = new Map<string, OpenRun>();
  const runNamed = (owner: string): OpenRun => {
    const known = runs.get(owner) ?? absent.get(owner);
    const run = known ?? { owner, steps: [], calls: [], parent: undefined, children: [] };
    if (!known) absent.set(owner, run);
    return run;
  };
  for (const run of runs.values()) {
    const name = parents.get(run.owner ?? '');
    const parent = name === undefined ? undefined : runNamed(name);
    run.parent = parent;
    parent?.children.push(run);
  }
  return runs;
}
