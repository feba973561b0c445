import { notAnObject } from '../../text/json-faults.ts';
import { JsonNode } from '../../text/json-node.ts';
import { jsonValuesOf, sampleOf } from '../../text/json-values.ts';
import { isReasoning, textOfContent, textOfParts } from './content.ts';
import type { RunFormat } from './run-format.ts';
import { RunLog, withoutEmpty, type Place } from './run-log.ts';
import { addCarried, addReply, SUBMITS, timed } from './steps.ts';

const SUBMISSION = /\b(COMPLETE_TASK_AND_SUBMIT|MINI_SWE_AGENT)_FINAL_OUTPUT\b/;
const HINT = new RegExp(
  `"(trajectory_format|mini_version|exit_status|model_stats)"|<returncode>|${SUBMISSION.source}`,
);
const FENCED_COMMAND = /```(?:bash|mswea_bash_command)[ \t]*\n([^]*?)\n```/g;
const RETURN_CODE =
  /^\s*(?:(?:<exception>[^]*?<\/exception>\s*)?<returncode>|\{\s*"returncode": )(-?\d+)/;
const TIMEOUT = /^The last command <command>/;
const REJECTION = /^Commands? not executed\./;
const USERS_WORDS =
  /^(Interrupted by user|The user added a new task|User command):|with the following message: /;
const BODY_KEYS = ['content', 'output', 'tool_calls', 'reasoning_content', 'extra'];

interface Command {
  readonly node: JsonNode;
  readonly callId: string;
  readonly command: string;
}

const textOf = (message: JsonNode): string => textOfContent(message.get('content', 'output'));
const isReply = (message: JsonNode): boolean =>
  message.get('role').text === 'assistant' || message.get('object').text === 'response';

function returnCodeOf(message: JsonNode): string | undefined {
  return message.get('extra').get('returncode').text || RETURN_CODE.exec(textOf(message))?.[1];
}

/** Version 2 lists them. Before that, a reply ran only if it had exactly one fenced command. */
function commandsOf(reply: JsonNode): Command[] {
  const listed = reply.get('extra').get('actions');
  if (listed.isList) {
    return listed.items.map((node) => ({
      node,
      callId: node.get('tool_call_id').text,
      command: node.get('command').text,
    }));
  }
  const [only, another] = textOf(reply).matchAll(FENCED_COMMAND);
  const command = another ? undefined : only?.[1]?.trim();
  return command ? [{ node: reply.get('content'), callId: '', command }] : [];
}

/** A reply is a chat message, or a whole response of OpenAI's Responses API. */
function addModelsTurn(log: RunLog, at: Place, reply: JsonNode): Command[] {
  const response = reply.get('extra').get('response');
  const items = reply.get('output').items;
  const thoughts = items.filter(isReasoning).map((item) => item.get('summary'));
  const words = items.filter((item) => item.has('role')).map((item) => item.get('content'));
  const actor = response.get('model').text || reply.get('model').text || 'assistant';
  const place = { ...at, actor, response: at.id };
  addReply(log, place, {
    reasoning: textOfParts(reply.get('reasoning_content'), ...thoughts),
    text: textOfParts(reply.get('content'), ...words),
    stopReason: response.get('choices').items[0]?.get('finish_reason').text,
  });
  const commands = commandsOf(reply);
  for (const { node, callId, command } of commands) {
    log.call(
      { ...place, node, trace: SUBMISSION.test(command) ? SUBMITS : {} },
      { callId, tool: 'bash', input: JSON.stringify({ command }) },
    );
  }
  return commands;
}

/** Adds a message that follows a reply. `isRejected` says that the user refused the reply's commands. */
function addAnswer(
  log: RunLog,
  at: Place,
  commands: readonly Command[],
  isRejected: boolean,
): void {
  const message = at.node;
  const output = textOf(message);
  const exitCode = returnCodeOf(message);
  const stated = message.get('tool_call_id', 'call_id').text;
  const waiting = commands.filter(({ callId }) => log.isUnanswered(at.owner, callId));
  const result = { tool: 'bash', output };
  if (stated || (waiting.length > 0 && (exitCode !== undefined || TIMEOUT.test(output)))) {
    const hasFailed = exitCode === undefined ? !stated : exitCode !== '0';
    // Commands that were refused are given the code -1.
    if (isRejected) log.result(at, { ...result, callId: stated, status: 'denied' });
    else
      log.result(at, { ...result, callId: stated, exitCode, status: hasFailed ? 'error' : 'ok' });
    return;
  }
  if (REJECTION.test(output))
    for (const { callId } of waiting) log.result(at, { ...result, callId, status: 'denied' });
  if (exitCode === undefined && USERS_WORDS.test(output))
    log.message(at, { role: 'user', text: output, provenance: 'authored' });
  else addCarried(log, at, output);
}

function addRun(log: RunLog, messages: readonly JsonNode[], wrapper?: JsonNode): void {
  const owner = log.unique(log.defaultOwner);
  log.describe(owner, { task: wrapper?.get('instance_id').text });
  const steps = timed(messages, (message) =>
    log.epoch(
      message.get('extra').has('timestamp')
        ? message.get('extra').get('timestamp')
        : message.get('timestamp'),
    ),
  );
  /** Those of the latest reply, and undefined before the first. */
  let commands: Command[] | undefined;
  for (const { step: message, position, moment } of steps) {
    const [role, text] = [message.get('role').text, textOf(message)];
    // `response` repeats the reply, and stays in the bytes.
    const fields = {
      ...message.fields(...BODY_KEYS),
      ...message.get('extra').fields('response', 'actions'),
    };
    const at = { ...moment, node: message, owner, id: `${owner}:${position}`, fields };
    // Before version 2 the submission was written as a last message of the user's.
    const isSubmitted =
      position === messages.length - 1 &&
      commands?.some(({ command }) => SUBMISSION.test(command)) &&
      returnCodeOf(message) === undefined &&
      !REJECTION.test(text) &&
      !USERS_WORDS.test(text);
    if (!message.isObject) {
      log.problem(notAnObject(message));
    } else if (isReply(message)) {
      commands = addModelsTurn(log, at, message);
    } else if (role === 'exit' || isSubmitted) {
      log.entry({ ...at, fields: { ...fields, content: text } }, 'exit');
    } else if (commands) {
      const after = messages.slice(position, position + commands.length + 1);
      const isRejected = REJECTION.test(
        textOf(after.find((each) => !returnCodeOf(each)) ?? message),
      );
      addAnswer(log, at, commands, isRejected && returnCodeOf(message) === '-1');
    } else {
      log.message(at, { role, text, provenance: 'authored' });
    }
  }
  if (!wrapper?.get('info').exists) return;
  const fields = { ...wrapper.fields('messages', 'info'), ...wrapper.get('info').fields() };
  log.outcome({ node: wrapper.get('info'), owner, fields: withoutEmpty(fields) });
}

function isTrajectory(node: JsonNode): boolean {
  const isNamed = node.get('trajectory_format').text.startsWith('mini-swe-agent');
  return node.get('messages').isList && (isNamed || node.get('info').has('mini_version'));
}

/** The earliest files are a bare list of messages, in which fenced commands get return codes. */
function isOldList(messages: readonly JsonNode[]): boolean {
  return messages.some((message, position) => {
    const next = messages[position + 1];
    const isAnswered = next?.get('role').text === 'user' && RETURN_CODE.test(textOf(next));
    return isAnswered && isReply(message) && commandsOf(message).length > 0;
  });
}

export const miniSweAgentFormat: RunFormat = {
  id: 'mini-swe-agent',
  label: 'mini-swe-agent trajectory',
  records: ['times', 'exit_codes', 'denials', 'system_prompt', 'reasoning'],
  recognises(source) {
    const sample = sampleOf(source, HINT);
    return (
      isOldList(sample) ||
      sample.some((node) => isTrajectory(node) || isOldList(node.get('messages').items))
    );
  },
  *read(source, context) {
    const log = new RunLog(source, context);
    const loose: JsonNode[] = [];
    for (const item of jsonValuesOf(source)) {
      if (!(item instanceof JsonNode)) log.problem(item);
      else if (item.get('messages').isList) addRun(log, item.get('messages').items, item);
      else loose.push(item);
      yield* log.take();
    }
    if (loose.length > 0) addRun(log, loose);
    yield* log.take();
  },
};
