import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { at, toolResult, toolUse } from '../../../../testing/agent-runs.ts';
import { chained, type Step } from '../../../../testing/claude-chain.ts';
import { recordsOf } from '../../../../testing/records.ts';
import { jsonLines } from '../../../../testing/rows.ts';

const booking: Step[] = [
  ['user', 'Book the ferry.'],
  ['assistant', [toolUse('book', 'book_ferry', {})]],
  ['user', [toolResult('book', 'Booked as F-12.')]],
];
const goingOn = (second: number): Step => [
  'assistant',
  'Done.',
  { uuid: `own${second}`, timestamp: at(second) },
];
const original = chained(booking, 'z-first');
const fork = chained([...booking, goingOn(60)], 'a-fork');

test.each(
  Object.entries({
    'that does not say so': [original, fork],
    'whose original went on': [chained([...booking, goingOn(30)], 'z-first'), fork],
    "that keeps the original's session on the copies": [original, [...original, fork[3]]],
    'that names its original, which went on later': [
      chained([...booking, goingOn(90)], 'z-first'),
      fork.map((line, at) => (at < 3 ? { ...line, forkedFrom: { sessionId: 'z-first' } } : line)),
    ],
  }),
)('a fork %s can read the booking, and did not make it', async (_, [first = [], second = []]) => {
  const { call, ofKind } = await recordsOf({
    'a.jsonl': jsonLines(second),
    'z.jsonl': jsonLines(first),
  });
  const ownersWith = async (filter: object, contract = {}) =>
    (await call('records.list', { filter, contract })).records.map(({ owner }) => owner);
  expect(await ownersWith({ where: [{ field: 'tool', value: 'book_ferry' }] })).toEqual([
    'z-first',
    'z-first',
  ]);
  expect(await ownersWith({ search: 'F-12' }, { before: 'own60' })).toEqual(['a-fork']);
  expect(ofKind('inherited')[0]?.trace['inherited_from']).toBe('z-first');
});

test.each([
  ['z.jsonl.gz', gzipSync(jsonLines(original))],
  ['z.jsonl', Buffer.from(`\uFEFF${jsonLines(original)}`, 'utf16le')],
])(
  'a fork knows its original in %s, whose ids are hidden until it is decoded',
  async (path, bytes) => {
    const { ofKind } = await recordsOf({ 'a.jsonl': jsonLines(fork), [path]: bytes });
    expect(ofKind('tool_call')).toMatchObject([{ owner: 'z-first' }]);
  },
);

test('a sub-agent that starts from a copy of its parent inherits it', async () => {
  const copy = chained([...booking, goingOn(60)], 'z-first');
  const { ofKind } = await recordsOf({
    'agent-k.jsonl': jsonLines(copy.map((line) => ({ ...line, agentId: 'k', isSidechain: true }))),
    'z.jsonl': jsonLines(original),
  });
  expect(ofKind('tool_call')).toMatchObject([{ owner: 'z-first' }]);
  expect(ofKind('inherited').map(({ owner }) => owner)).toEqual(Array(3).fill('z-first/agent-k'));
});

test('a line that is written twice, or in two copies of one log, is counted once and listed', async () => {
  const { ofKind, problems } = await recordsOf({
    'early.jsonl': jsonLines(original.slice(0, 2)),
    'late.jsonl': jsonLines([...original, original[1]]),
  });
  expect(ofKind('tool_call')).toMatchObject([{ path: 'late.jsonl' }]);
  expect(problems).toMatchObject([
    {
      code: 'repeated_line',
      path: 'early.jsonl',
      message: expect.stringContaining('late.jsonl') as string,
    },
    { code: 'repeated_line', line: 4, message: expect.stringContaining('line 2') as string },
  ]);
});

test('a title belongs to the run that holds its leaf, or to none', async () => {
  const title = (leafUuid: string) => ({ type: 'summary', summary: `About ${leafUuid}`, leafUuid });
  const { ofKind } = await recordsOf({
    'first.jsonl': jsonLines(original),
    'other.jsonl': jsonLines([
      title('u3'),
      title('gone'),
      ...chained([['user', 'Hello.', { uuid: 'x' }]], 'other'),
    ]),
  });
  expect(ofKind('log_entry').map(({ owner, trace }) => [owner, trace['run_name']])).toEqual([
    ['z-first', 'About u3'],
    [null, undefined],
  ]);
});

test('a sub-agent is named by its brief, or by the note beside its file', async () => {
  const subAgent = (agentId: string, prompt: string) =>
    jsonLines(chained([['user', prompt, { agentId, isSidechain: true, uuid: agentId }]]));
  const brief = toolUse('go', 'Agent', { description: 'Read the tides', prompt: 'Tides, please.' });
  const { records, problems } = await recordsOf({
    'run-1.jsonl': jsonLines(chained([['assistant', [brief]]])),
    'run-1/subagents/agent-t.jsonl': subAgent('t', 'Tides, please.'),
    'run-1/subagents/agent-w.jsonl': subAgent('w', 'Winds, please.'),
    'run-1/subagents/agent-w.meta.json': '{"agentType":"Explore","description":"Read the winds"}',
  });
  expect(problems).toEqual([]);
  expect(
    records.flatMap(({ owner, trace }) => (trace['run_name'] ? [[owner, trace['run_name']]] : [])),
  ).toEqual([
    ['run-1/agent-t', 'Read the tides'],
    ['run-1/agent-w', 'Read the winds'],
  ]);
});
