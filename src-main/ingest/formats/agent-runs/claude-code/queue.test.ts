import { expect, test } from 'vitest';
import { at, toolResult, toolUse } from '../../../../testing/agent-runs.ts';
import { chained, type Step } from '../../../../testing/claude-chain.ts';
import { recordsOf } from '../../../../testing/records.ts';
import { jsonLines } from '../../../../testing/rows.ts';

const WORDS = 'Use the north quay.';
const queue = (operation: string, content?: string): Step => [
  'queue-operation',
  undefined,
  { uuid: undefined, operation, content },
];
const result: Step = ['user', [toolResult('moor', 'Moored.')]];
const answer: Step = ['assistant', 'Done.'];
const attachment = { type: 'queued_command', prompt: WORDS };

async function recordsWithWords(rest: Step[]) {
  const { call } = await recordsOf({
    'run.jsonl': jsonLines(
      chained([['assistant', [toolUse('moor', 'Bash', {})]], queue('enqueue', WORDS), ...rest]),
    ),
  });
  return (await call('records.list', { filter: { search: WORDS } })).records;
}

test('words that leave the queue mid-turn are said to the model then', async () => {
  expect(await recordsWithWords([queue('remove'), result, answer])).toMatchObject([
    { line: 2, kind: 'log_entry', context: 'queued' },
    {
      line: 2,
      kind: 'message',
      context: null,
      available_at: expect.stringContaining(at(3).slice(0, 19)) as string,
      trace: { provenance: 'authored' },
    },
  ]);
});

test.each(
  Object.entries({
    'come again as a prompt': [[result, answer, queue('dequeue'), ['user', WORDS], answer], [6]],
    'are logged where they are given': [
      [queue('remove'), result, ['attachment', undefined, { attachment }], answer],
      [5],
    ],
    'are given with a compaction': [
      [queue('remove'), result, ['user', 'A summary.', { isCompactSummary: true }], answer],
      [2],
    ],
    'are taken back': [[queue('popAll', WORDS), queue('remove'), result, answer], []],
    'leave the queue as the turn ends': [[result, queue('remove'), ['user', 'Next.'], answer], []],
    'never leave the queue': [[result, answer], []],
  } satisfies Record<string, [Step[], number[]]>),
)('words that %s are said once or not at all', async (_, [rest, lines]) => {
  const records = await recordsWithWords(rest);
  expect(records.filter(({ kind }) => kind === 'message').map(({ line }) => line)).toEqual(lines);
  expect(records[0]?.context).toBe('queued');
});
