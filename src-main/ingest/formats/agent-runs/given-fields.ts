import type { Marks } from '../../../model/context.ts';
import { looseName, type Fields } from '../../../model/record.ts';

/** These place a record in its log, and tell the agent nothing. */
const BOOKKEEPING: ReadonlySet<string> = new Set(
  [
    ...['id', 'uuid', 'parent_uuid', 'message_id', 'request_id', 'call_id', 'tool_call_id'],
    ...['session_id', 'agent_id', 'is_sidechain', 'trace_id', 'span_id', 'parent_span_id'],
    ...['type', 'role', 'name', 'model', 'timestamp', 'created_at'],
    ...['cwd', 'status', 'exit_code', 'stop_reason'],
  ].map(looseName),
);

/**
 * A writer may add a field in any release, so one counts as the harness's own unless its format
 * says that the model was given it. A wrong guess that way accuses no one.
 */
export function givenFieldsOf(written: Fields = {}, given: Fields): Marks {
  const isGiven = (name: string): boolean =>
    Object.hasOwn(given, name) || BOOKKEEPING.has(looseName(name));
  if (Object.keys(written).every(isGiven)) return {};
  const names = Object.keys({ ...written, ...given }).filter(isGiven);
  return { given_fields: names.join(';') || ';' };
}
