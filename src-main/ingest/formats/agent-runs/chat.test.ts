import { expect, test } from 'vitest';
import { toolResult, toolUse } from '../../../testing/agent-runs.ts';
import { recordsOf } from '../../../testing/records.ts';
import { jsonLines } from '../../../testing/rows.ts';
import { expectCutsToAgree, expectOnlyInRecord } from '../../../testing/run-laws.ts';
import { jsonFiles, runOf } from '../../../testing/samples.ts';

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
    'a logged exchange': JSON.stringify({ request: { messages } }),
    "the AI SDK's parts": JSON.stringify([
      messages[0],
      {
        role: 'assistant',
        content: [{ type: 'tool-call', toolCallId: 'c1', toolName: 'berths', input: { pier: 4 } }],
      },
      {
        role: 'tool',
        content: [
          { type: 'tool-result', toolCallId: 'c1', output: { type: 'error-text', value: 'No' } },
        ],
      },
    ]),
    "Bedrock's blocks": JSON.stringify([
      { role: 'user', content: [{ text: 'Is pier 4 free?' }] },
      {
        role: 'assistant',
        content: [{ toolUse: { toolUseId: 'c1', name: 'berths', input: { pier: 4 } } }],
      },
      {
        role: 'user',
        content: [{ toolResult: { toolUseId: 'c1', status: 'error', content: [{ text: 'No' }] } }],
      },
    ]),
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

test('each run has its task, and an outcome where its reward is all or nothing', async () => {
  const runs = [1, 0, 0.5].map((reward, trial) => ({ task_id: 7, trial, reward, traj: messages }));
  const { records, ofKind } = await runOf({ 'runs.json': runs });
  expect(records.flatMap(({ trace }) => trace['run_task'] ?? [])).toEqual(['7', '7', '7']);
  expect(records[0]?.trace['run_name']).toBe('Task 7, trial 0');
  expect(ofKind('outcome').map(({ trace }) => trace['outcome'])).toEqual([
    'passed',
    'failed',
    undefined,
  ]);
});

test("a request's system prompt and tools are readable from the start, and its reply is a message", async () => {
  const { call, ofKind } = await runOf({
    'chat.json': {
      request: {
        system: [{ type: 'text', text: 'Never double-book.' }],
        tools: [{ name: 'berths' }],
        messages,
      },
      response: {
        choices: [{ finish_reason: 'stop', message: { role: 'assistant', content: 'No.' } }],
      },
    },
  });
  const { records } = await call('records.list', { contract: { before: 'chat.json:0' } });
  expect(records.map(({ fields }) => fields['text'])).toEqual([
    'Never double-book.',
    '[{"name":"berths"}]',
  ]);
  expect(ofKind('message').at(-1)?.fields).toMatchObject({ text: 'No.', stop_reason: 'stop' });
});

test("a provider's own tools are calls with results, in the order in which they ran", async () => {
  const ran = (id: string, type: string, content: unknown, more: object = {}) => [
    { type: type === 'mcp' ? 'mcp_tool_use' : 'server_tool_use', id, name: type, input: {} },
    { type: `${type}_tool_result`, tool_use_id: id, content, ...more },
  ];
  const content = [
    { type: 'text', text: 'Looking.' },
    ...ran('a', 'web_search', [{ type: 'web_search_result', title: 'Pier 4 is shut' }]),
    ...ran('b', 'web_fetch', { type: 'web_fetch_tool_result_error', error_code: 'unavailable' }),
    ...ran('c', 'code_execution', { type: 'code_execution_result', return_code: 1 }),
    ...ran('d', 'mcp', 'Declined', { is_error: true }),
    { type: 'text', text: 'It is shut.' },
  ];
  const { call, results, records } = await runOf({
    'chat.json': [messages[0], { role: 'assistant', content }],
  });
  expect(results).toEqual([
    'web_search ok',
    'web_fetch error',
    'code_execution error',
    'mcp error',
  ]);
  expect([records[1], records.at(-1)].map((each) => each?.fields['text'])).toEqual([
    'Looking.',
    'It is shut.',
  ]);
  const found = await call('records.list', {
    contract: { before: records.at(-1)?.ref },
    filter: { search: 'Pier 4 is shut' },
  });
  expect(found.total).toBe(1);
});

test('a custom call, a refusal and reasoning beside the content are not lost', async () => {
  const custom = { id: 'c', type: 'custom', custom: { name: 'query', input: 'SELECT 1' } };
  const { calls, messages, ofKind } = await runOf({
    'chat.json': [
      {
        role: 'assistant',
        content: null,
        reasoning_content: 'Ask the table.',
        tool_calls: [custom],
      },
      { role: 'assistant', content: null, refusal: 'Not that.' },
      { role: 'assistant', content: [{ type: 'refusal', refusal: 'Nor that.' }] },
    ],
  });
  expect(calls).toEqual(['query SELECT 1']);
  expect(messages).toEqual(['generated Not that.', 'generated Nor that.']);
  expect(ofKind('reasoning')[0]?.fields['text']).toBe('Ask the table.');
});

test.each([
  ['{"error": "no such pier"}', 'error'],
  ['{"output": "Error executing tool"}', 'error'],
  ['An error occurred while running the tool. Please try again.', 'error'],
  ['{"error": null, "pier": 4}', 'ok'],
  ['{"job": 7, "error": "it failed last night"}', 'ok'],
])('the result %s is %s', async (content, status) => {
  const { results } = await runOf({ 'chat.json': [messages[1], { ...messages[2], content }] });
  expect(results).toEqual([`berths ${status}`]);
});

const traj = [...messages, { role: 'assistant', content: 'It is not.' }];

test('the whole log under a cutoff is the log as it stood then', async () => {
  const upTo = (length: number) =>
    jsonFiles({ 'run.json': { system: 'Be brief.', reward: 0, traj: traj.slice(0, length) } });
  const cuts = traj.map((_, last) => ({ files: upTo(last + 1), cutoff: String(last) }));
  await expectCutsToAgree({ whole: upTo(traj.length), cuts });
});

test("labels and a harness's notes are not in the agent's view", async () => {
  const noted = traj.map((message) => ({ ...message, metadata: 'UNSEEN-note' }));
  await expectOnlyInRecord({
    files: jsonFiles({ 'run.json': { info: 'UNSEEN-label', traj: noted } }),
    before: 'run.json:3',
    markers: ['UNSEEN-note', 'UNSEEN-label'],
  });
});
