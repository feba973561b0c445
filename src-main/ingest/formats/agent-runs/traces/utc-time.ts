import { epochTime, parseIsoTime } from '../../../../model/parse-time.ts';
import type { ClockTime } from '../../../../model/time.ts';
import type { JsonNode } from '../../../text/json-node.ts';

/** LangSmith and Langfuse keep time in UTC, and do not always say so. Some SDKs count milliseconds. */
export function utcTime({ text }: JsonNode): ClockTime | undefined {
  return epochTime(text, 3) ?? parseIsoTime(text, 'UTC');
}
