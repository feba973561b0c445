import { looseName, type TraceField } from '../../../model/record.ts';

/** Other names for each trace field, the most telling first. */
const SPELLINGS: Readonly<Record<TraceField, string>> = {
  id: 'event_id record_id evidence_id entry_id row_id uuid',
  owner:
    'owner_id run_id run thread_key thread_id thread session_id session trace_id conversation_id operation_id',
  available_at:
    'available available_time readable_at recorded_at received_at logged_at ingested_at observed_at written_at',
  occurred_at:
    'occurred happened_at event_time event_timestamp datetime timestamp @timestamp ts date time dt at when created_at created time_created time_generated start_time started_at event_date epoch unix_time 时间 时间戳 日期',
  sequence:
    'seq seq_no seq_num sequence_no sequence_number ordinal step step_no step_number step_index',
  kind: 'event_type event_kind record_type data_type type event event_name 类型',
  actor: 'actor_id actor_name agent agent_name agent_id author sender user user_name who',
  role: 'actor_role agent_role',
  subject: 'subject_id task_id task target',
  status: 'outcome result 状态',
  cites: 'citations cited references refs',
  depends_on: 'depends dependencies deps',
  provenance: '',
};

/** A unit or a zone after a time column's name, as in `timestamp_ms` or `Time (UTC)`. */
const TIME_SUFFIX = /(?<=..)(?:utc|gmt|local|iso|epoch|unix|millis|ms|us|ns|date)$/;

export interface Spelling {
  readonly field: TraceField;
  /** 0 for the field's own name. The lowest wins. */
  readonly rank: number;
}

/** Like `looseName`, and blind to brackets, a leading `#` and invisible characters too. */
export function plainName(name: string): string {
  return looseName(name).replace(/[()[\]/:*#\u200B\uFEFF]/g, '');
}

const byName = new Map<string, Spelling>(
  Object.entries(SPELLINGS).flatMap(([field, others]) =>
    `${field} ${others}`
      .trim()
      .split(' ')
      .map((name, rank) => [plainName(name), { field: field as TraceField, rank }] as const),
  ),
);

export function isTimeField(field: string): boolean {
  return field === 'available_at' || field === 'occurred_at';
}

/** The trace field that a column's name stands for. */
export function spellingOf(column: string): Spelling | undefined {
  const name = plainName(column);
  const exact = byName.get(name);
  if (exact) return exact;
  const stem = byName.get(name.replace(TIME_SUFFIX, ''));
  return stem && isTimeField(stem.field) ? { ...stem, rank: stem.rank + 0.5 } : undefined;
}
