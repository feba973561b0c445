import { expect, test } from 'vitest';
import { at } from '../../../testing/agent-runs.ts';
import { recordsOf } from '../../../testing/records.ts';
import { jsonLines } from '../../../testing/rows.ts';

const line = (type: string, payload: object) => ({ timestamp: at(1), type, payload });
const item = (payload: object) => line('response_item', payload);
const said = (text: string) =>
  item({ type: 'message', role: 'user', content: [{ type: 'input_text', text }] });

test.each([
  [JSON.stringify({ output: 'gone', metadata: { exit_code: 2 } }), 'error'],
  [JSON.stringify({ output: 'Error: none', metadata: { exit_code: 0 } }), 'ok'],
  ['Wall time: 1s\nProcess exited with code 1\nOutput:\n', 'error'],
  ['Exit code: 0\nOutput:\nExit code: 1', 'ok'],
  ['Process running with session ID 4\nOutput:\n', 'running'],
  ['exec command rejected by user', 'denied'],
  [[{ type: 'input_text', text: 'Exit code: 3' }], 'error'],
  [null, 'ok'],
])('the output %j has the status %s', async (output, status) => {
  const { ofKind } = await recordsOf({
    'rollout.jsonl': jsonLines([
      item({ type: 'function_call', call_id: 'c1', name: 'shell', arguments: '{}' }),
      item({ type: 'function_call_output', call_id: 'c1', output }),
    ]),
  });
  expect(ofKind('tool_result')).toMatchObject([
    { trace: { status, tool: 'shell', depends_on: 'c1' } },
  ]);
});

test('a message is said once, and injected context is not shown as authored', async () => {
  const { ofKind } = await recordsOf({
    'rollout.jsonl': jsonLines([
      line('session_meta', { id: 'fork', forked_from_id: 'origin' }),
      line('session_meta', { id: 'origin' }),
      said('<environment_context>harbour</environment_context>'),
      said('List the piers.'),
      line('event_msg', { type: 'user_message', message: 'List the piers.' }),
    ]),
  });
  expect(ofKind('message').map(({ owner, trace }) => [owner, trace.provenance])).toEqual([
    ['fork', 'carried'],
    ['fork', 'authored'],
  ]);
  expect(ofKind('log_entry')).toHaveLength(3);
});
