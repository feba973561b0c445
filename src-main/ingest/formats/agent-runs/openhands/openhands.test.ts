import { expect, test } from 'vitest';
import { sha256Of } from '../../../../model/bytes.ts';
import { at } from '../../../../testing/agent-runs.ts';
import { recordsOf } from '../../../../testing/records.ts';
import {
  cutsOfLines,
  expectCutsToAgree,
  expectOnlyInRecord,
} from '../../../../testing/run-laws.ts';
import { jsonLines } from '../../../../testing/rows.ts';
import { jsonFiles, runOf, sampleLog } from '../../../../testing/samples.ts';

const PATH = 'ferry.json';
const { log, markers } = sampleLog('openhands', PATH);
const RESULTS = [
  'str_replace_editor ok',
  'execute_bash denied',
  'execute_bash error',
  'delegate ok',
  'execute_bash running',
];

const text = (words: string) => [{ type: 'text', text: words }];
const action = (id: string) => ({
  kind: 'ActionEvent',
  source: 'agent',
  tool_name: 'terminal',
  tool_call_id: id,
  tool_call: { arguments: JSON.stringify({ command: id }) },
});
const answer = (id: string, kind: string, more: object) => ({
  kind,
  source: 'environment',
  tool_name: 'terminal',
  tool_call_id: id,
  ...more,
});
const sdkEvents = [
  { kind: 'SystemPromptEvent', source: 'agent', system_prompt: text('You use a shell.')[0] },
  {
    kind: 'MessageEvent',
    source: 'user',
    llm_message: { content: text('Test it.') },
    extended_content: text('A skill.'),
  },
  action('test'),
  answer('test', 'ObservationEvent', {
    observation: { content: text('1 failed'), exit_code: 1, old_content: 'UNSEEN-old' },
  }),
  action('wipe'),
  answer('wipe', 'UserRejectObservation', { rejection_reason: 'Not that.' }),
  { kind: 'ConversationStateUpdateEvent', source: 'environment', value: 'UNSEEN-state' },
  {
    kind: 'Condensation',
    source: 'environment',
    forgotten_event_ids: ['e2', 'e3'],
    summary: 'A test fails.',
  },
  action('typo'),
  answer('typo', 'AgentErrorEvent', { error: 'No such tool.' }),
].map((event, second) => ({ id: `e${second}`, timestamp: at(second), ...event }));
const sdkFolder = (length = Infinity) =>
  Object.fromEntries(
    sdkEvents
      .slice(0, length)
      .map((event, n) => [`talk/events/event-0000${n}-${event.id}.json`, event]),
  );

test.each(
  Object.entries({
    'a list': { [PATH]: log },
    'a list whose absent members are null': {
      [PATH]: log.map((event: object) => ({
        action: null,
        observation: null,
        kind: null,
        ...event,
      })),
    },
    "an evaluation's output": { 'output.json': { instance_id: 'ferry-7', history: log } },
    'a session folder with its cache': {
      ...Object.fromEntries(
        log.map((event: { id: number }) => [`s1/events/${event.id}.json`, event]),
      ),
      's1/event_cache/0-25.json': log,
    },
  }),
)('%s of 0.x events gives each call once, with its true outcome', async (_, files) => {
  const { formats, results, calls, ofKind } = await runOf(files);
  expect([formats, results, calls.length]).toEqual([['openhands'], RESULTS, 6]);
  expect(ofKind('permission').map(({ trace }) => trace.status)).toEqual(['requested', 'denied']);
  const [main, delegate] = new Set(ofKind('tool_call').map(({ owner }) => owner));
  expect(delegate).toBe(`${main}/Checker`);
});

test("an evaluation's report is the outcome of its task", async () => {
  const { records } = await runOf({
    'output.json': { instance_id: 'ferry-7', history: log, report: { resolved: true } },
  });
  expect([records[0]?.trace['run_task'], records.at(-1)?.trace['outcome']]).toEqual([
    'ferry-7',
    'passed',
  ]);
});

test("the SDK's folder is one run, whose results find their calls in other files", async () => {
  const { results, messages, ofKind, records } = await runOf(sdkFolder());
  expect(new Set(records.map(({ owner }) => owner))).toEqual(new Set(['talk']));
  expect(results).toEqual(['terminal error', 'terminal denied', 'terminal error']);
  expect(ofKind('tool_result').map(({ trace }) => trace.depends_on)).toEqual([
    'test',
    'wipe',
    'typo',
  ]);
  expect(messages.slice(1)).toEqual([
    'authored Test it.',
    'carried A skill.',
    'carried A test fails.',
  ]);
});

test('a condensation leaves only the events that it names summarised', async () => {
  const { call } = await runOf(sdkFolder());
  const { records } = await call('records.list', { contract: { before: 'typo' } });
  const summarised = records.filter(({ context }) => context === 'summarised');
  expect(summarised.map(({ id }) => id)).toEqual(['test', 'test:result']);
});

test('an event that fails its manifest steers no other', async () => {
  const files = jsonFiles(sdkFolder());
  const digestOf = (path: string) =>
    sha256Of(path.endsWith('-e4.json') ? 'other' : (files[path] ?? ''));
  const SHA256SUMS = Object.keys(files)
    .map((path) => `${digestOf(path)}  ${path}\n`)
    .join('');
  const { ofKind } = await recordsOf({ ...files, SHA256SUMS });
  expect(ofKind('tool_result').map(({ trace }) => trace.depends_on)).toEqual([
    'test',
    undefined,
    'typo',
  ]);
});

test('the whole list under a cutoff is the list as it stood then', async () => {
  const events = log.map((event: object, second: number) => ({ ...event, timestamp: at(second) }));
  const cuts = cutsOfLines('ferry.jsonl', events, (_, second) => at(second));
  await expectCutsToAgree({ whole: { 'ferry.jsonl': jsonLines(events) }, cuts });
});

test('the whole folder under a cutoff is the folder as it stood then', async () => {
  const cuts = sdkEvents.map((_, last) => ({
    files: jsonFiles(sdkFolder(last + 1)),
    cutoff: at(last),
  }));
  await expectCutsToAgree({ whole: jsonFiles(sdkFolder()), cuts });
});

test("what only the harness or a delegate saw is not in the agent's view", async () => {
  await expectOnlyInRecord({ files: jsonFiles({ [PATH]: log }), before: 'finish', markers });
  await expectOnlyInRecord({
    files: jsonFiles(sdkFolder()),
    before: 'typo',
    markers: ['UNSEEN-old', 'UNSEEN-state'],
  });
});
