import { expect, test } from 'vitest';
import { expectCutsToAgree, expectOnlyInRecord } from '../../../../testing/run-laws.ts';
import { jsonFiles, runOf, sampleLog } from '../../../../testing/samples.ts';

const PATH = 'ferry__a1/agent/trajectory.json';
const { log, markers } = sampleLog('atif', PATH);

const trajectory = (steps: object[], more: object = {}) => ({
  schema_version: 'ATIF-v1.7',
  session_id: 'run',
  agent: { name: 'any' },
  steps,
  ...more,
});
const says = (message: string, more: object = {}) => ({ source: 'agent', message, ...more });
const calling = (tools: string[], results: object[], more: object = {}) =>
  says('', {
    tool_calls: tools.map((name) => ({ tool_call_id: name, function_name: name, arguments: {} })),
    observation: { results },
    ...more,
  });

test('a converted run has true outcomes, and none of the words that its converter added', async () => {
  const { results, messages, ofKind } = await runOf({ [PATH]: log });
  expect(results).toEqual(['Read ok', 'Bash error', 'Bash denied']);
  expect(ofKind('tool_result')[1]?.fields).toMatchObject({
    output: 'Exit code 1\n1 failed',
    exit_code: '1',
  });
  expect(messages).toEqual([
    'authored Mend the timetable.',
    'generated I will look first.',
    'carried So far: a test fails.',
    'generated All done.',
  ]);
  expect(ofKind('reasoning')).toHaveLength(1);
});

test('a call was made without the result of another in the same response', async () => {
  const { call } = await runOf({ [PATH]: log });
  const resultsBefore = async (before: string) =>
    (await call('records.list', { contract: { before }, filter: { kinds: ['tool_result'] } }))
      .total;
  expect([await resultsBefore('test'), await resultsBefore('push')]).toEqual([0, 2]);
});

test('a step that is listed last and was taken first hides no other', async () => {
  const timestamp = (second) => `2031-02-03T09:00:${second}Z`;
  const early = calling(['read'], [{ content: 'Tides.' }], { message: 'Executed read read' });
  const { call, ofKind } = await runOf({
    'a.json': trajectory([
      calling(['edit'], [{ content: 'Saved.' }], { timestamp: timestamp(20) }),
      says('Done.', { timestamp: timestamp(30), metrics: {} }),
      { ...early, timestamp: timestamp(10) },
    ]),
  });
  const contract = { before: ofKind('message')[0].ref };
  const { total } = await call('records.list', { contract, filter: { kinds: ['tool_result'] } });
  expect(total).toBe(2);
});

const terminus = (...steps) => ({ 'a.json': trajectory(steps, { agent: { name: 'terminus-2' } }) });
const typing = (lines: string[], content: string) =>
  says('Plan.', {
    tool_calls: lines.map((line) => ({
      tool_call_id: line || 'done',
      function_name: line ? 'bash_command' : 'mark_task_complete',
      arguments: { keystrokes: `${line}\n` },
    })),
    observation: { results: [{ content }] },
  });

test("each of Terminus's commands has its own part of the screen, also when that comes late", async () => {
  const asks = 'Are you sure you want to mark the task as complete?';
  const { ofKind } = await runOf(
    terminus(
      typing(['pytest', 'make'], 'New Terminal Output:\n$ pytest\n1 failed\n$ make\n'),
      typing([], 'New Terminal Output:\nBuilt.'),
      typing(['ls', ''], `$ ls\ntides\n${asks}`),
    ),
  );
  expect(
    ofKind('tool_result').map(({ trace, fields }) => [trace.depends_on, fields.output]),
  ).toEqual([
    ['pytest', 'New Terminal Output:\n$ pytest\n1 failed\n'],
    ['make', '$ make\n'],
    ['make', 'New Terminal Output:\nBuilt.'],
    ['ls', '$ ls\ntides\n'],
    ['done', asks],
  ]);
});

test('only its task comes to Terminus from a person', async () => {
  const told = (message) => ({ source: 'user', message });
  const { messages } = await runOf(
    terminus(told('Mend it.'), typing([], 'No valid JSON found.'), told('So far all tests pass.')),
  );
  expect(messages).toEqual([
    'authored Mend it.',
    'generated Plan.',
    'carried No valid JSON found.',
    'carried So far all tests pass.',
  ]);
});

test.each([
  ['codex', 'Chunk ID: 1\nWall time: 1 seconds\nProcess exited with code 2\nOutput:\n', 'error'],
  ['codex', 'Wall time: 9 seconds\nProcess running with session ID 4', 'running'],
  ['claude-code', 'Blocked by hook\n\n[error] tool reported failure', 'denied'],
  ['mini-swe-agent', '<returncode>1</returncode>\n<output></output>', 'error'],
  ['openhands', 'no such file\n[The command completed with exit code 2.]', 'error'],
  ['any', 'The manual says:\nExit code 1 means a failure.', 'ok'],
])('from %s, the result %j is %s', async (name, content, status) => {
  const converted = trajectory([calling(['sh'], [{ content }])], { agent: { name } });
  expect((await runOf({ 'a.json': converted })).results).toEqual([`sh ${status}`]);
});

test('one screen for several commands answers the last of them, and says so', async () => {
  const step = calling(['first', 'second', 'mark_task_complete'], [{ content: '$' }]);
  const { ofKind } = await runOf({ 'a.json': trajectory([step]) });
  expect(ofKind('tool_result')).toMatchObject([
    { trace: { depends_on: 'second' }, caveats: [expect.stringContaining('all the calls')] },
  ]);
});

test('a sub-agent is an owner of its own, wherever its steps are', async () => {
  const ref = { content: 'Fine.', subagent_trajectory_ref: [{ trajectory_path: 'helper.json' }] };
  const { ofKind } = await runOf({
    'main.json': trajectory(
      [calling(['Task'], [ref]), says('aside', { extra: { is_sidechain: true } })],
      { subagent_trajectories: [trajectory([says('embedded')], { trajectory_id: 'inner' })] },
    ),
    'helper.json': trajectory([says('filed')]),
  });
  expect(
    Object.fromEntries(ofKind('message').map(({ fields, owner }) => [fields['text'], owner])),
  ).toEqual({
    aside: 'run/sidechain',
    embedded: 'run/inner',
    filed: 'run/helper',
  });
});

test('a continuation is a run apart, and repeats no call', async () => {
  const step = calling(['refund'], [{ content: 'Paid.' }]);
  const { calls, ofKind } = await runOf({
    'a.json': trajectory([step], { continued_trajectory_ref: 'b.json' }),
    'b.json': trajectory([{ ...step, is_copied_context: true }, says('On we go.')]),
  });
  expect(calls).toEqual(['refund {}']);
  expect(ofKind('inherited').map(({ owner }) => owner)).toEqual(['run:b.json', 'run:b.json']);
});

test('the whole log under a cutoff is the log as it stood then', async () => {
  const cuts = [1, 4, 5, 6].map((length) => ({
    files: jsonFiles({
      [PATH]: { ...log, steps: log.steps.slice(0, length), final_metrics: undefined },
    }),
    cutoff: log.steps[length - 1].timestamp,
  }));
  await expectCutsToAgree({ whole: jsonFiles({ [PATH]: log }), cuts });
});

test("what only the harness saw is not in the agent's view", async () => {
  await expectOnlyInRecord({ files: jsonFiles({ [PATH]: log }), before: 'ferry:step-7', markers });
});
