import { isJsonObject, type JsonObject } from '../../../../model/json/json.ts';
import type { JsonNode } from '../../../text/json-node.ts';
import { textOfContent } from '../content.ts';
import { isTurn } from './lines.ts';
import { MODEL_FAILED } from './meanings.ts';

// While a sub-agent works, its parent's file repeats its prompt, calls and results in progress
// lines. Often that is the only copy: the sub-agent's own file is easily left behind.

const SETTING = ['sessionId', 'cwd', 'gitBranch', 'version', 'timestamp', 'parentToolUseID'];

/** A turn in the shape that it has in the sub-agent's own file, on the bytes of the parent's line. */
function asOwnLine(line: JsonNode, agentId: string, turn: JsonObject): JsonNode {
  const setting = SETTING.filter((key) => line.has(key)).map(
    (key) => [key, line.get(key).value] as const,
  );
  return line.standingFor({ ...Object.fromEntries(setting), isSidechain: true, agentId, ...turn });
}

/** The sub-agent's turn that a progress line repeats, if it does. */
export function relayedTurnIn(line: JsonNode): JsonNode | undefined {
  if (line.get('type').lower !== 'progress') return undefined;
  const data = line.get('data');
  const [turn, agentId] = [data.get('message'), data.get('agentId').text];
  if (!agentId || !isJsonObject(turn.value) || !isTurn(turn)) return undefined;
  // The details repeat the result, and the bytes keep them.
  const members = Object.entries(turn.value).filter(([name]) => name !== 'toolUseResult');
  return asOwnLine(line, agentId, Object.fromEntries(members));
}

/** No progress line has a sub-agent's last words. They are in the result that its parent gets. */
export function finalReportIn(line: JsonNode): JsonNode | undefined {
  const details = line.get('toolUseResult');
  const [agentId, content] = [details.get('agentId').text, details.get('content')];
  if (!agentId || details.get('status').lower !== 'completed' || content.items.length === 0)
    return undefined;
  const message = { role: 'assistant', content: content.value, stop_reason: 'end_turn' };
  const uuid = `${line.get('uuid').text}:report`;
  const failure = MODEL_FAILED.test(textOfContent(content)) && { isApiErrorMessage: true };
  return asOwnLine(line, agentId, { type: 'assistant', uuid, message, ...failure });
}

/** The same for a sub-agent's turn and for its relayed copy, whose uuid and shape may differ. */
export function substanceOf(turn: JsonNode): string {
  const content = turn.get('message').get('content');
  const call = content.items.map((block) => block.get('tool_use_id', 'id').text).find(Boolean);
  return [turn.get('agentId').text, turn.get('type').lower, call ?? textOfContent(content)].join(
    ' ',
  );
}
