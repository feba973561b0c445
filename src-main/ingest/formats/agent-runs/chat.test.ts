import { expect, test } from 'vitest';
import { toolResult, toolUse } from '../../../testing/agent-runs.ts';
import { recordsOf } from '../../../testing/records.ts';
import { jsonLines } from '../../../testing/rows.ts';

const messages = [
  { role: 'user', content: 'Is pier 4 free?' },
  {
    role: 'assistant',
    content: null,
    tool_calls: [{ id: 'c1', function: { name: 'berths', arguments: '{"pier":4}' } }],
  },
  { role: 'tool', tool_call_id: 'c1', content: 'Error: no such pier' },
];

test.each(
  Object.entries({
    'a list of messages': JSON.stringify(messages),
    'a message a line': jsonLines(messages),
    'a request body': JSON.stringify({ messages }, null, 2),
    'a list of lists': JSON.stringify([messages]),
    'content blocks': JSON.stringify([
      messages[0],
      { role: 'assistant', content: [toolUse('c1', 'berths', { pier: 4 })] },
      { role: 'user', content: [toolResult('c1', 'No such pier', true)] },
    ]),
  }),
)('%s is one run, ordered by ordinals', async (_, text) => {
  const { records } = await recordsOf({ 'chat.json': text });
  expect(records).toMatchObject([
    { owner: 'chat.json', available_at: '0', kind: 'message' },
    { available_at: '1', kind: 'tool_call', fields: { tool: 'berths', input: '{"pier":4}' } },
    { available_at: '2', trace: { tool: 'berths', status: 'error', depends_on: 'c1' } },
  ]);
});

test("a run's reward is readable only after its last message", async () => {
  const runs = [0, 1].map((trial) => ({ task_id: 7, trial, reward: 0.25, traj: messages }));
  const { call, ofKind } = await recordsOf({ 'runs.json': JSON.stringify(runs) });
  const owner = 'runs.json/task-7/trial-1';
  const rewardsAt = async (cutoff: string) =>
    (await call('records.list', { contract: { owner, cutoff }, filter: { search: '0.25' } })).total;
  expect([await rewardsAt('2'), await rewardsAt('3')]).toEqual([0, 1]);
  expect(ofKind('tool_result').map(({ trace }) => trace.depends_on)).toEqual(['c1', 'c1#2']);
});

test('a list that is cut off keeps its whole messages', async () => {
  const { records, problems } = await recordsOf({
    'chat.json': JSON.stringify(messages).slice(0, -9),
  });
  expect([records.length, problems[0]?.code]).toEqual([2, 'broken_json']);
});

test('a trace table with role and content columns stays a table', async () => {
  const rows = messages.map((message, sequence) => ({ ...message, sequence, owner: 'run-9' }));
  const { receipt } = await recordsOf({ 'trace.jsonl': jsonLines(rows) });
  expect(receipt.sources[0]?.format).not.toBe('chat');
});
