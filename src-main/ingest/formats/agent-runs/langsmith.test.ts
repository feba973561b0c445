import { expect, test } from 'vitest';
import { at } from '../../../testing/agent-runs.ts';
import { recordsOf } from '../../../testing/records.ts';
import { jsonLines } from '../../../testing/rows.ts';
import { expectOnlyInRecord } from '../../../testing/run-laws.ts';
import { asksFor, langsmithRun, says, type Sketch } from '../../../testing/traces.ts';

function run(
  is: Sketch['is'],
  id: string,
  parent: string | undefined,
  from: number,
  more: object = {},
) {
  const { post, patch } = langsmithRun({
    is,
    id,
    name: id,
    parent,
    from,
    to: parent ? from + 1 : 30,
  });
  return { ...post, ...patch, ...more };
}

const message = {
  content: 'Clear.',
  tool_call_id: 'c1',
  type: 'tool',
  artifact: 'UNSEEN-ARTIFACT',
};
const root = run('other', 'root', undefined, 0, { feedback_stats: { note: 'UNSEEN-FEEDBACK' } });
const children = [
  run('model', 'ask', 'root', 1, {
    outputs: { generations: [[{ message: asksFor('c1', 'survey', { pier: 4 }) }]] },
  }),
  run('tool', 'survey', 'root', 3, {
    inputs: { input: "{'pier': 4}" },
    outputs: { output: message },
  }),
  run('tool', 'release', 'root', 5),
];

test.each(
  Object.entries({
    'a run a line': jsonLines([root, ...children]),
    'the answer of a query': JSON.stringify({ runs: [root, ...children] }, null, 1),
    'a tree': JSON.stringify({ ...root, child_runs: children }),
  }),
)('in %s, a call has the arguments that the model wrote, and times are UTC', async (_, text) => {
  const { ofKind, problems } = await recordsOf({ 'runs.json': text });
  expect([ofKind('tool_call')[0], ofKind('tool_result')[0]]).toMatchObject([
    { id: 'c1', owner: 't1', available_at: at(3), fields: { input: '{"pier":4}' } },
    { available_at: at(4), fields: { output: 'Clear.', status: 'ok' } },
  ]);
  expect(ofKind('outcome')).toMatchObject([{ available_at: at(30) }]);
  expect(problems).toEqual([]);
});

test("feedback and a tool's artifact never reach the model", async () => {
  const files = { 'runs.jsonl': jsonLines([root, ...children]) };
  await expectOnlyInRecord({
    files,
    before: 'release:call',
    markers: ['UNSEEN-ARTIFACT', 'UNSEEN-FEEDBACK'],
  });
});

test("runs that name no trace are their root's, and its output gives the words", async () => {
  const outputs = { messages: [says('user', 'Go.'), { type: 'ai', content: 'Gone.' }] };
  const runs = [{ ...root, outputs }, children[2]].map((each) => ({
    ...each,
    trace_id: undefined,
  }));
  const { records, ofKind } = await recordsOf({ 'runs.jsonl': jsonLines(runs) });
  expect(new Set(records.map(({ owner }) => owner))).toEqual(new Set(['root']));
  expect(ofKind('message')).toMatchObject([
    { fields: { text: 'Go.' } },
    { available_at: at(30), fields: { text: 'Gone.' } },
  ]);
});

test('a graph that is the node of another is a sub-agent, and a plain node is none', async () => {
  const node = (id: string, parent: string, from: number) =>
    run('other', id, parent, from, { extra: { metadata: { langgraph_node: id } } });
  const { ofKind } = await recordsOf({
    'runs.jsonl': jsonLines([
      root,
      node('diver', 'root', 1),
      run('other', 'graph', 'diver', 1, { name: 'LangGraph' }),
      node('gear', 'graph', 1),
      run('tool', 'dive', 'gear', 1),
      node('tools', 'root', 3),
      run('tool', 'release', 'tools', 3),
    ]),
  });
  expect(ofKind('tool_call').map(({ owner }) => owner)).toEqual(['t1/diver-graph', 't1']);
});
