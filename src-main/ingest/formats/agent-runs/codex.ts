import { JsonNode } from '../../text/json-node.ts';
import { jsonObjectsOf, sampleOf } from '../../text/json-values.ts';
import { provenanceOfRole } from './chat-message.ts';
import { textOfContent } from './content.ts';
import type { RunFormat } from './run-format.ts';
import { RunLog, withoutEmpty, type Place, type ResultStatus } from './run-log.ts';

const LINE_TYPES = ['session_meta', 'response_item', 'event_msg', 'turn_context'];
const HINT = new RegExp(`"(${LINE_TYPES.join('|')})"`);
const CALL_TYPES = ['function_call', 'custom_tool_call', 'local_shell_call'];
const OUTPUT_TYPES = CALL_TYPES.map((type) => `${type}_output`);

const INJECTED_CONTEXT =
  /^\s*(<(environment_context|user_instructions|turn_aborted|skill)>|# AGENTS\.md instructions)/;
const EXIT_CODE = /^(?:Exit code:|Process exited with code) (-?\d+)/m;
const STILL_RUNNING = /^(Process|Script) running with/m;
const DENIAL = /^[^\n]{0,300}\b(rejected by (the )?user|(command|patch) rejected|rejected:)/i;
const FAILURE = /^(error\b|failed |aborted|execution error|[\w ]{1,40} failed\b|unsupported call)/i;

/** What earlier lines have said about the run. */
interface Session {
  owner: string;
  /** A fork copies its parent's header, which starts no new run. */
  parent: string;
  model: string;
  readonly exitCodes: Map<string, string>;
}

/** An output has no error flag. Its exit code is in embedded JSON or in a text header. */
function outcomeOf(
  output: JsonNode,
  reported = '',
): { text: string; exitCode: string; status: ResultStatus } {
  const wrapper = output.embedded();
  const stated = wrapper.get('metadata').get('exit_code').text;
  const text = stated && wrapper.has('output') ? wrapper.get('output').text : textOfContent(output);
  // Only the header counts: what a command printed may itself speak of exit codes.
  const [header = ''] = text.split(/^Output:/m, 1);
  const exitCode = stated || EXIT_CODE.exec(header)?.[1] || reported;
  const hasFailed = exitCode
    ? exitCode !== '0'
    : FAILURE.test(text) || wrapper.get('success').value === false;
  if (exitCode !== '0' && DENIAL.test(text)) return { text, exitCode, status: 'denied' };
  if (!exitCode && STILL_RUNNING.test(header)) return { text, exitCode, status: 'running' };
  return { text, exitCode, status: hasFailed ? 'error' : 'ok' };
}

function addItem(log: RunLog, at: Place, item: JsonNode, session: Session): void {
  const type = item.get('type').text;
  const callId = item.get('call_id').text;
  const fields = { ...at.fields, ...item.fields('content', 'arguments', 'input', 'output') };
  const place = { ...at, id: item.get('id').text, actor: session.model || 'assistant', fields };
  if (type === 'message') {
    const role = item.get('role').text;
    const text = textOfContent(item.get('content'));
    const provenance = INJECTED_CONTEXT.test(text) ? 'carried' : provenanceOfRole(role);
    const actor = role === 'assistant' ? place.actor : role;
    log.message({ ...place, actor }, { role, text, provenance });
  } else if (CALL_TYPES.includes(type)) {
    const input = item.get('arguments', 'input', 'action').text;
    log.call(place, { callId, tool: item.get('name', 'type').text, input });
  } else if (OUTPUT_TYPES.includes(type)) {
    const { text, exitCode, status } = outcomeOf(item.get('output'), session.exitCodes.get(callId));
    session.exitCodes.delete(callId);
    const withCode = { ...place, fields: { ...fields, ...withoutEmpty({ exit_code: exitCode }) } };
    log.result(withCode, { callId, tool: '', output: text, status });
  } else if (type === 'reasoning') {
    const text = [item.get('summary'), item.get('content')]
      .filter((part) => part.items.length > 0)
      .map(textOfContent)
      .join('\n');
    log.add(place, 'reasoning', { provenance: 'generated' }, { text });
  } else if (type.endsWith('_call')) {
    const named = { tool: type.replace(/_call$/, ''), provenance: 'generated' };
    log.add(place, 'hosted_call', named, { input: item.get('action', 'arguments').text });
  } else {
    log.entry({ ...at, fields: { ...at.fields, ...item.fields() } }, type);
  }
}

function follow(session: Session, type: string, payload: JsonNode): void {
  const id = payload.get('id').text;
  if (type === 'session_meta' && id !== '' && id !== session.parent) {
    session.owner = id;
    session.parent = payload.get('forked_from_id', 'parent_thread_id').text;
  } else if (type === 'turn_context') {
    session.model = payload.get('model').text || session.model;
  } else if (payload.get('type').text === 'exec_command_end') {
    session.exitCodes.set(payload.get('call_id').text, payload.get('exit_code').text);
  }
}

function addLine(log: RunLog, line: JsonNode, session: Session): void {
  const type = line.get('type').text;
  const payload = line.get('payload');
  follow(session, type, payload);
  const time = log.time(line.get('timestamp'));
  const fields = payload.isObject ? line.fields('payload') : line.fields();
  const at: Place = { node: line, owner: session.owner, time, fields };
  if (type === 'response_item') return addItem(log, at, payload, session);
  // Messages come a second time as events. Those stay entries, so that nothing is said twice.
  const all = { ...payload.fields(), ...fields };
  log.entry({ ...at, fields: all }, payload.get('type').text || type);
}

export const codexFormat: RunFormat = {
  id: 'codex',
  version: 2,
  label: 'Codex CLI log',
  records: [
    'times',
    'exit_codes',
    'denials',
    'system_prompt',
    'reasoning',
    'sub_agents',
    'rewinds',
    'compactions',
  ],
  recognises: (source) =>
    sampleOf(source, HINT).some(
      (line) => LINE_TYPES.includes(line.get('type').text) && line.get('payload').isObject,
    ),
  *read(source, context) {
    const log = new RunLog(source, context);
    const owner = log.defaultOwner;
    const session: Session = { owner, parent: '', model: '', exitCodes: new Map() };
    for (const item of jsonObjectsOf(source)) {
      if (item instanceof JsonNode) addLine(log, item, session);
      else log.problem(item);
      yield* log.take();
    }
  },
};
