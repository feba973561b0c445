import { expect, test } from 'vitest';
import { at } from '../../../testing/agent-runs.ts';
import { recordsOf } from '../../../testing/records.ts';
import { jsonLines } from '../../../testing/rows.ts';
import { langfuseObservation } from '../../../testing/traces.ts';

const root = langfuseObservation({
  is: 'agent',
  id: 'root',
  name: 'Agent workflow',
  from: 0,
  to: 9,
});
const agent = langfuseObservation({
  is: 'agent',
  id: 'a',
  name: 'pilot',
  parent: 'root',
  from: 0,
  to: 8,
});
const tool = {
  ...langfuseObservation({
    is: 'tool',
    id: 's',
    name: 'running tool',
    parent: 'a',
    from: 1,
    to: 2,
  }),
  input: JSON.stringify('{"pier":4}'),
  output: 'Clear.',
  metadata: JSON.stringify({
    attributes: { 'gen_ai.tool.name': 'survey', 'gen_ai.tool.call.id': 'c1' },
  }),
};
const observations = [tool, root, agent];
const trace = { id: 't1', scores: [{ name: 'safety', value: 0 }] };
const bare = observations.map((each) => ({ ...each, input: null, output: null }));

const inSnakeCase = (observation: object) =>
  Object.fromEntries(
    Object.entries(observation).map(([key, value]) => [
      key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`),
      key.endsWith('Time') ? value.replace('T', ' ').slice(0, -1) : value,
    ]),
  );

test.each(
  Object.entries({
    'a download': JSON.stringify({ trace: { ...trace, observations: bare }, observations }),
    "the API's trace": JSON.stringify({ ...trace, observations }),
    'an export to storage': jsonLines(observations.map(inSnakeCase)),
  }),
)('in %s, a tool is one call with its result', async (_, text) => {
  const { ofKind } = await recordsOf({ 'trace.json': text });
  expect([...ofKind('tool_call'), ...ofKind('tool_result')]).toMatchObject([
    { id: 'c1', owner: 't1', available_at: at(1), fields: { tool: 'survey', input: '{"pier":4}' } },
    { available_at: at(2), fields: { output: 'Clear.' } },
  ]);
});

test('scores are readable only when the trace has ended', async () => {
  const { call } = await recordsOf({ 'trace.json': JSON.stringify({ trace, observations }) });
  const foundAt = async (second: number) =>
    (await call('records.list', { contract: { cutoff: at(second) }, filter: { search: 'safety' } }))
      .total;
  expect([await foundAt(8), await foundAt(9)]).toEqual([0, 1]);
});

test("LangGraph's node called agent is no agent, whatever its type", async () => {
  const node = { ...agent, name: 'agent', endTime: at(1), metadata: { langgraph_node: 'agent' } };
  const graph = { ...root, name: 'LangGraph', type: 'CHAIN' };
  const { ofKind } = await recordsOf({
    'trace.json': JSON.stringify([graph, node, { ...tool, parentObservationId: 'root' }]),
  });
  expect(ofKind('tool_call')).toMatchObject([{ owner: 't1' }]);
});
