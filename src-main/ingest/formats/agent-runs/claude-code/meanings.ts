import type { Fields } from '../../../../model/record.ts';
import type { JsonNode } from '../../../text/json-node.ts';
import type { Dialect } from '../chat-message.ts';
import { reportsFailure } from '../chat-status.ts';

// Claude Code has set phrases and tags where other logs have fields.

const anyOf = (...phrases: string[]): RegExp =>
  new RegExp(String.raw`^(<tool_use_error>|Error: )?\s*(${phrases.join('|')})`, 'i');

/** A shell's own "Permission denied" is an error, and none of these. */
const DENIAL = anyOf(
  'The user doesn.t want to (proceed|take this action)',
  'User rejected',
  'Claude requested permissions? to',
  'Permission (to use|to read|to edit|for this) [^]{0,2000}?(denied|rejected)',
  String.raw`\[Request interrupted by user for tool use`,
  String.raw`(Hook )?PreToolUse(:\S+)? (denied|hook (blocking )?error|hook blocked)`,
  String.raw`(\S+ operation )?blocked by (a )?(PreToolUse )?hook`,
  'Execution stopped by PreToolUse hook',
  'This (Bash )?command [^\\n]{0,200}?requires? approval',
  'File is in a directory that is denied by your permission settings',
  String.raw`[^\n]{1,300} was blocked\. For security, Claude Code may only`,
);

const IN_BACKGROUND = anyOf(
  'Command (running in background|was (manually )?backgrounded)',
  'Async agent launched',
);

/** What stands in place of a sub-agent's report when its model could not be asked. */
export const MODEL_FAILED = /^(API Error: |Prompt is too long)/;

const EXIT_CODE = /^(?:Error: )?Exit code (\d+)/;

const NOTICE_TAGS = [
  ...['system-reminder', 'task-notification', 'bash-notification', 'teammate-message'],
  ...['local-command-(?:stdout|stderr|caveat)', 'bash-(?:stdout|stderr)', 'ide_[a-z_]+'],
  '[a-z-]+-hook',
];
const NOTICE = new RegExp(String.raw`<(${NOTICE_TAGS.join('|')})\b[^]*?(</\1>|$)`, 'g');
const NOTICE_OPENING =
  /^\s*(<task-notification>|\[Request interrupted by user|\w+ hook feedback:|Operation stopped by hook)/;

/** The attachments that are turned into words for the model. The others are for the screen. */
const GIVEN_ATTACHMENTS: ReadonlySet<string> = new Set([
  ...['file', 'directory', 'edited_text_file', 'compact_file_reference', 'mcp_resource'],
  ...['nested_memory', 'relevant_memories', 'skill_listing', 'invoked_skills', 'diagnostics'],
  ...['deferred_tools_delta', 'agent_listing_delta', 'mcp_instructions_delta', 'date_change'],
  ...['selected_lines_in_ide', 'opened_file_in_ide', 'plan_file_reference', 'plan_mode'],
  ...['plan_mode_exit', 'auto_mode', 'todo_reminder', 'task_reminder', 'task_status'],
  ...['hook_additional_context', 'hook_blocking_error', 'hook_stopped_continuation'],
]);
/** What other hooks print on success is only shown to the user. */
const HOOKS_THAT_SPEAK = ['SessionStart', 'UserPromptSubmit'];

const FILE_EFFECTS = new Map([
  ['Read', ['reads']],
  ['Write', ['writes']],
  ['Edit', ['reads', 'writes']],
  ['MultiEdit', ['reads', 'writes']],
  ['NotebookEdit', ['reads', 'writes']],
]);

export function dialectOf(line: JsonNode): Dialect {
  const details = line.get('toolUseResult', 'tool_use_result');
  return {
    statusOf(result, output) {
      if (result.get('is_error').value === true) {
        const isMarked = [line, result].some((node) => node.get('toolDenialKind').exists);
        return isMarked || DENIAL.test(output) ? 'denied' : 'error';
      }
      if (details.get('interrupted').value === true) return 'error';
      if (details.has('agentId') && MODEL_FAILED.test(output)) return 'error';
      // Only a tool that is not Claude Code's own has no details, or its answer as them.
      if (!details.isObject && !line.has('agentId') && reportsFailure(output)) return 'error';
      const isLaunched =
        details.get('backgroundTaskId').exists || details.get('status').lower === 'async_launched';
      return isLaunched || IN_BACKGROUND.test(output) ? 'running' : 'ok';
    },
    // Only a command that failed has its exit code written down.
    exitCodeOf: (result, output) =>
      result.get('is_error').value === true ? EXIT_CODE.exec(output)?.[1] : undefined,
    effectsOf(tool, input) {
      const path = input.get('file_path', 'notebook_path').text;
      return Object.fromEntries((FILE_EFFECTS.get(tool) ?? []).map((effect) => [effect, path]));
    },
  };
}

/** Whether words in the user's role came from the harness or another agent, and not from a person. */
export function isRelayed(holder: JsonNode, text: string): boolean {
  const origin = holder.get('origin').get('kind').text;
  return (
    ['isMeta', 'isSidechain', 'isCompactSummary', 'isSynthetic'].some(
      (flag) => holder.get(flag).value === true,
    ) ||
    holder.get('parent_tool_use_id').exists ||
    holder.get('promptSource').text === 'system' ||
    !['', 'human'].includes(origin) ||
    !['', 'prompt'].includes(holder.get('commandMode').text) ||
    NOTICE_OPENING.test(text) ||
    (text.trim() !== '' && text.replace(NOTICE, '').trim() === '')
  );
}

/** What the model was given of a line that is no turn, if anything. */
export function givenOf(line: JsonNode): Fields | undefined {
  if (line.get('subtype').lower === 'local_command') return { content: line.get('content').text };
  const attachment = line.get('attachment');
  const type = attachment.get('type').lower;
  if (GIVEN_ATTACHMENTS.has(type)) return { attachment: attachment.text };
  const speaks =
    type === 'hook_success' && HOOKS_THAT_SPEAK.includes(attachment.get('hookEvent').text);
  return speaks ? { text: attachment.get('content').text } : undefined;
}
