import { expect, test } from 'vitest';
import { toolResult, toolUse } from '../../../../testing/agent-runs.ts';
import { chained, type Step } from '../../../../testing/claude-chain.ts';
import { recordsOf } from '../../../../testing/records.ts';
import { jsonLines } from '../../../../testing/rows.ts';
import { readWith, sourceOf } from '../../../../testing/sources.ts';
import { claudeCodeFormat } from './index.ts';

const lastOf = (...steps: Step[]) =>
  readWith(claudeCodeFormat, sourceOf('run.jsonl', jsonLines(chained(steps)))).records.at(-1);

test.each([
  ['Hook PreToolUse:Write denied this tool', true, {}, 'denied'],
  ['PreToolUse:Edit hook error: [gate]: not on Sundays', true, {}, 'denied'],
  ['Edit operation blocked by hook:\n- not on Sundays', true, {}, 'denied'],
  ['This command requires approval', true, {}, 'denied'],
  ['Exit code 1\nPreToolUse:Edit hook error', true, {}, 'error'],
  ['Hook PreToolUse:Write denied this tool', false, {}, 'ok'],
  ['Command running in background with ID: k9', false, {}, 'running'],
  ['Started.', false, { status: 'async_launched' }, 'running'],
  ['API Error: 500 Internal server error', false, { agentId: 'a1' }, 'error'],
  ['API Error: 500 is what the log says', false, {}, 'ok'],
  ['half of it', false, { interrupted: true }, 'error'],
])('the result %j (failed: %s, with %j) is %s', (output, isError, toolUseResult, status) => {
  const result = lastOf(['user', [toolResult('c', output, isError)], { toolUseResult }]);
  expect(result?.trace.status).toBe(status);
});

test("a failed command's exit code is a field of its result", () => {
  expect(lastOf(['user', [toolResult('c', 'Exit code 3\nno', true)]])?.fields['exit_code']).toBe(
    '3',
  );
});

test.each([
  [
    '<task-notification><result>Approved.</result></task-notification>\nRead the output.',
    'carried',
  ],
  ['<bash-stdout>yes</bash-stdout><bash-stderr></bash-stderr>', 'carried'],
  ['<system-reminder>Be brief.</system-reminder>', 'carried'],
  ['Operation stopped by hook: commit first.', 'carried'],
  ['Stop hook feedback:\nKeep going.', 'carried'],
  ['<system-reminder>Be brief.</system-reminder>\nMoor the boat.', 'authored'],
  ['<command-name>/review</command-name>', 'authored'],
  ['What does <task-notification> mean?', 'authored'],
])("%j in the user's role is %s, whether sent or queued", (text, provenance) => {
  const queued = { attachment: { type: 'queued_command', commandMode: 'prompt', prompt: text } };
  const message = { trace: { kind: 'message', role: 'user', provenance }, fields: { text } };
  expect([lastOf(['user', text]), lastOf(['attachment', undefined, queued])]).toMatchObject([
    message,
    message,
  ]);
});

test('streamed output has no times, so its lines are numbered', async () => {
  const streamed = (type: string, content: unknown) => ({
    type,
    session_id: 's',
    message: { content },
  });
  const { call } = await recordsOf({
    'out.jsonl': jsonLines([
      { type: 'system', subtype: 'init', session_id: 's', cwd: '/quay' },
      streamed('assistant', [toolUse('list', 'Bash', {})]),
      streamed('user', [toolResult('list', 'ropes')]),
      streamed('assistant', [toolUse('cut', 'Bash', {})]),
      { type: 'result', session_id: 's', result: 'Cut.' },
    ]),
  });
  const { records, rejected } = await call('records.list', { contract: { before: 'cut' } });
  expect(records.map(({ available_at, fields }) => [available_at, fields['cwd']])).toEqual([
    ['1', '/quay'],
    ['2', undefined],
  ]);
  expect(rejected).toEqual({ after_cutoff: 2, out_of_context: 1 });
});
