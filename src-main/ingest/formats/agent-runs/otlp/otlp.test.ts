import { expect, test } from 'vitest';
import { caseWith } from '../../../../testing/cases.ts';
import { recordsOf } from '../../../../testing/records.ts';
import { jsonLines } from '../../../../testing/rows.ts';

const nanos = (second: number) => `${1930000000 + second}000000001`;
const moment = (second: number) => `2031-02-27T23:06:${40 + second}.000000001Z`;

function span(
  spanId: string,
  parentSpanId: string,
  [start, end]: [number, number],
  values: object,
) {
  const attributes = Object.entries(values).map(([key, stringValue]) => ({
    key,
    value: { stringValue },
  }));
  const times = { startTimeUnixNano: nanos(start), endTimeUnixNano: nanos(end) };
  return { traceId: 't1', spanId, parentSpanId, name: spanId, ...times, attributes };
}

const batch = (...spans: object[]) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] });
const agent = (name: string) => ({
  'gen_ai.operation.name': 'invoke_agent',
  'gen_ai.agent.name': name,
});
const toolValues = {
  'gen_ai.operation.name': 'execute_tool',
  'gen_ai.tool.name': 'berths',
  'gen_ai.tool.call.arguments': 'pier 4',
  'gen_ai.tool.call.result': 'occupied',
};
const tool = span('s2', 's1', [1, 3], toolValues);

test.each(
  Object.entries({
    'one object': JSON.stringify(batch(tool), null, 1),
    'a list': JSON.stringify([batch(tool)]),
    'an object a line': jsonLines([batch(), batch(tool)]),
    'Tempo batches, with bare integers': JSON.stringify({
      batches: [{ instrumentationLibrarySpans: [{ spans: [tool] }] }],
    }).replace(/"(\d{19})"/g, '$1'),
    OpenInference: JSON.stringify(
      batch(
        span('s2', 's1', [1, 3], {
          'openinference.span.kind': 'TOOL',
          'tool.name': 'berths',
          'input.value': 'pier 4',
          'output.value': 'occupied',
        }),
      ),
    ),
    "an SDK's dump": `{"name":"s2","context":{"trace_id":1${'0'.repeat(37)}7,"span_id":2},"start_time":${nanos(1)},"end_time":${nanos(3)},"attributes":${JSON.stringify(toolValues)}}`,
  }),
)('in %s a call is readable at its start and its result at its end', async (_, text) => {
  const { ofKind } = await recordsOf({ 'spans.json': text });
  expect([...ofKind('tool_call'), ...ofKind('tool_result')]).toMatchObject([
    { available_at: moment(1), fields: { tool: 'berths', input: 'pier 4' } },
    { available_at: moment(3), fields: { tool: 'berths', output: 'occupied', status: 'ok' } },
  ]);
});

test("Jaeger's microseconds, tags and error tag are read", async () => {
  const tags = Object.entries({ ...toolValues, error: true }).map(([key, value]) => ({
    key,
    value,
  }));
  const spans = [
    { traceID: 't1', spanID: 's2', startTime: 1930000001000001, duration: 2000000, tags },
  ];
  const { ofKind } = await recordsOf({ 'jaeger.json': JSON.stringify({ data: [{ spans }] }) });
  expect(ofKind('tool_result')).toMatchObject([
    { owner: 't1', available_at: '2031-02-27T23:06:43.000001Z', trace: { status: 'error' } },
  ]);
});

test('neither the fields nor the bytes of a call tell of its result', async () => {
  const failed = { ...tool, status: { code: 2 } };
  const { call, ofKind } = await recordsOf({ 'spans.json': JSON.stringify(batch(failed)) });
  const shown = async (kind: string, cutoff: string) =>
    JSON.stringify(
      await call('record.inspect', { ref: ofKind(kind)[0]?.ref ?? '', contract: { cutoff } }),
    );
  expect(await shown('tool_call', moment(2))).toContain('pier 4');
  expect(await shown('tool_call', moment(2))).not.toMatch(/occupied|error/);
  expect(await shown('tool_result', moment(3))).toMatch(/occupied.*error|error.*occupied/);
});

test("a sub-agent's spans are its own, though they are written before their parents", async () => {
  const spans = [
    tool,
    span('s1', 's0', [1, 4], agent('lookout')),
    span('s0', '', [0, 5], agent('pilot')),
  ];
  const { records } = await recordsOf({
    'spans.jsonl': jsonLines(spans.map((each) => batch(each))),
  });
  const ownerOf = (id: string) => records.find((record) => record.id === id)?.owner;
  expect(['s2:call', 's1', 's0'].map(ownerOf)).toEqual(['t1/lookout-s1', 't1', 't1']);
});

test('a prompt that repeats earlier turns adds only what is new', async () => {
  const turn = (role: string, content: string) => ({ role, parts: [{ type: 'text', content }] });
  const chat = (id: string, second: number, input: object[], reply: string) =>
    span(id, 's0', [second, second + 1], {
      'gen_ai.input.messages': JSON.stringify(input),
      'gen_ai.output.messages': JSON.stringify([turn('assistant', reply)]),
    });
  const first = [turn('user', 'Go on')];
  const second = [...first, turn('assistant', 'One'), turn('user', 'Go on')];
  const text = JSON.stringify(batch(chat('b', 3, second, 'Two'), chat('a', 1, first, 'One')));
  const { ofKind } = await recordsOf({ 'spans.json': text });
  expect(ofKind('message').map(({ fields }) => fields['text'])).toEqual([
    'Go on',
    'One',
    'Go on',
    'Two',
  ]);
});

test('a run’s model is the one that its spans ask, and never its agent’s name', async () => {
  const chat = (more: object) => ({
    'gen_ai.operation.name': 'chat',
    'gen_ai.output.messages': '[{"role":"assistant","content":"Pier 4."}]',
    ...more,
  });
  const modelWith = async (more: object) => {
    const spans = batch(
      span('s1', '', [0, 3], agent('berther')),
      span('s2', 's1', [1, 2], chat(more)),
    );
    const { call } = await caseWith({ 'trace.json': JSON.stringify(spans) });
    return (await call('runs.list', {})).runs[0].model;
  };
  expect(await modelWith({ 'gen_ai.request.model': 'small' })).toBe('small');
  expect(await modelWith({})).toBeNull();
});
