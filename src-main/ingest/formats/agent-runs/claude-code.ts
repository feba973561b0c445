import type { Source } from '../../format.ts';
import { JsonNode } from '../../text/json-node.ts';
import { jsonObjectsOf, sampleOf } from '../../text/json-values.ts';
import { addTurn, type Dialect } from './chat-message.ts';
import type { RunFormat } from './run-format.ts';
import { RunLog, withoutEmpty, type Place } from './run-log.ts';

const HINT = /"(parentUuid|leafUuid|sessionId|messageId)"|"type"\s*:\s*"(user|assistant)"/;

/** Denials are failed results in set phrases. A shell's own "Permission denied" is an error. */
const DENIAL =
  /^(<tool_use_error>|Error: )?\s*(The user doesn.t want to (proceed|take this action)|User rejected|Claude requested permissions? to|Permission (to use|for this) [^]{0,2000}?(denied|rejected)|\[Request interrupted by user for tool use)/i;

const FILE_EFFECTS = new Map([
  ['Read', ['reads']],
  ['Write', ['writes']],
  ['Edit', ['reads', 'writes']],
  ['MultiEdit', ['reads', 'writes']],
  ['NotebookEdit', ['reads', 'writes']],
]);

function dialectOf(line: JsonNode): Dialect {
  return {
    statusOf(result, output) {
      if (result.get('is_error').value !== true) return 'ok';
      const isMarked = [line, result].some((node) => node.get('toolDenialKind').exists);
      return isMarked || DENIAL.test(output) ? 'denied' : 'error';
    },
    effectsOf(tool, input) {
      const path = input.get('file_path', 'notebook_path').text;
      return Object.fromEntries((FILE_EFFECTS.get(tool) ?? []).map((effect) => [effect, path]));
    },
  };
}

const sessionOf = (line: JsonNode): string => line.get('sessionId', 'session_id').text;

function isTurn(line: JsonNode): boolean {
  return (
    ['user', 'assistant'].includes(line.get('type').text) && line.get('message').has('content')
  );
}

function isClaudeCodeLine(line: JsonNode): boolean {
  const type = line.get('type').text;
  if (type === 'summary') return line.has('leafUuid');
  if (type === 'file-history-snapshot') return line.has('messageId');
  return isTurn(line) || (line.has('sessionId') && line.has('parentUuid'));
}

/** A file may open with lines that name no session. */
function firstSessionIn(source: Source): string | undefined {
  return jsonObjectsOf(source)
    .map((item) => (item instanceof JsonNode ? sessionOf(item) : ''))
    .find(Boolean);
}

/** Gives each line to its session, or to the sub-agent whose sidechain it is on. */
function ownerFinder(firstSession: string): (line: JsonNode) => string {
  const sidechainByUuid = new Map<string, string>();
  let session = firstSession;
  let lastSidechain = 'sidechain';
  return (line) => {
    session = sessionOf(line) || session;
    // A progress line relays a sub-agent's work to the screen, not to the main agent.
    const agent =
      line.get('agentId', 'parent_tool_use_id').text || line.get('data').get('agentId').text;
    if (agent === '' && line.get('isSidechain').value !== true) return session;
    const uuid = line.get('uuid').text;
    const parent = line.get('parentUuid', 'logicalParentUuid').text;
    lastSidechain = agent
      ? `agent-${agent}`
      : (sidechainByUuid.get(parent) ?? (uuid ? `sidechain-${uuid}` : lastSidechain));
    if (uuid) sidechainByUuid.set(uuid, lastSidechain);
    return `${session}/${lastSidechain}`;
  };
}

function addLine(log: RunLog, line: JsonNode, owner: string): void {
  const type = line.get('type').text;
  const id = line.get('uuid').text;
  const at: Place = { node: line, owner, id, time: log.time(line.get('timestamp')) };
  if (!isTurn(line)) return log.entry({ ...at, fields: line.fields() }, type);

  const message = line.get('message');
  const model = message.get('model').text;
  const isRelayed = ['isMeta', 'isSidechain', 'isCompactSummary'].some(
    (flag) => line.get(flag).value === true,
  );
  const isFailure = line.get('isApiErrorMessage').value === true;
  const failure = withoutEmpty({ status: isFailure ? 'error' : undefined });
  const fields = {
    ...line.fields('message'),
    ...withoutEmpty({ model, message_id: message.get('id').text }),
    ...failure,
  };
  const provenance = type === 'user' && isRelayed ? 'carried' : undefined;
  const place = { ...at, actor: model || type, fields, trace: failure };
  addTurn(log, () => place, { message, role: type, provenance }, dialectOf(line));
}

export const claudeCodeFormat: RunFormat = {
  id: 'claude-code',
  version: 2,
  label: 'Claude Code log',
  records: ['times', 'denials', 'reasoning', 'sub_agents', 'rewinds', 'compactions'],
  recognises: (source) => sampleOf(source, HINT).some(isClaudeCodeLine),
  *read(source, context) {
    const log = new RunLog(source, context);
    const ownerOf = ownerFinder(firstSessionIn(source) ?? log.defaultOwner);
    for (const item of jsonObjectsOf(source)) {
      if (item instanceof JsonNode) addLine(log, item, ownerOf(item));
      else log.problem(item);
      yield* log.take();
    }
  },
};
