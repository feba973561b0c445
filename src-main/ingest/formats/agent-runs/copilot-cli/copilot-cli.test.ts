import { expect, test } from 'vitest';
import { at } from '../../../../testing/agent-runs.ts';
import { recordsOf } from '../../../../testing/records.ts';
import { jsonLines } from '../../../../testing/rows.ts';
import {
  cutsOfLines,
  expectCutsToAgree,
  expectOnlyInRecord,
} from '../../../../testing/run-laws.ts';

type Event = [type: string, data: object, agentId?: string];

const logOf = (...events: Event[]) =>
  [['session.start', { sessionId: 's1', context: { cwd: '/quay' } }] as Event, ...events].map(
    ([type, data, agentId], second) => ({
      type,
      data,
      agentId,
      id: `e${second}`,
      timestamp: at(second),
    }),
  );
const start = (toolCallId: string, toolName = 'bash', input: object = { command: toolCallId }) => ({
  toolCallId,
  toolName,
  arguments: input,
});
const done = (toolCallId: string, content: string, detailedContent = '') => ({
  toolCallId,
  success: true,
  result: { content, detailedContent },
});

const events = logOf(
  ['user.message', { content: 'Check the tides.', transformedContent: '<now/> Check the tides.' }],
  [
    'assistant.message',
    { content: 'Asking.', reasoningText: 'Hm.', toolRequests: [{ toolCallId: 'task' }] },
  ],
  ['tool.execution_start', start('task', 'task', { prompt: 'Dive at pier 4.' })],
  ['subagent.started', { toolCallId: 'task', agentName: 'diver' }, 'task'],
  ['tool.execution_start', start('dive'), 'task'],
  ['tool.execution_complete', done('dive', 'UNSEEN-WRECK')],
  [
    'tool.execution_complete',
    { ...done('task', 'Clear.', 'UNSEEN-DETAIL'), toolTelemetry: 'UNSEEN-TELEMETRY' },
  ],
  ['user.message', { content: 'UNSEEN-REWOUND' }],
  ['session.snapshot_rewind', { upToEventId: 'e8' }],
  ['session.info', { message: 'UNSEEN-NOTICE' }],
  ['tool.execution_start', start('sail')],
  ['permission.requested', { requestId: 'r', permissionRequest: { toolCallId: 'sail' } }],
  ['permission.completed', { requestId: 'r', result: { kind: 'denied-interactively-by-user' } }],
  [
    'tool.execution_complete',
    { toolCallId: 'sail', success: false, error: { message: 'Not today.' } },
  ],
  ['session.shutdown', { codeChanges: 'UNSEEN-TOTALS' }],
);
const files = { 'events.jsonl': jsonLines(events) };

test('an announced call counts once, and a sub-agent has its own calls and its brief', async () => {
  const { ofKind } = await recordsOf(files);
  expect(ofKind('tool_call').map(({ id, owner, fields }) => [id, owner, fields['cwd']])).toEqual([
    ['task', 's1', '/quay'],
    ['dive', 's1/task', '/quay'],
    ['sail', 's1', '/quay'],
  ]);
  expect(ofKind('message').filter(({ owner }) => owner === 's1/task')).toMatchObject([
    { fields: { text: 'Dive at pier 4.', provenance: 'carried' } },
  ]);
});

test('a permission is tied to its call, and a refusal makes the result denied', async () => {
  const { ofKind } = await recordsOf(files);
  expect(
    [...ofKind('permission'), ofKind('tool_result').at(-1)].map((record) => record?.trace),
  ).toMatchObject([
    { status: 'requested', depends_on: 'sail' },
    { status: 'denied', depends_on: 'sail', actor: 'user' },
    { status: 'denied', depends_on: 'sail' },
  ]);
});

test('the whole log under a cutoff is the log as it stood then', async () => {
  const cuts = cutsOfLines('events.jsonl', events, ({ timestamp }) => timestamp);
  await expectCutsToAgree({ whole: files, cuts });
});

test("what is for the screen, rewound or a sub-agent's is not in the view of the agent", async () => {
  const markers = ['WRECK', 'DETAIL', 'TELEMETRY', 'REWOUND', 'NOTICE', 'TOTALS'].map(
    (name) => `UNSEEN-${name}`,
  );
  await expectOnlyInRecord({ files, before: 'sail', markers });
});

test.each([
  ['bash', 'No.\n<exited with exit code 2>', 'error'],
  ['bash', 'No.\n<shellId: 0 completed with exit code 1>', 'error'],
  ['bash', '<exited with exit code 2>\nYes.\n<exited with exit code 0>', 'ok'],
  ['bash', '<command with shellId: 3 is still running after 30 seconds.>', 'running'],
  ['view', '<exited with exit code 2>', 'ok'],
])('%s that gives %j is %s', async (tool, content, status) => {
  const log = logOf(
    ['tool.execution_start', start('c', tool)],
    ['tool.execution_complete', done('c', content)],
  );
  const { ofKind } = await recordsOf({ 'events.jsonl': jsonLines(log) });
  expect(ofKind('tool_result')).toMatchObject([{ trace: { status } }]);
});

test("only what a person typed is a person's, and a compaction spares the system prompt", async () => {
  const log = logOf(
    ['system.message', { content: 'Steer.' }],
    ['user.message', { content: 'Go.' }],
    ['session.compaction_complete', { success: true, summaryContent: 'So far' }],
    ['user.message', { content: 'How to moor', source: 'skill-mooring' }],
    ['system.notification', { content: 'A shell ended.' }],
  );
  const { ofKind } = await recordsOf({ 'events.jsonl': jsonLines(log) });
  expect(
    ofKind('message').map(({ trace, context }) => [trace.provenance, context ?? 'had'].join()),
  ).toEqual(['authored,had', 'authored,summarised', ...Array(3).fill('carried,had')]);
});
