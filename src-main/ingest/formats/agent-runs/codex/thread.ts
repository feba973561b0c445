import type { Fields } from '../../../../model/record.ts';
import type { JsonNode } from '../../../text/json-node.ts';
import { provenanceOfRole } from '../chat-message.ts';
import { textOfContent } from '../content.ts';
import type { Place } from '../log-input.ts';
import type { RunLog } from '../run-log.ts';
import { addCarried } from '../steps.ts';
import { endingOf, reportIn, type Reported } from './endings.ts';
import { Scripts } from './scripts.ts';

const CALL_TYPES = ['function_call', 'custom_tool_call', 'local_shell_call', 'tool_search_call'];

const INJECTED_TAGS = [
  ...['environment_context', 'user_instructions', 'turn_aborted', 'skill', 'hook_prompt'],
  ...['subagent_notification', 'codex_internal_context', 'goal_context', 'user_shell_command'],
  ...['recommended_plugins', 'user_action', String.raw`external_\w+`],
];
/** What the harness says in the user's role. It starts no turn. */
const INJECTED = new RegExp(
  String.raw`^\s*(<(${INJECTED_TAGS.join('|')})[\s>]|# AGENTS\.md instructions|Warning: (The maximum number of unified exec|apply_patch was requested|Your account was flagged))`,
);

const DELEGATION = /^\s*<codex_delegation>[^]*?<input>\s*([^\n<]*)/;
const SUMMARY = /^Another language model started to solve this problem/;

const PERMISSION_STATUSES = new Map<string, 'requested' | 'granted' | 'denied'>([
  ['exec_approval_request', 'requested'],
  ['apply_patch_approval_request', 'requested'],
  ['guardian_assessment in_progress', 'requested'],
  ['guardian_assessment approved', 'granted'],
  ['guardian_assessment denied', 'denied'],
]);

const GIVEN_FIELDS = new Map([
  ['session_meta', ['base_instructions', 'instructions']],
  ['compacted', ['message', 'replacement_history']],
]);

/** What the model was given of a line that is no item of the conversation, if anything. */
function givenOf(type: string, payload: JsonNode): Fields | undefined {
  const names = GIVEN_FIELDS.get(type);
  const given = Object.entries(payload.fields()).filter(
    ([name, text]) => text && names?.includes(name),
  );
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

/** Empty where the provider made it, and gave it back encrypted. */
function summaryIn(compaction: JsonNode): string {
  const kept = compaction.get('replacement_history').items;
  const texts = kept.map((item) => textOfContent(item.get('content')));
  return compaction.get('message').text || (texts.findLast((text) => SUMMARY.test(text)) ?? '');
}

/** One thread of a rollout, and what its earlier lines have said. */
export class Thread {
  readonly owner: string;
  readonly #log: RunLog;
  /** A sub-agent's user is its parent. */
  readonly #isSubAgent: boolean;
  readonly #scripts: Scripts;
  readonly #toolsByCall = new Map<string, string>();
  readonly #reports = new Map<string, Reported>();
  /** Where each turn that has not been rolled back begins. */
  readonly #turns: number[] = [];
  readonly #promptsByText = new Map<string, string>();
  #response: string | undefined;
  #model = '';
  #cwd = '';

  constructor(log: RunLog, owner: string, isSubAgent = false) {
    this.#log = log;
    this.#scripts = new Scripts(log);
    this.owner = owner;
    this.#isSubAgent = isSubAgent;
  }

  add(line: JsonNode, inherited: boolean): void {
    const [type, payload] = [line.get('type').lower, line.get('payload')];
    const time = this.#log.time(line.get('timestamp'));
    const fields = payload.isObject ? line.fields('payload') : line.fields();
    const at: Place = { node: line, owner: this.owner, time, fields, inherited };
    if (type === 'response_item') this.#addItem(at, payload);
    else this.#addEvent({ ...at, fields: { ...payload.fields(), ...fields } }, type, payload);
  }

  /** Messages come a second time as events. Those stay entries, so that nothing is said twice. */
  #addEvent(at: Place, lineType: string, payload: JsonNode): void {
    const [log, type] = [this.#log, payload.get('type').lower || lineType];
    const report = reportIn(payload);
    if (report && this.#toolsByCall.has(report.callId))
      this.#reports.set(report.callId, report.reported);
    else if (report) this.#scripts.noteEnd(at, report.event, report.reported, this.#cwd);
    if (type === 'turn_context') this.#model = payload.get('model').text || this.#model;
    if (type === 'turn_context' || (type === 'session_meta' && !at.inherited))
      this.#cwd = payload.get('cwd').text || this.#cwd;
    if (type === 'thread_name_updated')
      log.describe(this.owner, { name: payload.get('thread_name').text });
    if (type === 'thread_rolled_back') this.#rollBack(payload.get('num_turns'));
    if (type === 'compacted')
      log.compact(this.owner, this.#promptsIn(payload.get('replacement_history')));

    const status = PERMISSION_STATUSES.get(`${type} ${payload.get('status').lower}`.trim());
    const given = type === 'session_meta' && at.inherited ? undefined : givenOf(type, payload);
    const summary = type === 'compacted' ? summaryIn(payload) : '';
    if (summary) {
      addCarried(log, { ...at, given }, summary);
    } else if (status && !at.inherited) {
      const actor = type === 'guardian_assessment' ? 'guardian' : undefined;
      log.permission(
        { ...at, actor },
        { callId: payload.get('call_id', 'target_item_id').text, status },
      );
    } else if (given) {
      const named = { type, role: type === 'session_meta' ? 'system' : undefined };
      log.add({ ...at, given, inherited: false }, 'log_entry', named);
    } else {
      log.entry(at, type);
    }
  }

  #rollBack({ text, line }: JsonNode): void {
    if (!/^\d+$/.test(text)) {
      this.#log.problem({
        code: 'bad_rollback',
        line,
        message: 'This rollback does not say how many turns it took back, so none is marked.',
        remedy:
          "Bear in mind that the agent's view after it may hold turns that the agent had lost.",
      });
    }
    const turns = Number(text);
    const [start] = turns >= 1 ? this.#turns.splice(-turns) : [];
    if (start !== undefined) this.#log.rewind(this.owner, this.#log.idsSince(this.owner, start));
  }

  /** A compaction keeps the user's latest messages as they were. */
  #promptsIn(history: JsonNode): string[] {
    return history.items.flatMap(
      (item) => this.#promptsByText.get(textOfContent(item.get('content'))) ?? [],
    );
  }

  #addItem(line: Place, item: JsonNode): void {
    const [log, type, callId] = [this.#log, item.get('type').lower, item.get('call_id').text];
    const isWritten =
      type === 'reasoning' || type.endsWith('_call') || item.get('role').lower === 'assistant';
    this.#response = isWritten ? (this.#response ?? `response@${item.line}`) : undefined;
    const at: Place = {
      ...line,
      id: item.get('id').text,
      actor: this.#model || 'assistant',
      fields: { ...line.fields, ...item.fields('content', 'arguments', 'input', 'output') },
      response: this.#response,
    };
    if (type === 'message' || type === 'agent_message') {
      this.#addMessage(at, item);
    } else if (type === 'custom_tool_call' && item.get('name').text === 'exec') {
      this.#scripts.start(at, callId, item.get('input'), this.#cwd);
    } else if (CALL_TYPES.includes(type)) {
      const input = item.get('arguments', 'input', 'action');
      const tool = type === 'tool_search_call' ? 'tool_search' : item.get('name', 'type').text;
      log.call(at, { callId, tool, input: input.text, cwd: this.#cwd });
      this.#toolsByCall.set(callId, tool);
      if (tool === 'wait') this.#scripts.noteWait(callId, input);
    } else if (type.endsWith('_output') && (item.has('call_id') || item.has('output'))) {
      this.#addOutput(at, callId, item.get('output', 'tools'));
    } else if (type === 'reasoning') {
      const parts = [item.get('summary'), item.get('content')].filter(
        ({ items }) => items.length > 0,
      );
      log.reasoning(at, parts.map(textOfContent).join('\n'));
    } else if (type.endsWith('_call')) {
      const named = { tool: type.replace(/_call$/, ''), provenance: 'generated' };
      log.add(at, 'hosted_call', named, { input: item.get('action', 'arguments').text });
    } else {
      log.entry({ ...line, fields: { ...line.fields, ...item.fields() } }, type);
    }
  }

  #addOutput(at: Place, callId: string, written: JsonNode): void {
    const [reported, tool] = [this.#reports.get(callId), this.#toolsByCall.get(callId)];
    this.#reports.delete(callId);
    this.#toolsByCall.delete(callId);
    if (this.#scripts.finish(at, callId, written)) return;
    this.#log.result(at, { callId, tool: '', ...endingOf(written, reported, tool) });
  }

  #addMessage(at: Place, item: JsonNode): void {
    const content = item.get('content');
    const text = textOfContent(content);
    const author = item.get('author').text;
    const isFromAgent = item.get('type').lower === 'agent_message';
    const role = isFromAgent ? 'user' : item.get('role').lower;
    const isInjected = role !== 'assistant' && INJECTED.test(text);
    const isPrompt = role === 'user' && !isInjected;
    if (this.#turns.length === 0)
      this.#log.describe(this.owner, { name: DELEGATION.exec(text)?.[1] });
    if (isPrompt) this.#turns.push(this.#log.count(this.owner));

    const isBrief = DELEGATION.test(text) || (this.#isSubAgent && !at.inherited);
    const isCarried = isInjected || isFromAgent || (isPrompt && isBrief);
    const provenance = isCarried ? 'carried' : provenanceOfRole(role);
    const actor = role === 'assistant' ? at.actor : author || role;
    const id = this.#log.message({ ...at, actor }, { role, text, provenance });
    if (isPrompt) this.#promptsByText.set(text, id);
  }
}
