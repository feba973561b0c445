import type { Fields } from '../../../../model/record.ts';
import { formatTime, UNDATED } from '../../../../model/time.ts';
import type { Format, ReadItem } from '../../../format.ts';
import { notAnObject } from '../../../text/json-faults.ts';
import { JsonNode } from '../../../text/json-node.ts';
import { jsonObjectsOf, opensWithHint, sampleOf } from '../../../text/json-values.ts';
import { addTurn, fieldsOfMessage, type Dialect } from '../chat-message.ts';
import { textOfContent } from '../content.ts';
import { ordinal, RunLog, type Place } from '../run-log.ts';
import {
  attachmentResolver,
  endOf,
  eventsOf,
  originsOf,
  replyOf,
  timesOf,
  type SampleEvent,
} from './events.ts';

const HEADER =
  /^\s*\{(?=\s*"(version|status|eval)"\s*:)(?=[^]*?"eval"\s*:\s*\{)(?=[^]*?"run_id"\s*:)/;
/** Another tool may have saved the keys in another order. */
const HEADER_LAST = /^\s*\{[^]*?"samples"\s*:\s*\[/;
/** These repeat the conversation, or hold a sub-agent's. They stay in the bytes. */
const REPEATED_IN_EVENTS = ['input', 'call', 'tools', 'events'];
const HARNESS_EVENTS = ['sample_init', 'score'];
const HARNESS_CAVEAT = 'The harness held this, with the target. The model was not shown it.';

const dialect: Dialect = {
  statusOf(result) {
    const error = result.get('error', 'tool_error');
    if (!error.exists) return 'ok';
    // `permission` is the sandbox's file system saying no, which is an ordinary failure.
    return error.get('type').text === 'approval' ? 'denied' : 'error';
  },
};

function addMessage(log: RunLog, at: Omit<Place, 'node'>, message: JsonNode): void {
  if (!message.isObject) return log.problem(notAnObject(message));
  const role = message.get('role').text;
  const place = {
    ...at,
    id: message.get('id').text || at.id,
    actor: message.get('model').text || role,
    fields: fieldsOfMessage(message),
  };
  addTurn(log, (node) => ({ ...place, node }), { message, role }, dialect);
}

/** A sub-agent's turns are in the events alone. */
function addUnlisted(log: RunLog, at: Place, event: SampleEvent): void {
  const { node, type } = event;
  const reply = type === 'model' ? replyOf(event) : undefined;
  if (reply) addMessage(log, { ...at, id: `${at.id}:reply` }, reply);
  if (type !== 'tool') return;
  const output = textOfContent(node.get('result')) || node.get('error').get('message').text;
  const [callId, tool] = [node.get('id').text, node.get('function').text];
  log.result(at, { callId, tool, output, status: dialect.statusOf(node, output) });
}

function addSample(log: RunLog, sample: JsonNode, run: string): void {
  const owner = log.unique(`${run}/${sample.get('id').text}/${sample.get('epoch').text || 1}`);
  const messages = sample.get('messages').items;
  const events = eventsOf(sample, log);
  const origins = originsOf(messages, events, attachmentResolver(sample));
  const end = endOf(events);
  const hasClock = end.clock === 'instant';
  const times = hasClock ? timesOf(origins, end) : [];
  messages.forEach((message, position) => {
    const time = times[position] ?? ordinal(position);
    addMessage(log, { owner, time, timeAssumed: hasClock, id: `${owner}:${position}` }, message);
  });

  const listed = new Set(origins);
  events.forEach((event, position) => {
    const { node, type, began, ended, subAgent } = event;
    const at: Place = {
      node,
      owner: subAgent ? `${owner}/${subAgent}` : owner,
      time: ended,
      id: `${owner}:event-${position}`,
    };
    if (subAgent && !listed.has(event)) addUnlisted(log, at, event);
    const fields =
      type === 'model' || type === 'tool' ? node.fields(...REPEATED_IN_EVENTS) : node.fields();
    const trace = { occurred_at: formatTime(began) ?? undefined };
    const caveats = HARNESS_EVENTS.includes(type) ? [HARNESS_CAVEAT] : [];
    log.entry({ ...at, fields, trace, caveats }, type);
  });

  const time = hasClock ? end : ordinal(messages.length);
  const fields = sample.fields('messages', 'events', 'attachments', 'message_pool', 'call_pool');
  const id = `${owner}:outcome`;
  log.add({ node: sample, owner, time, timeAssumed: hasClock, id, fields }, 'outcome');
}

function* readSample(log: RunLog, sample: JsonNode, run: string): Generator<ReadItem> {
  if (!sample.isObject) return yield notAnObject(sample);
  addSample(log, sample, run);
  const resolve = attachmentResolver(sample);
  const resolved = (fields: Fields): Fields =>
    Object.fromEntries(Object.entries(fields).map(([name, text]) => [name, resolve(text)]));
  for (const item of log.take())
    yield item.type === 'record' ? { ...item, fields: resolved(item.fields) } : item;
}

/** The header covers every sample and holds the results, so it has no owner and no time. */
function headerRecord(header: JsonNode, id: string): ReadItem {
  return {
    type: 'record',
    span: header.span,
    line: header.line,
    time: UNDATED,
    trace: { id, kind: 'evaluation' },
    fields: header.fields('samples', 'reductions'),
  };
}

export const inspectFormat: Format = {
  id: 'inspect',
  label: 'Inspect log',
  recognises: (source) =>
    opensWithHint(source, HEADER) ||
    sampleOf(source, HEADER_LAST).some((log) => log.get('eval').has('run_id')),
  *read(source, context) {
    const log = new RunLog(source, context);
    let run = log.defaultOwner;
    for (const item of jsonObjectsOf(source)) {
      if (!(item instanceof JsonNode)) {
        yield item;
      } else if (item.has('eval')) {
        // The tasks of one invocation share a run id, and their samples are numbered alike.
        const ids = ['run_id', 'task_id'].map((key) => item.get('eval').get(key).text);
        run = ids.filter(Boolean).join('-') || run;
        yield headerRecord(item, run);
        for (const sample of item.get('samples').items) yield* readSample(log, sample, run);
      } else {
        yield* readSample(log, item, run);
      }
    }
  },
};
