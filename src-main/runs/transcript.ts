import type { Rejection } from '../model/contract.ts';
import type { Filter } from '../model/filter.ts';
import { idsIn, valueOf, type EvidenceRecord } from '../model/record.ts';
import { formatTime } from '../model/time.ts';
import type { View } from '../reader/view.ts';
import { bodyOf, gistOf } from './gist.ts';
import { troubleOf } from './trouble.ts';

/** What is said and done in a run, as against what its harness noted. */
export const CONVERSATION: Filter = {
  kinds: ['message', 'reasoning', 'tool_call', 'tool_result', 'hosted_call', 'tool_request'],
};

export interface TranscriptEntry {
  readonly ref: string;
  readonly kind: string;
  readonly role: string | null;
  readonly actor: string | null;
  readonly tool: string | null;
  readonly status: string | null;
  readonly provenance: string | null;
  readonly available_at: string | null;
  readonly is_time_assumed: boolean;
  readonly text: string;
  /** How many characters of the text were left out. */
  readonly omitted: number;
  /** One line; for a result, that of its call. */
  readonly gist: string;
  /** For a call: whether the contract admits a result of it. */
  readonly is_answered: boolean | null;
  /** Set only with hindsight, which also shows what the contract rejects. */
  readonly rejection: Rejection | null;
}

export function failureTest(view: View): (row: number) => boolean {
  const statusAt = view.values('status');
  return (row) => troubleOf(statusAt(row)) !== null;
}

const callKey = (owner: string | undefined, id: string): string => JSON.stringify([owner, id]);

function answeredCallsIn(view: View): Set<string> {
  const [callAt, ownerAt] = [view.values('depends_on'), view.values('owner')];
  const keysAt = (row: number): string[] =>
    idsIn(callAt(row)).map((id) => callKey(ownerAt(row), id));
  return new Set(
    view
      .rows({ kinds: ['tool_result'] })
      .values()
      .flatMap(keysAt),
  );
}

function callOf(view: View, { trace }: EvidenceRecord): EvidenceRecord | undefined {
  const [id] = trace.kind === 'tool_result' ? idsIn(trace.depends_on) : [];
  return id ? view.withId(id).find((call) => call.trace.owner === trace.owner) : undefined;
}

/** `shown` is `view` itself, or under hindsight a wider one. */
export function entriesOf(
  view: View,
  shown: View,
  rows: Uint32Array,
  characters: number,
): TranscriptEntry[] {
  const answered = answeredCallsIn(view);
  return Array.from(rows, (row) => {
    const record = shown.record(row);
    const { kind = '', id, owner, role, actor, status, provenance } = record.trace;
    const text = bodyOf(record);
    const rejection = view.rejectionOf(row) ?? null;
    const call = kind === 'tool_result' ? callOf(shown, record) : record;
    return {
      ref: record.ref,
      kind,
      role: role ?? null,
      actor: actor ?? null,
      tool: valueOf(record, 'tool') || null,
      status: status ?? null,
      provenance: provenance ?? null,
      available_at: formatTime(record.time),
      is_time_assumed: record.timeBasis === 'assumed',
      text: text.slice(0, characters),
      omitted: Math.max(0, text.length - characters),
      gist: call ? gistOf(call) : '',
      is_answered:
        kind === 'tool_call' && id && !rejection ? answered.has(callKey(owner, id)) : null,
      rejection,
    };
  });
}
