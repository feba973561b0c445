import { JsonNode } from '../../text/json-node.ts';
import { jsonValuesOf, sampleOf } from '../../text/json-values.ts';
import { formatTime } from '../../../model/time.ts';
import { ChatRun, nameOfRun } from './chat-run.ts';
import { isOutputItem } from './responses-items.ts';
import type { RunFormat } from './run-format.ts';
import { RunLog } from './run-log.ts';

const HINT =
  /"(responses_create_params|call_id|previous_response_id|input_text|output_text|summary_text)"|"object"\s*:\s*"(response|list)"|"type"\s*:\s*"(function|mcp_\w+)"/;
const OWN_ITEM = /^(function_call|custom_tool_call|mcp_call|mcp_approval_request|\w+_call_output)$/;
const REQUEST_KEYS = ['responses_create_params', 'request', 'body'];

/** One request and its response. Either may be absent, or be the value itself. */
interface Exchange {
  readonly request: JsonNode;
  readonly response: JsonNode;
  readonly input: JsonNode[];
  readonly output: JsonNode[];
}

function exchangeIn(node: JsonNode): Exchange {
  const request = node.get(...REQUEST_KEYS).isObject ? node.get(...REQUEST_KEYS) : node;
  const responses = [node.get('response').get('body'), node.get('response')];
  const response = responses.find((each) => each.get('output').isList) ?? node;
  const input = node.isList ? node : request.get('input', 'data', 'items');
  const isPrompt = typeof input.value === 'string' && !node.has('type');
  const prompt = input.standingFor({ role: 'user', content: input.value });
  const output = node.has('type') ? [] : response.get('output').items;
  return { request, response, input: isPrompt ? [prompt] : input.items, output };
}

/** An item that no chat log would hold. A table of calls has none of these members. */
function isOwnItem(item: JsonNode): boolean {
  const type = item.get('type').text;
  if (type === 'reasoning') return item.get('summary').isList;
  if (OWN_ITEM.test(type)) return item.has('call_id') || item.has('server_label');
  const parts = item.has('role') ? item.get('content').items : [];
  return parts.some((part) => /^(in|out)put_text$/.test(part.get('type').text));
}

function holdsItems(node: JsonNode): boolean {
  if (node.has('available_at') || node.has('occurred_at')) return false;
  const { input, output, response } = exchangeIn(node);
  const isResponse = response.get('object').text === 'response';
  return (
    isResponse || node.has('responses_create_params') || [node, ...input, ...output].some(isOwnItem)
  );
}

/** The API lists items newest first unless it is asked otherwise, and the list does not say which. */
function isNewestFirst(items: readonly JsonNode[]): boolean {
  const answer = items.find(isOutputItem);
  const callId = answer?.get('call_id').text;
  const pair = callId ? items.filter((item) => item.get('call_id').text === callId) : [];
  if (pair.length > 1) return pair[0] === answer;
  const isPrompt = (item?: JsonNode): boolean =>
    /^(user|system|developer)$/.test(item?.get('role').text ?? '');
  return !isPrompt(items[0]) && isPrompt(items.at(-1));
}

function inOrder(log: RunLog, list: JsonNode, items: JsonNode[]): JsonNode[] {
  if (list.get('has_more').value === true) {
    log.problem({
      code: 'partial_run',
      line: list.line,
      message: 'The list says that it has more items than this page holds.',
      remedy: 'Fetch the other pages, and save all of the items as one list.',
    });
  }
  if (list.get('object').text !== 'list' || !isNewestFirst(items)) return items;
  log.problem({
    code: 'order_assumed',
    line: list.line,
    message: 'The items seem to be listed newest first, and were read from the last to the first.',
    remedy: 'To leave no doubt, fetch them with order=asc.',
  });
  return items.toReversed();
}

/** A response has one time, that of its start, so it orders nothing. Its items keep their order. */
function addExchange(log: RunLog, run: ChatRun, node: JsonNode, exchange: Exchange): void {
  const { request, response, input, output } = exchange;
  const began = log.epoch(response.get('created_at'));
  const trace = { occurred_at: formatTime(began) ?? undefined };
  run.addPreamble(request);
  if (response !== request) run.addPreamble(response);
  for (const item of inOrder(log, node, input)) run.add(item);
  for (const item of output) run.add(item, { trace });
  const itemKeys = ['input', 'data', 'items', 'output', 'tools', 'instructions'];
  const stated = { ...request.fields(...itemKeys), ...response.fields(...itemKeys) };
  run.end(node, [...itemKeys, ...REQUEST_KEYS, 'response'], node === response ? {} : stated);
}

export const responsesFormat: RunFormat = {
  id: 'openai-responses',
  label: 'OpenAI Responses',
  records: ['system_prompt', 'reasoning', 'permissions', 'denials', 'compactions', 'outcome'],
  recognises: (source) => sampleOf(source, HINT).some(holdsItems),
  *read(source, context) {
    const log = new RunLog(source, context);
    /** Each run by its latest response, which the next may name as its previous one. */
    const open = new Map<string, ChatRun>();
    let loose: ChatRun | undefined;
    let runs = 0;
    for (const item of jsonValuesOf(source)) {
      if (!(item instanceof JsonNode)) {
        log.problem(item);
      } else if (!item.isList && (item.has('type') || item.has('role') || !item.isObject)) {
        (loose ??= new ChatRun(log, log.defaultOwner)).add(item);
      } else {
        const exchange = exchangeIn(item);
        const { request, response } = exchange;
        const id = response.get('output').isList ? response.get('id').text : '';
        const previous =
          [request, response].map((each) => each.get('previous_response_id').text).find(Boolean) ??
          '';
        const run =
          open.get(previous) ??
          new ChatRun(log, id || nameOfRun(item, log.defaultOwner, runs++), item);
        open.delete(previous);
        if (id) open.set(id, run);
        addExchange(log, run, item, exchange);
      }
      yield* log.take();
    }
  },
};
