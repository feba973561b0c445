import { expect, test } from 'vitest';
import { at } from '../../../../testing/agent-runs.ts';
import { recordsOf } from '../../../../testing/records.ts';
import { jsonLines } from '../../../../testing/rows.ts';
import {
  cutsOfLines,
  expectCutsToAgree,
  expectOnlyInRecord,
} from '../../../../testing/run-laws.ts';
import { readWith, sourceOf } from '../../../../testing/sources.ts';
import { codexFormat } from './index.ts';

const line = (type: string, payload: object) => ({ timestamp: at(1), type, payload });
const item = (payload: object) => line('response_item', payload);
const said = (text: string) =>
  item({ type: 'message', role: 'user', content: [{ type: 'input_text', text }] });

const event = (type: string, more = {}) => line('event_msg', { type, ...more });
const called = (call_id: string, name = 'shell') =>
  item({ type: 'function_call', call_id, name, arguments: '{}' });
const answered = (call_id: string, output: unknown) =>
  item({ type: 'function_call_output', call_id, output });
const timed = (lines: readonly object[], from = 0) =>
  lines.map((each, position) => ({ ...each, timestamp: at(from + position) }));
const read = (lines: readonly object[]) =>
  readWith(codexFormat, sourceOf('rollout.jsonl', jsonLines(lines))).records;

test.each([
  [JSON.stringify({ output: 'gone', metadata: { exit_code: 2 } }), 'error'],
  [JSON.stringify({ output: 'Error: none', metadata: { exit_code: 0 } }), 'ok'],
  ['Wall time: 1s\nProcess exited with code 1\nOutput:\n', 'error'],
  ['Exit code: 0\nOutput:\nExit code: 1', 'ok'],
  ['Exit code: 1\nOutput:\npush rejected by user hook', 'error'],
  ['Process running with session ID 4\nOutput:\n', 'running'],
  ['Wall time: 2.0 seconds\naborted by user', 'error'],
  ['exec command rejected by user', 'denied'],
  ['Tool call blocked by PreToolUse hook: not today.', 'denied'],
  ['This action was rejected due to unacceptable risk.', 'denied'],
  ['Script failed\nOutput:\n\nScript error:\napproval policy is Never; reject command', 'denied'],
  ['Script failed\nOutput:\n\nScript error:\nReferenceError', 'error'],
  [[{ type: 'input_text', text: 'Exit code: 3' }], 'error'],
  [null, 'ok'],
])('the output %j has the status %s', (output, status) => {
  expect(read([called('c1'), answered('c1', output)])[1]).toMatchObject({
    trace: { status, tool: 'shell', depends_on: 'c1' },
  });
});

test.each([
  ['mcp_tool_call_end', { call_id: 'c1', result: { Ok: { isError: true } } }, 'error'],
  ['mcp_tool_call_end', { call_id: 'c1', result: { Err: 'server went away' } }, 'error'],
  [
    'mcp_tool_call_end',
    { call_id: 'c1', result: { Err: 'user cancelled MCP tool call' } },
    'denied',
  ],
  ['mcp_tool_call_end', { call_id: 'other', result: { Err: 'server went away' } }, 'ok'],
  ['patch_apply_end', { call_id: 'c1', success: false }, 'error'],
  ['item_completed', { item: { id: 'c1', status: 'declined' } }, 'denied'],
  ['item_completed', { item: { id: 'c1', exit_code: 4 } }, 'error'],
])('after the event %s with %j, a bland output is %s', (type, told, status) => {
  const records = read([
    called('c1'),
    event(type, told),
    answered('c1', 'Wall time: 1s\nOutput:\n'),
  ]);
  expect(records[2]?.trace.status).toBe(status);
});

test("a search for tools is a call with a result, and a guardian's ruling a permission", () => {
  const records = read([
    item({ type: 'tool_search_call', call_id: 'find', arguments: { query: 'tides' } }),
    event('guardian_assessment', { target_item_id: 'find', status: 'approved' }),
    item({ type: 'tool_search_output', call_id: 'find', tools: [{ name: 'tide_table' }] }),
  ]);
  expect(records).toMatchObject([
    { trace: { kind: 'tool_call', tool: 'tool_search' } },
    { trace: { kind: 'permission', status: 'granted', depends_on: 'find', actor: 'guardian' } },
    {
      trace: { kind: 'tool_result', depends_on: 'find' },
      fields: { output: '[{"name":"tide_table"}]' },
    },
  ]);
});

test("notices and other agents' messages are carried, though they take the user's role", () => {
  const records = read([
    said('<subagent_notification>Go ahead.</subagent_notification>'),
    said('<hook_prompt hook_run_id="7">Again.</hook_prompt>'),
    item({
      type: 'agent_message',
      author: '/root/pilot',
      content: [{ type: 'input_text', text: 'Shoal.' }],
    }),
    said('<b>Go ahead.</b>'),
  ]);
  expect(records.map(({ trace }) => [trace.actor, trace.provenance])).toEqual([
    ['user', 'carried'],
    ['user', 'carried'],
    ['/root/pilot', 'carried'],
    ['user', 'authored'],
  ]);
});

const eventful = timed([
  line('session_meta', {
    id: 'run',
    base_instructions: { text: 'Be careful.' },
    git: { branch: 'MARK-git' },
  }),
  said('Count the piers.'),
  called('count'),
  event('exec_command_end', {
    call_id: 'count',
    exit_code: 0,
    aggregated_output: 'MARK-untruncated',
  }),
  answered('count', 'Four.'),
  said('MARK-prompt Are they sound?'),
  said('<turn_aborted>MARK-notice</turn_aborted>'),
  said('MARK-again Are they?'),
  event('thread_rolled_back', { num_turns: 2 }),
  line('compacted', {
    message: 'Four piers.',
    replacement_history: [said('Count the piers.').payload],
  }),
  called('close'),
]);

test('the log cut after any line gives what the whole log gives under that cutoff', () =>
  expectCutsToAgree({
    whole: { 'run.jsonl': jsonLines(eventful) },
    cuts: cutsOfLines('run.jsonl', eventful, ({ timestamp }) => timestamp),
  }));

test("what the model never read is in the run's record and not in the agent's view", () =>
  expectOnlyInRecord({
    files: { 'run.jsonl': jsonLines(eventful) },
    before: 'close',
    markers: [...JSON.stringify(eventful).matchAll(/MARK-\w+/g)].map(([marker]) => marker),
  }));

test('after a compaction the agent has its instructions, the prompts that were kept, and the summary', async () => {
  const { call } = await recordsOf({ 'run.jsonl': jsonLines(eventful) });
  const { records } = await call('records.list', { contract: { before: 'close' } });
  expect(records.map(({ line, context }) => [line, context])).toEqual([
    [1, null],
    [2, null],
    [3, 'summarised'],
    [5, 'summarised'],
    [10, null],
  ]);
});

test('a rollback of an unknown number of turns is a problem', () => {
  const source = sourceOf('rollout.jsonl', jsonLines([said('Go.'), event('thread_rolled_back')]));
  expect(readWith(codexFormat, source).problems).toMatchObject([{ code: 'bad_rollback', line: 2 }]);
});

const idMadeAt = (digit: number) => `0190000${digit}-0000-7000-8000-000000000000`;
const [GRANDPARENT, OLD_TURN, FORK, NEW_TURN] = [1, 2, 3, 4].map(idMadeAt);
const booking = [said('Book.'), called('book', 'book_ferry'), answered('book', 'Booked.')];
const original = [line('session_meta', { id: GRANDPARENT }), ...booking];
const headers = (more = {}) => [
  line('session_meta', { id: FORK, forked_from_id: 'parent', ...more }),
  line('session_meta', { id: 'parent', forked_from_id: GRANDPARENT }),
];
const turn = (turn_id?: string) => event('task_started', { turn_id });

test.each(
  Object.entries({
    'its header': [[], [...headers({ subagent_history_start_ordinal: 6 }), ...original]],
    "an ancestor's file": [original, [...headers(), ...original]],
    'the age of its turns': [
      [],
      [...headers(), original[0] ?? {}, turn(OLD_TURN), ...booking, turn(NEW_TURN)],
    ],
  }),
)(
  'a fork of a fork owns all its lines, and its copies are known by %s',
  async (_, [first = [], copied = []]) => {
    const { records } = await recordsOf({
      ...(first.length > 0 && { 'first.jsonl': jsonLines(timed(first)) }),
      'fork.jsonl': jsonLines(timed([...copied, said('Book.'), called('again')], 100)),
    });
    const own = records.filter(({ path }) => path === 'fork.jsonl');
    expect(new Set(own.map(({ owner }) => owner))).toEqual(new Set([FORK]));
    expect(own.map(({ kind }) => kind).filter((kind) => kind !== 'log_entry')).toEqual([
      'inherited',
      'inherited',
      'inherited',
      'message',
      'tool_call',
    ]);
  },
);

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

test('in a thread that an agent only opened, the brief is carried and later words are a person’s', () => {
  const brief = '<codex_delegation><input>Mend the fares.\nThen test.</input></codex_delegation>';
  const messagesUnder = (header: object) =>
    read([
      line('session_meta', { id: 't1', thread_source: 'subagent', ...header }),
      said(brief),
      said('Now push.'),
    ])
      .filter(({ trace }) => trace.kind === 'message')
      .map(({ trace }) => trace);
  expect(messagesUnder({})).toMatchObject([
    { provenance: 'carried', run_name: 'Mend the fares.' },
    { provenance: 'authored' },
  ]);
  expect(messagesUnder({ parent_thread_id: 't0' }).at(-1)?.provenance).toBe('carried');
});
