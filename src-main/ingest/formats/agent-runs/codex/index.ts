import type { JsonNode } from '../../../text/json-node.ts';
import { jsonObjectsOf, sampleOf } from '../../../text/json-values.ts';
import type { RunFormat } from '../run-format.ts';
import { RunLog } from '../run-log.ts';
import { Inheritance, parentOf } from './inheritance.ts';
import { Thread } from './thread.ts';

const LINE_TYPES = ['session_meta', 'response_item', 'event_msg', 'turn_context'];
const HINT = new RegExp(`"(${LINE_TYPES.join('|')})"`, 'i');

function headerIn(line: JsonNode): JsonNode | undefined {
  const payload = line.get('payload');
  return line.get('type').lower === 'session_meta' && payload.get('id').text ? payload : undefined;
}

function startThread(log: RunLog, header: JsonNode): Thread {
  const owner = header.get('id').text;
  const spawn = header.get('source').get('subagent').get('thread_spawn');
  const names = [header, spawn].map((part) => part.get('agent_path', 'agent_nickname').text);
  log.describe(owner, { name: names.find(Boolean), parent: parentOf(header) });
  // A thread that an agent only opened in the app has no parent, and a person may type in it.
  const isSubAgent =
    header.get('source').has('subagent') ||
    (header.get('thread_source').text === 'subagent' && parentOf(header) !== '');
  return new Thread(log, owner, isSubAgent);
}

/** Defined in openai/codex: `codex-rs/protocol/src/protocol.rs` and `codex-rs/rollout/src/recorder.rs`. */
export const codexFormat: RunFormat = {
  id: 'codex',
  version: 3,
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
      (line) => LINE_TYPES.includes(line.get('type').lower) && line.get('payload').isObject,
    ),
  *read(source, context) {
    const log = new RunLog(source, context);
    let thread = new Thread(log, log.defaultOwner);
    let inheritance: Inheritance | undefined;
    yield* log.readEach(jsonObjectsOf(source), (line) => {
      const header = headerIn(line);
      const startsThread = header && !inheritance?.claims(header);
      if (startsThread)
        [thread, inheritance] = [startThread(log, header), new Inheritance(header, context)];
      thread.add(line, !startsThread && inheritance?.isCopy(line) === true);
    });
  },
};
