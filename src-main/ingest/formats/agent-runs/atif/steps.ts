import { compareInstants } from '../../../../model/time.ts';
import { notAnObject } from '../../../text/json-faults.ts';
import type { JsonNode } from '../../../text/json-node.ts';
import { textOfContent } from '../content.ts';
import { ordinal, type Place } from '../log-input.ts';
import type { RunLog } from '../run-log.ts';
import { addCarried, addReply, addToolList, roleOf, timed, type Moment } from '../steps.ts';
import { readResult } from './results.ts';
import { isCommand, isScreen, isTerminus, sharesOf } from './terminus.ts';

const BODY_KEYS = ['message', 'reasoning_content', 'tool_calls', 'observation'];
const PART_OF_SCREEN = 'The log gives one screen for this step. This is the part under this call.';
const SHARED_RESULT = 'The log gives one result for all the calls of this step.';

/** A request to the model. A converter may spread one over several steps. */
interface Response {
  readonly id: string;
  readonly reasoning: string;
  readonly hasMetrics: boolean;
}

const callIdOf = (call: JsonNode | undefined): string => call?.get('tool_call_id').text ?? '';
const resultsOf = (step: JsonNode): JsonNode[] => step.get('observation').get('results').items;

/** Converters put words of their own into a step that holds only a call. */
function isInvented(step: JsonNode): boolean {
  const [call] = step.get('tool_calls').items;
  const words = `Executed ${call?.get('function_name').text} ${callIdOf(call)}`;
  return call !== undefined && [words.trim(), '(tool use)'].includes(step.get('message').text);
}

/** `lastCommand` is the id of the call that a terminal may still be answering. */
function addResults(log: RunLog, at: Place, step: JsonNode, agent: string, lastCommand = ''): void {
  const results = resultsOf(step);
  const calls = step.get('tool_calls').items;
  const isOneEach = results.length === calls.length;
  results.forEach((result, position) => {
    // A step has one time, and its results came some while after it.
    const timeAssumed = at.time.clock === 'instant';
    const place = { ...at, node: result, response: undefined, timeAssumed };
    if (!result.get('content', 'source_call_id').exists)
      return log.entry({ ...place, id: `${at.id}:ref`, fields: result.fields() }, 'observation');
    const extras = [result.get('extra'), ...(results.length === 1 ? [step.get('extra')] : [])];
    const read = readResult(result, extras, agent);
    const isTyped = isTerminus(agent) && results.length === 1 && !isOneEach;
    if (isTyped && calls.length === 0 && !isScreen(read.output))
      return addCarried(log, { ...place, id: `${at.id}:notice` }, read.output);
    const repeated = result.get('content').text === read.output ? ['content'] : [];
    const fields = { ...step.fields(...BODY_KEYS, 'metrics'), ...result.fields(...repeated) };
    const shares = isTyped ? sharesOf(read.output, calls) : [];
    for (const { call, output } of shares)
      log.result(
        { ...place, fields, caveats: [PART_OF_SCREEN] },
        { ...read, output, callId: callIdOf(call), tool: '' },
      );
    if (shares.length > 0) return;
    const stated = result.get('source_call_id').text;
    const likely = callIdOf(isOneEach ? calls[position] : calls.findLast(isCommand));
    const isShared = !stated && !isOneEach && calls.length > 1;
    log.result(
      { ...place, fields, caveats: isShared ? [SHARED_RESULT] : [] },
      {
        ...read,
        callId: stated || likely,
        tool: '',
        ...(isTyped && calls.length === 0 && { call: lastCommand || undefined }),
      },
    );
  });
}

/** Returns the id of its last command, if it has one. */
function addAgentStep(
  log: RunLog,
  at: Place,
  step: JsonNode,
  earlierReasoning?: string,
): string | undefined {
  const extra = step.get('extra');
  const stopReason = extra.get('stop_reason').text;
  const calls = step.get('tool_calls').items;
  const written = step.get('reasoning_content').text;
  const reasoning = written === earlierReasoning ? '' : written;
  const text = isInvented(step) ? '' : textOfContent(step.get('message'));
  // The rest of the step, and its `extra`, may hold what the calls returned.
  const own = { ...at, fields: step.fields(...BODY_KEYS, ...(calls.length > 0 ? ['extra'] : [])) };
  addReply(log, { ...own, node: step.get('reasoning_content') }, { reasoning });
  addReply(log, { ...own, node: step.get('message') }, { text, stopReason });
  if (calls.length === 0 && `${reasoning}${text}`.trim() === '') log.entry(at, 'empty_step');
  const ids = calls.map((call) => {
    const fields = { ...own.fields, ...call.fields('arguments') };
    return log.call(
      { ...at, node: call, fields },
      {
        callId: callIdOf(call),
        tool: call.get('function_name').text,
        input: call.get('arguments').text || '{}',
        cwd: extra.get('cwd').text,
      },
    );
  });
  return ids[calls.findLastIndex(isCommand)];
}

/** A prompt, or something that the harness did to the context. */
function addOtherStep(log: RunLog, at: Place, step: JsonNode, isRelayed: boolean): void {
  const role = roleOf(step, 'source');
  const change = step.get('extra').get('context_management');
  if (['replace', 'truncate'].includes(roleOf(change, 'boundary'))) log.compact(at.owner);
  if (change.exists || !['system', 'user'].includes(role)) {
    log.entry({ ...at, fields: step.fields() }, change.get('type').text || role);
  } else {
    const provenance = isRelayed && role === 'user' ? 'carried' : 'authored';
    log.message(at, { role, text: textOfContent(step.get('message')), provenance });
  }
  for (const result of resultsOf(step).filter((each) => each.get('content').exists))
    addCarried(log, { ...at, node: result }, textOfContent(result.get('content')));
}

function addHeader(log: RunLog, agent: JsonNode, owner: string, { time }: Moment): void {
  const tools = agent.get('tool_definitions');
  const at = { node: agent, owner, time, timeAssumed: time.clock === 'instant' };
  const fields = agent.fields('tool_definitions');
  log.describe(owner, { agent: agent.get('name').text, model: agent.get('model_name').text });
  log.entry({ ...at, id: `${owner}:agent`, fields }, 'agent');
  addToolList(log, { ...at, id: `${owner}:tools` }, tools);
}

/** A converter may list a step last that was taken first. */
function stepsInOrder(log: RunLog, trajectory: JsonNode): ReturnType<typeof timed> {
  return timed(trajectory.get('steps').items, (step) => log.time(step.get('timestamp'))).sort(
    ({ moment: { time: a } }, { moment: { time: b } }) =>
      a.clock === 'instant' && b.clock === 'instant' ? compareInstants(a, b) : 0,
  );
}

export function addSteps(
  log: RunLog,
  trajectory: JsonNode,
  run: string,
  isSubAgent: boolean,
): void {
  const agent = trajectory.get('agent');
  const responses = new Map<string, Response>();
  const name = agent.get('name').text.toLowerCase();
  const steps = stepsInOrder(log, trajectory);
  let lastCommand: string | undefined;
  addHeader(log, agent, run, steps[0]?.moment ?? { time: ordinal(0) });
  for (const { step, position, moment } of steps) {
    if (!step.isObject) {
      log.problem(notAnObject(step));
      continue;
    }
    const extra = step.get('extra');
    const isAside = !isSubAgent && extra.get('is_sidechain').value === true;
    const owner = isAside ? `${run}/${extra.get('agent_id').text || 'sidechain'}` : run;
    const id = `${run}:step-${step.get('step_id').text || position + 1}`;
    const inherited = step.get('is_copied_context').value === true;
    const at = { ...moment, node: step, owner, id, inherited, fields: step.fields(...BODY_KEYS) };
    if (roleOf(step, 'source') !== 'agent') {
      responses.delete(owner);
      // Nobody speaks to Terminus after its task: what follows is a handoff or a notice.
      const isHandoff =
        isTerminus(name) &&
        steps.slice(0, position).some((each) => roleOf(each.step, 'source') === 'user');
      addOtherStep(log, at, step, isSubAgent || isAside || isHandoff);
      continue;
    }
    // Only the first step of a response is given its token counts.
    const hasMetrics = step.get('metrics').exists;
    const previous = responses.get(owner);
    const continued =
      isInvented(step) && !hasMetrics && previous?.hasMetrics ? previous : undefined;
    const reasoning = step.get('reasoning_content').text;
    const response = continued ?? { id, reasoning, hasMetrics };
    responses.set(owner, response);
    const actor = step.get('model_name').text || agent.get('model_name', 'name').text;
    const place = { ...at, actor, response: response.id };
    lastCommand = addAgentStep(log, place, step, continued?.reasoning) ?? lastCommand;
    addResults(log, at, step, name, lastCommand);
  }
}
