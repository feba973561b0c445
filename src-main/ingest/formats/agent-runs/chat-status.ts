import type { JsonNode } from '../../text/json-node.ts';
import type { ResultStatus } from './run-log.ts';

/** The second is what the OpenAI Agents SDK answers for a tool that threw. */
const FAILURE = /^\s*(error\b|An error occurred while (running the tool|parsing tool arguments))/i;
const NO_ERROR = ['', 'false', '0', '{}', '[]'];

function isFlagged(result: JsonNode): boolean {
  const { text: type } = result.get('output').get('type');
  return (
    result.get('is_error', 'isError').value === true ||
    ['error', 'failed'].includes(result.get('status').text) ||
    type.startsWith('error')
  );
}

/** An answer in JSON that holds an error and little else. A record that is about one is no failure. */
function reportsError(answer: JsonNode): boolean {
  if (answer.keys.join() === 'output') return FAILURE.test(answer.get('output').text);
  return answer.keys[0] === 'error' && !NO_ERROR.includes(answer.get('error').text);
}

/** For results that may have no error flag, as in OpenAI's APIs. */
export function statusOfChatResult(result: JsonNode, output: string): ResultStatus {
  if (result.get('output').get('type').text === 'execution-denied') return 'denied';
  const mayReport = /^\s*\{\s*"(error|output)"/.test(output);
  const hasFailed =
    isFlagged(result) ||
    FAILURE.test(output) ||
    (mayReport && reportsError(result.standingFor(output).embedded()));
  return hasFailed ? 'error' : 'ok';
}
