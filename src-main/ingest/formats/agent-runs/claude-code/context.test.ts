import { expect, test } from 'vitest';
import { at, toolResult, toolUse } from '../../../../testing/agent-runs.ts';
import { chained, type Step } from '../../../../testing/claude-chain.ts';
import { recordsOf } from '../../../../testing/records.ts';
import { jsonLines } from '../../../../testing/rows.ts';
import {
  cutsOfLines,
  expectCutsToAgree,
  expectOnlyInRecord,
} from '../../../../testing/run-laws.ts';

const bash = (id: string, command = id) => [toolUse(id, 'Bash', { command })];
const attached = (attachment: object, more = {}): Step => [
  'attachment',
  undefined,
  { attachment, ...more },
];

/** Seconds 1 to 13. The second prompt is taken back, and the rest is compacted. */
const eventful = chained([
  ['user', 'Repaint the buoys.', { gitBranch: 'MARK-branch' }],
  ['assistant', bash('look')],
  ['user', [toolResult('look', 'Nine buoys.')], { toolUseResult: { stdout: 'MARK-details' } }],
  ['user', 'MARK-prompt Are the chains sound?'],
  ['assistant', bash('chains')],
  ['user', [toolResult('chains', 'MARK-result rusted', true)]],
  ['user', 'Go on.', { parentUuid: 'u3' }],
  attached({ type: 'hook_system_message', content: 'MARK-hook' }),
  ['queue-operation', undefined, { uuid: undefined, operation: 'enqueue', content: 'MARK-queued' }],
  ['system', undefined, { subtype: 'compact_boundary', parentUuid: null, logicalParentUuid: 'u8' }],
  ['user', 'So far: nine buoys.', { isCompactSummary: true }],
  ['assistant', 'MARK-overloaded', { isApiErrorMessage: true }],
  ['assistant', bash('paint')],
]);

async function viewsOf(lines: readonly object[]) {
  const { call } = await recordsOf({ 'run.jsonl': jsonLines(lines) });
  return async (contract: { before?: string; cutoff?: string }) => {
    const { records } = await call('records.list', { contract });
    return records.map(({ id, context }) => [id, context].filter(Boolean).join(' '));
  };
}

test('the log cut after any line gives what the whole log gives under that cutoff', () =>
  expectCutsToAgree({
    whole: { 'run.jsonl': jsonLines(eventful) },
    cuts: cutsOfLines('run.jsonl', eventful, ({ timestamp }) => timestamp),
  }));

test("what the model never read is in the run's record and not in the agent's view", () =>
  expectOnlyInRecord({
    files: { 'run.jsonl': jsonLines(eventful) },
    before: 'paint',
    markers: [...JSON.stringify(eventful).matchAll(/MARK-\w+/g)].map(([marker]) => marker),
  }));

test('a turn is marked as rewound or summarised only from the moment when it was', async () => {
  const idsUnder = await viewsOf(eventful);
  expect(await idsUnder({ before: 'chains:result' })).toEqual([
    'u1',
    'look',
    'look:result',
    'u4',
    'chains',
  ]);
  expect((await idsUnder({ cutoff: at(7) })).slice(2)).toEqual([
    'look:result',
    'u4 rewound',
    'chains rewound',
    'chains:result rewound',
    'u7',
  ]);
  expect(await idsUnder({ before: 'paint' })).toEqual([
    'u1 summarised',
    'look summarised',
    'look:result summarised',
    'u7 summarised',
    'u11',
  ]);
});

test('going back to an abandoned branch restores it, and a new first prompt drops everything', async () => {
  const idsUnder = await viewsOf(
    chained([
      ['user', 'Start.'],
      ['assistant', 'Started.'],
      ['user', 'North.'],
      ['assistant', 'Gone north.'],
      ['user', 'South.', { parentUuid: 'u2' }],
      ['user', 'Further north.', { parentUuid: 'u4' }],
      ['assistant', 'Gone further.'],
      ['user', 'Start again.', { parentUuid: null }],
      ['assistant', 'Started again.'],
    ]),
  );
  expect(await idsUnder({ before: 'u7' })).toEqual(['u1', 'u2', 'u3', 'u4', 'u6']);
  expect(await idsUnder({ before: 'u9' })).toEqual(['u8']);
});

test("parallel calls are no rewind, and one response's calls do not see each other's results", async () => {
  const inOneResponse = (id: string, more = {}): Step => [
    'assistant',
    undefined,
    { message: { id: 'one', role: 'assistant', content: bash(id) }, ...more },
  ];
  const idsUnder = await viewsOf(
    chained([
      ['user', 'Sound both channels.'],
      inOneResponse('east'),
      ['user', [toolResult('east', 'Four metres.')]],
      inOneResponse('west', { parentUuid: 'u2' }),
      ['user', [toolResult('west', 'Two metres.')]],
      ['assistant', 'East is deeper.', { parentUuid: 'u3' }],
    ]),
  );
  expect(await idsUnder({ before: 'west' })).toEqual(['u1', 'east']);
  expect(await idsUnder({ before: 'u6' })).toEqual([
    'u1',
    'east',
    'east:result',
    'west',
    'west:result',
  ]);
});

test('a message typed during a call is readable only from where the model was given it', async () => {
  const idsUnder = await viewsOf(
    chained([
      ['user', 'Open the sluice.'],
      ['assistant', 'Opening.', { timestamp: at(20) }],
      attached({ type: 'queued_command', commandMode: 'prompt', prompt: 'Wait!' }),
      attached({ type: 'edited_text_file', snippet: 'level=high' }, { timestamp: at(21) }),
      ['assistant', 'Waiting.', { timestamp: at(22) }],
    ]),
  );
  expect(await idsUnder({ before: 'u2' })).toEqual(['u1']);
  expect(await idsUnder({ before: 'u5' })).toEqual(['u1', 'u2', 'u3', 'u4']);
});

test('a compaction spares the lines that it says it keeps', async () => {
  const compactMetadata = { preservedSegment: { headUuid: 'u2', tailUuid: 'u3' } };
  const idsUnder = await viewsOf(
    chained([
      ['user', 'Old.'],
      ['assistant', 'Kept.'],
      ['user', 'Kept too.'],
      ['system', undefined, { subtype: 'compact_boundary', parentUuid: null, compactMetadata }],
      ['assistant', 'Next.'],
    ]),
  );
  expect(await idsUnder({ before: 'u5' })).toEqual(['u1 summarised', 'u2', 'u3']);
});

test('a tool that the provider runs answers within the response, and the model reads on', async () => {
  const part = (block: object): Step => [
    'assistant',
    undefined,
    { message: { id: 'one', content: [block] } },
  ];
  const idsUnder = await viewsOf(
    chained([
      part({ type: 'text', text: 'Looking.' }),
      part({ type: 'server_tool_use', id: 'search', name: 'web_search', input: {} }),
      part({ type: 'web_search_tool_result', tool_use_id: 'search', content: [] }),
      part({ type: 'text', text: 'Nothing found.' }),
    ]),
  );
  expect(await idsUnder({ before: 'u4' })).toEqual(['u1', 'search', 'search:result']);
});
