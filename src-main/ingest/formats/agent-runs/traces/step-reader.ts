import { formatTime, UNDATED, type ClockTime, type Time } from '../../../../model/time.ts';
import type { JsonNode } from '../../../text/json-node.ts';
import { withoutEmpty, type Place, type Provenance } from '../log-input.ts';
import type { RunLog } from '../run-log.ts';
import { Conversation, type Call, type Request } from './conversation.ts';
import { Prompts, type Sent } from './prompts.ts';
import { contentsOf, returnedAs, returnedBy } from './returned.ts';
import type { Placing, Scope } from './scopes.ts';
import type { Ending, Outline, Step } from './step.ts';
import { unwrapped, type ToolPart, type Utterance, type Remark } from './utterances.ts';

interface Speaker {
  readonly conversation: Conversation;
  readonly prompts: Prompts;
}

/** A step between its start and its end. */
interface Open extends Speaker {
  readonly outline: Outline;
  readonly placing: Placing;
  readonly step: Step;
  readonly start: Place;
}

interface Replying {
  /** What the model had. An agent's own output has no prompt. */
  readonly sent?: Sent;
  readonly firstCall: number;
  /** Leaves out what an agent's output only repeats. */
  readonly isNew?: (said: Utterance) => boolean;
}

const MODEL_ROLE = /^(assistant|model)$/;
const BRIEF_KEYS = /^(input|prompt|question|query|task)$/;

/** An agent's input may be its whole state. Only words that stand alone were surely its brief. */
function briefIn(input: JsonNode): string | undefined {
  const value = unwrapped(input);
  const [key = '', ...others] = value.keys;
  const words = others.length === 0 && BRIEF_KEYS.test(key) ? value.get(key) : value;
  return typeof words.value === 'string' ? words.value : undefined;
}

/** LangChain logs a tool's arguments as Python prints them, under the one key `input`. */
function areArguments(input: JsonNode): boolean {
  return input.isObject && !(input.keys.length === 1 && input.get('input').text.startsWith('{'));
}

/** Turns the starts and ends of one trace's steps, given in order of time, into records. */
export class StepReader {
  /** Whether the trace has held a message or a call. */
  isRun = false;
  readonly #log: RunLog;
  readonly #speakers = new Map<string, Speaker>();
  readonly #models = new Map<string, string>();
  readonly #parents = new Set<string | undefined>();

  constructor(log: RunLog) {
    this.#log = log;
  }

  /** Adds what the step held when it began. The function that it returns adds the rest. */
  begin(outline: Outline, placing: Placing, step: Step): () => void {
    const { opening, ending } = step;
    const { role, scope } = placing;
    const start: Place = {
      node: opening.node,
      owner: scope.owner,
      id: outline.id,
      time: this.#time(outline.start, opening.writtenTime),
      actor: opening.actor || scope.agent?.name || opening.service,
      fields: opening.fields,
    };
    const open = { outline, placing, step, start, ...this.#speakerOf(scope) };
    this.#noteModel(scope.owner, opening.model);
    const finish = role === 'tool' ? this.#beginTool(open) : this.#beginOther(open);
    return () => {
      if (ending) finish(ending, { ...start, time: this.#time(outline.end, ending.writtenTime) });
    };
  }

  #time(time: ClockTime | undefined, written: JsonNode): Time {
    // Zero is how an exporter leaves a time unset.
    return time ?? (['', '0'].includes(written.text) ? UNDATED : this.#log.badTime(written));
  }

  #speakerOf({ owner, parent, agent }: Scope): Speaker {
    const known = this.#speakers.get(owner);
    if (known) return known;
    const speaker = { conversation: new Conversation(), prompts: new Prompts(this.#log, owner) };
    this.#speakers.set(owner, speaker);
    if (agent) this.#parents.add(parent);
    if (parent !== undefined) this.#log.describe(owner, { parent, name: agent?.name });
    return speaker;
  }

  #noteModel(owner: string, model: string): void {
    if (model === '' || this.#models.get(owner) === model) return;
    this.#models.set(owner, model);
    this.#log.describe(owner, { model });
  }

  #addStart({ outline, step, start, prompts }: Open): void {
    const { input } = step.opening;
    const at = { ...start, node: input ?? start.node, id: `${outline.id}:start` };
    const brief = input && briefIn(input);
    const body = withoutEmpty({ input: input?.text });
    const id = this.#log.add({ ...at, harnessOnly: brief === undefined }, 'span_start', {}, body);
    if (brief !== undefined) prompts.add([id], brief);
  }

  /** Everything that the step holds, which is readable only at its end. */
  #whole({ start }: Open, ending: Ending, end: Place, omitted: readonly JsonNode[] = []): Place {
    const fields = { ...ending.fields(omitted), ...start.fields };
    const trace = { occurred_at: formatTime(start.time) ?? undefined };
    return { ...end, node: ending.node, fields, trace };
  }

  #addEnd(open: Open, ending: Ending, end: Place, call?: string): void {
    const whole = this.#whole(open, ending, end);
    const trace = { ...whole.trace, depends_on: call };
    const at = { ...whole, owner: open.placing.outer.owner, trace, harnessOnly: true };
    const status = ending.failure === undefined ? 'ok' : 'error';
    this.#log.add(at, 'span', { status, provenance: 'observed' });
  }

  #beginOther(open: Open): (ending: Ending, end: Place) => void {
    const { role } = open.placing;
    const isOuter = role === 'agent' || open.outline.parentId === '';
    if (isOuter) this.#addStart(open);
    const prompt = isOuter || role === 'model' ? open.step.utterances('input') : [];
    this.#addPrompt(open, prompt);
    const sent = role === 'model' ? open.prompts.heldBy(prompt) : undefined;
    if (sent) open.prompts.send(sent);
    const firstCall = open.conversation.callCount;
    return (ending, end) => {
      if (sent) this.#addReply(open, end, { sent, firstCall });
      else if (isOuter) this.#addOutput(open, end);
      if (role === 'agent') this.#handBack(open, end);
      this.#addEnd(open, ending, end);
    };
  }

  #beginTool(open: Open): (ending: Ending, end: Place) => void {
    const { outline, step, start, conversation, prompts } = open;
    const { name: tool, id: stepId } = outline;
    const written = step.opening.input && unwrapped(step.opening.input);
    const request = conversation.takeRequest(tool, step.opening.callId, written?.text ?? '');
    const input = written && areArguments(written) ? written.text : request?.text || written?.text;
    const key = step.opening.callId || `${stepId}:call`;
    const call: Call = { tool, key, callId: step.opening.callId || (request?.callId ?? '') };
    const node = step.opening.input ?? start.node;
    const at = { ...start, node, response: request?.response, trace: { request: request?.id } };
    if (request?.sent) prompts.returnTo(request.sent);
    const id = this.#log.call(at, { tool, callId: key, input: input ?? '' });
    if (request) request.turn.ids.push(id);
    else prompts.knowAsCall(call, prompts.add([id]));
    conversation.noteCall(call);
    this.isRun = true;
    return (ending, end) => {
      const { output, failure } = ending;
      call.hasEnded = true;
      if (!output && failure === undefined) return this.#addEnd(open, ending, end, id);
      const text = output?.exists ? output : ending.node.standingFor(failure ?? '');
      const returned = returnedBy(text, failure !== undefined);
      const isWhole = returned.output === output?.text;
      const whole = this.#whole(open, ending, end, isWhole ? [node, output] : [node]);
      const result = this.#log.result(whole, { tool, callId: key, call: id, ...returned });
      const turn = prompts.add([result], returned.output);
      conversation.noteResult(call, turn, returned.output, ...contentsOf(text));
    };
  }

  #addPrompt(open: Open, prompt: readonly Utterance[]): void {
    const { outline, placing, start, conversation, prompts } = open;
    const isNew = conversation.newInPrompt();
    for (const [position, said] of prompt.entries()) {
      if (said.kind === 'request' || !isNew(said)) continue;
      const id = `${outline.id}:input-${position}`;
      const at = { ...start, node: said.node, id, time: said.time ?? start.time };
      if ('tool' in said) this.#addShownResult(at, said, open);
      else {
        // A sub-agent's prompt is its parent's words, and a first prompt's replies are history.
        const isHistory = MODEL_ROLE.test(said.role) && !conversation.hasReplied;
        const isBriefing = said.role === 'user' && placing.scope.isDelegated;
        const provenance = isHistory || isBriefing ? 'carried' : undefined;
        prompts.add([this.#addWords(at, said, provenance)], said.text);
      }
    }
  }

  /** What a prompt holds of a result is what the model had, whatever the tool's step recorded. */
  #addShownResult(at: Place, said: ToolPart, { conversation, prompts }: Speaker): void {
    const [{ text }, match] = [said, conversation.match(said)];
    if (match && 'ids' in match) return prompts.knowAs(text, match);
    this.isRun = true;
    if (!match) {
      prompts.add([this.#log.message(at, { role: 'tool', text, provenance: 'carried' })], text);
      return;
    }
    const returned = returnedAs(said.node.standingFor(text), said.hasFailed ?? false);
    const id = this.#log.result(at, { tool: match.tool, callId: match.key, ...returned });
    conversation.noteResult(match, prompts.add([id], text), text);
  }

  #addReply(open: Open, end: Place, { sent, firstCall, isNew }: Replying): void {
    const { outline, step, conversation, prompts } = open;
    const utterances = step.utterances('output');
    const requests: Request[] = [];
    const response = sent && outline.id;
    if (sent) prompts.returnTo(sent);
    const turn = prompts.add([], utterances.findLast(({ kind }) => kind === 'message')?.text);
    sent?.add(turn);
    // Some models say `stop` although they ask for a tool, and so have not ended their turn.
    const goesOn = sent && utterances.some(({ kind }) => kind === 'request');
    for (const [position, said] of utterances.entries()) {
      if (!isNew) conversation.noteReply(said);
      else if (!isNew(said)) continue;
      const at = { ...end, node: said.node, id: `${outline.id}:output-${position}`, response };
      if (!('tool' in said)) {
        turn.ids.push(this.#addWords(at, goesOn ? { ...said, stopReason: 'tool_calls' } : said));
        prompts.knowAs(said.text, turn);
      } else if (said.kind === 'result') this.#addShownResult(at, said, open);
      else {
        const id = this.#addRequest(at, said);
        turn.ids.push(id);
        prompts.knowAsCall(said, turn);
        requests.push({ ...said, response, id, turn, sent });
      }
    }
    conversation.noteRequests(requests, firstCall);
    conversation.hasReplied ||= !isNew;
  }

  #addRequest(at: Place, { tool, callId, text }: ToolPart): string {
    this.isRun = true;
    const body = { ...withoutEmpty({ call_id: callId }), input: text };
    return this.#log.add(at, 'tool_request', { tool, provenance: 'generated' }, body);
  }

  /** An agent's output may repeat its sub-agents' work, so it is read only where nothing else tells. */
  #addOutput(open: Open, end: Place): void {
    const { placing, conversation } = open;
    if (conversation.hasReplied || this.#parents.has(placing.scope.owner)) return;
    const isNew = conversation.newInPrompt();
    const repeatsCall = ({ kind }: Utterance): boolean =>
      kind === 'request' && conversation.callCount > 0;
    this.#addReply(open, end, { firstCall: 0, isNew: (said) => !repeatsCall(said) && isNew(said) });
  }

  /** A sub-agent's last words reach the agent that started it. Under a tool, its result has them. */
  #handBack({ outline, placing: { outer, scope }, step }: Open, end: Place): void {
    if (outer.owner === scope.owner || outer.agent?.role !== 'agent' || outer.tool) return;
    const output = step.ending?.output;
    const isWords = (said: Utterance): boolean =>
      said.kind === 'message' && MODEL_ROLE.test(said.role);
    const last = step.utterances('output').findLast(isWords);
    const { node, text } = last ?? {
      node: output,
      text: output && briefIn(output) !== undefined ? output.text : '',
    };
    if (!node || text === '') return;
    const at = { ...end, node, owner: outer.owner, id: `${outline.id}:answer` };
    const id = this.#log.message(at, { role: 'tool', text, provenance: 'carried' });
    this.#speakerOf(outer).prompts.add([id], text);
  }

  #addWords(at: Place, { kind, role, text, stopReason }: Remark, carried?: Provenance): string {
    this.isRun = true;
    const isModel = MODEL_ROLE.test(role);
    const provenance = carried ?? (isModel ? 'generated' : 'authored');
    const actor = isModel ? at.actor : role;
    if (kind === 'reasoning') return this.#log.reasoning(at, text);
    return this.#log.message({ ...at, actor }, { role, text, provenance, stopReason });
  }
}
