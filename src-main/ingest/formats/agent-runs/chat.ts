import type { Format } from '../../format.ts';
import { notAnObject } from '../../text/json-faults.ts';
import { JsonNode } from '../../text/json-node.ts';
import { jsonValuesOf, sampleOf } from '../../text/json-values.ts';
import { addTurn, fieldsOfMessage, TOOL_ROLES, type Dialect } from './chat-message.ts';
import { ordinal, RunLog } from './run-log.ts';

const LIST_KEYS = ['traj', 'messages', 'trajectory', 'history', 'conversation'];
const HINT = new RegExp(`"(role|${LIST_KEYS.join('|')})"\\s*:`);
const ROLES = ['system', 'developer', 'user', 'assistant', ...TOOL_ROLES];
const TIME_KEYS = ['timestamp', 'created_at'];
/** A table may have `role` and `content` columns too. With these it is no chat. */
const TRACE_KEYS = ['available_at', 'occurred_at', 'owner', 'kind', 'sequence'];

const dialect: Dialect = {
  statusOf: (result, output) =>
    result.get('is_error').value === true ||
    result.get('status').text === 'error' ||
    /^\s*error\b/i.test(output)
      ? 'error'
      : 'ok',
};

interface Run {
  readonly owner: string;
  /** In a benchmark's trajectory the user is a model too. */
  readonly isSimulated: boolean;
  /** Settled by its first message, so that a run has one kind of time. */
  hasClock?: boolean;
  length: number;
}

function isMessage(node: JsonNode): boolean {
  const hasBody = ['content', 'tool_calls', 'function_call'].some((key) => node.has(key));
  return hasBody && ROLES.includes(node.get('role').text);
}

function usesTools(message: JsonNode): boolean {
  return (
    message.get('tool_calls', 'tool_call_id', 'function_call').exists ||
    message.get('content').isList
  );
}

function messagesIn(node: JsonNode): JsonNode[] {
  return (node.isList ? node : node.get(...LIST_KEYS)).items;
}

function isChat(sample: readonly JsonNode[]): boolean {
  if (sample.some((node) => TRACE_KEYS.some((key) => node.has(key)))) return false;
  if (sample.some((node) => messagesIn(node).some(isMessage))) return true;
  const messages = sample.filter(isMessage);
  const hasOnlyChatKeys = (message: JsonNode): boolean =>
    message.keys.every((key) => ['role', 'content', 'name'].includes(key));
  return messages.some(usesTools) || (messages.length > 0 && messages.every(hasOnlyChatKeys));
}

/** Task and trial numbers recur from one file to the next, so the file is part of such a name. */
function nameOfRun(node: JsonNode, file: string, position: number): string {
  const stated = node.get('run_id', 'session_id', 'conversation_id', 'thread_id').text;
  const task = node.get('task_id').text;
  const trial = node.get('trial').text;
  const own = [task && `task-${task}`, trial && `trial-${trial}`].filter(Boolean).join('/');
  if (stated) return own ? `${stated}/${own}` : stated;
  const name = own || node.get('id').text || (position > 0 ? `run-${position + 1}` : '');
  return name ? `${file}/${name}` : file;
}

function addMessage(log: RunLog, run: Run, message: JsonNode): void {
  const position = run.length++;
  if (!message.isObject) return log.problem(notAnObject(message));
  const written = message.get(...TIME_KEYS);
  run.hasClock ??= /^\d{4}-/.test(written.text);
  const time = run.hasClock ? log.time(written) : ordinal(position);
  const role = message.get('role').text;
  const at = { owner: run.owner, time, id: `${run.owner}:${position}` };
  if (role === '')
    return log.entry({ ...at, node: message, fields: message.fields() }, message.get('type').text);
  const actor = message.get('name').text || role;
  const fields = fieldsOfMessage(message);
  const provenance = run.isSimulated && role === 'user' ? 'generated' : undefined;
  addTurn(log, (node) => ({ ...at, node, actor, fields }), { message, role, provenance }, dialect);
}

function addRun(log: RunLog, node: JsonNode, owner: string): void {
  const run: Run = { owner, isSimulated: node.has('traj'), length: 0 };
  const messages = messagesIn(node);
  for (const message of messages) addMessage(log, run, message);
  const fields = node.fields(...LIST_KEYS);
  if (Object.keys(fields).length === 0) return;
  // The reward and the expected actions are hindsight, so they come after the last message.
  const last = messages.at(-1)?.get(...TIME_KEYS);
  const time = run.hasClock && last ? log.time(last) : ordinal(run.length);
  log.add({ node, owner, time, id: `${owner}:outcome`, fields }, 'outcome');
}

export const chatFormat: Format = {
  id: 'chat',
  label: 'Chat messages',
  recognises: (source) => isChat(sampleOf(source, HINT)),
  *read(source, context) {
    const log = new RunLog(source, context);
    let loose: Run | undefined;
    let runs = 0;
    for (const item of jsonValuesOf(source)) {
      if (!(item instanceof JsonNode)) {
        log.problem(item);
      } else if (item.isList || item.get(...LIST_KEYS).isList) {
        addRun(log, item, log.unique(nameOfRun(item, log.defaultOwner, runs++)));
      } else {
        loose ??= { owner: log.unique(log.defaultOwner), isSimulated: false, length: 0 };
        addMessage(log, loose, item);
      }
      yield* log.take();
    }
  },
};
