import { parseIsoTime } from '../../../model/parse-time.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Fields, Trace } from '../../../model/record.ts';
import { formatTime, UNDATED, type Time } from '../../../model/time.ts';
import { problem, type ReadContext, type ReadItem, type Source } from '../../format.ts';
import type { JsonNode } from '../../text/json-node.ts';
import { unnamedRunOf } from './run-names.ts';

export type Provenance = 'authored' | 'carried' | 'observed' | 'generated';

/** `ok` says that the tool came back and that nothing marks it as failed. */
export type ResultStatus = 'ok' | 'error' | 'denied' | 'running';

type Values = Readonly<Record<string, string | undefined>>;

/** Where a record was written, whose it is, and when it became readable. */
export interface Place {
  readonly node: JsonNode;
  readonly owner: string;
  readonly time: Time;
  readonly timeAssumed?: boolean;
  /** The log's own id for it. A repeat gets `#2`, so that each names one record. */
  readonly id?: string;
  readonly actor?: string;
  /** As the log wrote them. */
  readonly fields?: Fields;
  /** Further values under Knowable's names. */
  readonly trace?: Values;
  readonly caveats?: readonly string[];
}

/** What a call and its result have in common. */
interface ToolUse {
  readonly callId: string;
  readonly tool: string;
}

interface Call {
  readonly id: string;
  readonly tool: string;
  readonly effects: Values | undefined;
}

export function ordinal(position: number): Time {
  return { clock: 'ordinal', ordinal: position };
}

export function withoutEmpty(values: Values): Trace & Fields {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value)) as Fields;
}

/**
 * Collects the records of one file's runs, pairs results with calls and keeps ids unique. It looks
 * only backwards, so a log that has grown gives its old lines the ids that they had.
 */
export class RunLog {
  /** For a run that the log does not name. */
  readonly defaultOwner: string;
  readonly #zone: string | undefined;
  readonly #uses = new Map<string, number>();
  readonly #unanswered = new Map<string, Call[]>();
  #items: ReadItem[] = [];
  #hasAskedForZone = false;

  constructor(source: Source, context: ReadContext) {
    this.defaultOwner = unnamedRunOf(source, context);
    this.#zone = context.settings.zone;
  }

  /** What was added since it was last called. */
  take(): ReadItem[] {
    const items = this.#items;
    this.#items = [];
    return items;
  }

  problem(details: Problem): void {
    this.#items.push(problem(details));
  }

  /** Reads an ISO time. One that is absent or malformed leaves its record undated. */
  time(node: JsonNode): Time {
    if (node.text === '') return UNDATED;
    const time = parseIsoTime(node.text, this.#zone);
    if (!time) return this.badTime(node);
    if (time.spread > 0 && this.#zone === undefined && !this.#hasAskedForZone) {
      this.#hasAskedForZone = true;
      this.problem({
        code: 'zone_unknown',
        line: node.line,
        message: `Times such as "${node.text}" state no zone, so each spans every zone.`,
        remedy: 'State the zone in the import settings, or with --zone.',
      });
    }
    return time;
  }

  badTime(node: JsonNode): Time {
    this.problem({
      code: 'malformed_time',
      line: node.line,
      message: `"${node.text.slice(0, 60)}" is not a time. The record is kept, undated.`,
      remedy: 'If you know when it became readable, assert a time for it.',
    });
    return UNDATED;
  }

  /** `wanted`, or for its second use `wanted#2`. */
  unique(wanted: string): string {
    // A semicolon would split the id in a `depends_on` list.
    const name = wanted.replaceAll(';', ',').trim();
    const uses = (this.#uses.get(name) ?? 0) + 1;
    this.#uses.set(name, uses);
    return uses === 1 ? name : this.unique(`${name}#${uses}`);
  }

  message(at: Place, said: { role: string; text: string; provenance: Provenance }): void {
    const { role, text, provenance } = said;
    this.add({ ...at, actor: at.actor || role }, 'message', { role, provenance }, { text });
  }

  /**
   * A call holds nothing of its result, so its status is always `requested`. `effects` names what
   * it `reads` and `writes`, and passes to the result if that is `ok`.
   */
  call(at: Place, call: ToolUse & { input: string; effects?: Values }): string {
    const { callId, tool, input, effects } = call;
    const id = this.add(
      { ...at, id: callId || (at.id && `${at.id}:call`) },
      'tool_call',
      { tool, status: 'requested', provenance: 'generated' },
      { ...withoutEmpty({ call_id: callId }), input },
    );
    const key = JSON.stringify([at.owner, callId]);
    const waiting = this.#unanswered.get(key) ?? [];
    waiting.push({ id, tool, effects });
    this.#unanswered.set(key, waiting);
    return id;
  }

  /** Call ids repeat, so a result answers the nearest earlier call that is still unanswered. */
  result(at: Place, result: ToolUse & { output: string; status: ResultStatus }): void {
    const { callId, output, status } = result;
    const key = JSON.stringify([at.owner, callId]);
    const waiting = this.#unanswered.get(key) ?? [];
    // A process that is still running answers its call again later.
    const call = status === 'running' ? waiting.at(-1) : waiting.pop();
    if (waiting.length === 0) this.#unanswered.delete(key);
    const tool = result.tool || call?.tool;
    const name = call?.id ?? (callId || at.id);
    const effects = status === 'ok' ? call?.effects : undefined;
    const caveats = [...(at.caveats ?? []), ...(call ? [] : ['The log has no call for it.'])];
    this.add(
      {
        ...at,
        id: name && `${name}:result`,
        actor: tool ?? 'tool',
        trace: { ...at.trace, ...effects, depends_on: call?.id },
        caveats,
      },
      'tool_result',
      { tool, status, provenance: 'observed' },
      { ...withoutEmpty({ call_id: callId }), output },
    );
  }

  /** Keeps what is no part of the conversation, or of a type that Knowable does not know. */
  entry(at: Place, type: string): void {
    this.add(at, 'log_entry', { type });
  }

  /** `named` goes into both the trace and the fields, `body` into the fields. Returns the id. */
  add(at: Place, kind: string, named: Values = {}, body: Fields = {}): string {
    const { node, owner, time, timeAssumed, actor, caveats } = at;
    const id = this.unique(at.id || `${owner}:line-${node.line}`);
    const isOrdinal = time.clock === 'ordinal';
    const when = { [isOrdinal ? 'sequence' : 'available_at']: formatTime(time) ?? undefined };
    this.#items.push({
      type: 'record',
      span: node.span,
      line: node.line,
      time,
      timeAssumed,
      trace: withoutEmpty({ id, owner, ...when, kind, actor, ...named, ...at.trace }),
      fields: { ...at.fields, ...withoutEmpty(named), ...body },
      caveats: caveats?.length ? caveats : undefined,
    });
    return id;
  }
}
