import { expect, test } from 'vitest';
import { at } from '../../../../testing/agent-runs.ts';
import { recordsOf } from '../../../../testing/records.ts';
import { jsonLines } from '../../../../testing/rows.ts';
import { expectCutsToAgree } from '../../../../testing/run-laws.ts';
import {
  asksFor,
  attributesOf,
  nanos,
  otlpBatch,
  otlpSpan,
  says,
} from '../../../../testing/traces.ts';

function span(id: string, from: number, values: object, more: object = {}) {
  const bare = otlpSpan({ id, name: id, is: 'other', from, to: from + 2 });
  return { ...bare, attributes: attributesOf(values), ...more };
}

const event = (name: string, second: number, values: object) => ({
  name,
  timeUnixNano: nanos(second),
  attributes: attributesOf(values),
});
const read = (...spans: object[]) =>
  recordsOf({ 'spans.json': JSON.stringify(otlpBatch(...spans)) });
const [input, output] = ['{"pier":4}', 'Clear.'];

test.each(
  Object.entries({
    'Pydantic AI': [{ 'gen_ai.tool.name': 'survey', tool_arguments: input, tool_response: output }],
    'the AI SDK': [
      {
        'ai.operationId': 'ai.toolCall',
        'ai.toolCall.name': 'survey',
        'ai.toolCall.args': input,
        'ai.toolCall.result': '"Clear."',
      },
    ],
    OpenLLMetry: [
      {
        'traceloop.span.kind': 'tool',
        'traceloop.entity.name': 'survey',
        'traceloop.entity.input': input,
        'traceloop.entity.output': output,
      },
    ],
    MLflow: [
      { 'mlflow.spanType': '"TOOL"', 'mlflow.spanInputs': input, 'mlflow.spanOutputs': output },
    ],
    Strands: [
      { 'gen_ai.operation.name': 'execute_tool' },
      {
        events: [
          event('gen_ai.tool.message', 0, { content: input }),
          event('gen_ai.choice', 2, { message: output }),
        ],
      },
    ],
  }),
)("a tool's span from %s is a call with its result", async (_, [values = {}, more]) => {
  const { records } = await read(span('survey', 0, values, more));
  expect(records.map(({ fields }) => fields)).toMatchObject([
    { tool: 'survey', input },
    { tool: 'survey', output, status: 'ok' },
  ]);
});

test('a client and its server make one call', async () => {
  const named = { 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': 'survey' };
  const { ofKind } = await read(
    span('client', 0, named),
    span('server', 0, named, { parentSpanId: 'client' }),
  );
  expect(ofKind('tool_call')).toHaveLength(1);
});

test('messages in events are read, each no earlier than its event', async () => {
  const events = [
    event('gen_ai.system.message', 0, { content: 'Steer.' }),
    event('gen_ai.user.message', 1, { content: '[{"text":"Go."}]' }),
    event('gen_ai.choice', 2, { message: '[{"text":"Aye."}]', finish_reason: 'end_turn' }),
  ];
  const { ofKind } = await read(span('chat', 0, {}, { events }));
  expect(
    ofKind('message').map(({ available_at, fields }) => [
      available_at?.slice(17, 19),
      fields['role'],
      fields['text'],
    ]),
  ).toEqual([
    ['00', 'system', 'Steer.'],
    ['01', 'user', 'Go.'],
    ['02', 'assistant', 'Aye.'],
  ]);
});

test('a result that only the next prompt holds answers its call from then on', async () => {
  const request = asksFor('c1', 'survey', { pier: 4 });
  const response = {
    role: 'tool',
    parts: [{ type: 'tool_call_response', id: 'c1', response: 'A wreck.' }],
  };
  const prompt = (id: string, from: number) =>
    span(id, from, { 'gen_ai.input.messages': [request, response] });
  const { ofKind } = await read(
    span('ask', 0, { 'gen_ai.output.messages': [request] }),
    span('run', 3, { 'gen_ai.tool.name': 'survey' }),
    prompt('next', 6),
    prompt('last', 9),
  );
  expect(ofKind('tool_call')).toMatchObject([{ id: 'run:call', fields: { input } }]);
  expect(ofKind('tool_result')).toMatchObject([
    {
      trace: { depends_on: 'run:call' },
      fields: { output: 'A wreck.' },
      available_at: expect.stringContaining(':06.'),
    },
  ]);
  expect(ofKind('message')).toEqual([]);
});

test('the agents of a workflow are each their own, and hand back only their answer', async () => {
  const agent = (name: string, parentSpanId: string, more: object = {}) =>
    span(name, 1, { 'gen_ai.operation.name': 'invoke_agent', ...more }, { parentSpanId });
  const { ofKind } = await read(
    span('flow', 0, { 'gen_ai.operation.name': 'invoke_workflow' }),
    agent('pilot', 'flow'),
    agent('diver', 'pilot', {
      'gen_ai.output.messages': [says('tool', 'A wreck.'), says('assistant', 'All clear.')],
    }),
  );
  expect(ofKind('message').map(({ owner, fields }) => `${owner}: ${fields['text']}`)).toEqual([
    't1/pilot-pilot/diver-diver: A wreck.',
    't1/pilot-pilot/diver-diver: All clear.',
    't1/pilot-pilot: All clear.',
  ]);
});

test('a span that an exporter writes later changes nothing before it', async () => {
  const parent = { parentSpanId: 'unwritten' };
  const spans = [
    span(
      'ask',
      0,
      {
        'gen_ai.input.messages': [says('user', 'Go.')],
        'gen_ai.output.messages': [asksFor('c1', 'scuttle', {})],
      },
      parent,
    ),
    span('run', 3, { 'gen_ai.tool.name': 'scuttle', tool_response: 'Sunk.' }, parent),
    span('tell', 6, { 'gen_ai.output.messages': [says('assistant', 'Done.')] }, parent),
  ];
  const upTo = (count: number) => ({
    'spans.jsonl': jsonLines(spans.slice(0, count).map((each) => otlpBatch(each))),
  });
  const cuts = [1, 2].map((count) => ({ files: upTo(count), cutoff: at(count * 3 - 1) }));
  await expectCutsToAgree({ whole: upTo(3), cuts });
});

test("a guardrail's model is not the agent's, nor is one whose span names another agent", async () => {
  const chat = (id: string, from: number, parentSpanId: string, agent?: string) =>
    span(
      id,
      from,
      { 'gen_ai.input.messages': [says('user', id)], 'gen_ai.agent.name': agent },
      { parentSpanId },
    );
  const { ofKind } = await read(
    span('root', 0, {}),
    span('guard', 1, { 'openinference.span.kind': 'GUARDRAIL' }, { parentSpanId: 'root' }),
    chat('screen', 1, 'guard'),
    chat('check', 4, 'root', 'lookout'),
    chat('decide', 7, 'root', 'pilot'),
    span('act', 10, { 'gen_ai.tool.name': 'sail' }, { parentSpanId: 'root' }),
  );
  const owners = [...ofKind('message'), ...ofKind('tool_call')].map(({ owner }) => owner);
  expect(owners).toEqual(['t1/guard-guard', 't1', 't1/pilot', 't1/pilot']);
});

test('tools in a convention that is not known are a problem, though the rest is a run', async () => {
  const tool = (id: string) => span(id, 3, { 'harbour.tool_name': 'survey' });
  const { problems } = await read(
    span('chat', 0, { 'gen_ai.input.messages': [says('user', 'Go.')] }),
    tool('a'),
    tool('b'),
  );
  expect(problems).toMatchObject([
    { code: 'unknown_tool_spans', message: expect.stringContaining('harbour.tool_name') },
  ]);
});

test('a tool that threw and gave nothing failed, though its span has no status', async () => {
  const events = [event('exception', 1, { 'exception.message': 'No berth.' })];
  const { ofKind } = await read(span('run', 0, { 'gen_ai.tool.name': 'moor' }, { events }));
  expect(ofKind('tool_result')).toMatchObject([
    { fields: { status: 'error', output: 'No berth.' } },
  ]);
});
