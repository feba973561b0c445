import type { Problem } from '../../../model/problem.ts';
import type { Format, ReadContext, Source } from '../../format.ts';
import { headOf } from '../../text/lines.ts';

/** These take any JSON at all, and would say nothing of what they made of it. */
const GENERAL_FORMATS = ['json-array', 'jsonl', 'document'];
const OPENS_AS_JSON = /^\s*(\[\s*)*\{\s*"/;
const SIGN_OF_A_RUN = new RegExp(
  [
    '"(role|from|speaker)"\\s*:\\s*"(assistant|model|gpt|ai)"',
    '"type"\\s*:\\s*"(tool_use|function_call|ai|AIMessage|session\\.start)"',
    '"(tool_calls|toolCalls|trajectory|resourceSpans)"\\s*:\\s*\\[\\s*\\{',
    '"(functionCall|toolUse)"\\s*:\\s*\\{',
    '"(projectHash|parentObservationId|dotted_order|tool_call_metadata)"\\s*:',
    '"ATIF-v\\d',
    '"(gen_ai\\.[\\w.]+|openinference\\.span\\.kind)"',
  ].join('|'),
);
/** A table in Knowable's own columns may have a role, and means to be a table. */
const SIGN_OF_A_TRACE = /"(available_at|occurred_at|sequence)"\s*:/;

/** A problem, if a file that looks like an agent's log is about to be read as something else. */
export function unreadRunIn(
  source: Source,
  format: Format,
  { settings }: ReadContext,
): Problem | undefined {
  if (settings.format || !GENERAL_FORMATS.includes(format.id)) return undefined;
  const head = headOf(source);
  if (!OPENS_AS_JSON.test(head) || !SIGN_OF_A_RUN.test(head) || SIGN_OF_A_TRACE.test(head))
    return undefined;
  return {
    code: 'unread_run',
    line: null,
    message: `The file looks like an agent's log, but Knowable cannot read it as a run: its shape is unknown, or it is cut off or too large. It is kept as ${format.rows ? 'a table' : 'one document'}, so it has no transcript and the checks on runs pass over it.`,
    remedy:
      'Import a complete copy, or save it as chat messages in OpenAI’s or Anthropic’s shape, one a line.',
  };
}
