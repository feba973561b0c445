import { expect, test } from 'vitest';
import { expectCutsToAgree, expectOnlyInRecord } from '../../../testing/run-laws.ts';
import { jsonFiles, runOf, sampleLog } from '../../../testing/samples.ts';

const PATH = 'rollout.json';
const { log, markers } = sampleLog('openai-responses', PATH);
const prompt = { role: 'user', content: 'Refund ticket 7.' };
const items = [prompt, ...log.response.output];

test.each(
  Object.entries({
    'a rollout': log,
    'a list of items': items,
    'a request': { model: 'model-x', input: items },
    'a page of items': { object: 'list', data: items },
    'a page with the newest first': { object: 'list', data: items.toReversed() },
    'a response with its input': { ...log.response, input: [prompt] },
    'two chained responses': [
      { request: { input: [prompt] }, response: { id: 'r1', output: items.slice(1, 3) } },
      {
        request: { input: [items[3]], previous_response_id: 'r1' },
        response: { id: 'r2', output: [items[4]] },
      },
    ],
  }),
)('%s is one run', async (_, value) => {
  const { formats, records, calls, results } = await runOf({ [PATH]: value });
  const said = records.filter(
    ({ kind, trace }) => kind !== 'outcome' && kind !== 'tool_list' && trace.role !== 'system',
  );
  expect(formats).toEqual(['openai-responses']);
  expect(said.map(({ kind }) => kind)).toEqual([
    'message',
    'reasoning',
    'tool_call',
    'tool_result',
    'message',
  ]);
  expect([calls, results]).toEqual([['refund {"ticket":7}'], ['refund error']]);
  expect(new Set(records.map(({ owner }) => owner)).size).toBe(1);
});

test('an order that had to be guessed, and a page that is not the last, are problems', async () => {
  const { problems } = await runOf({
    [PATH]: { object: 'list', data: items.toReversed(), has_more: true },
  });
  expect(problems.map(({ code }) => code)).toEqual(['partial_run', 'order_assumed']);
});

test('a response that continues one which the file lacks says so before its input', async () => {
  const { messages } = await runOf({
    [PATH]: { ...log.response, previous_response_id: 'resp_0', input: [prompt] },
  });
  expect(messages[0]).toBe('carried [not in the log: previous_response_id resp_0]');
});

test('an approved call is counted once, and a refused one is denied', async () => {
  const asking = (id: string) => ({
    type: 'mcp_approval_request',
    id,
    name: id,
    server_label: 'pay',
    arguments: '{}',
  });
  const answer = (id: string, approve: boolean) => ({
    type: 'mcp_approval_response',
    approval_request_id: id,
    approve,
  });
  const { results, calls, ofKind } = await runOf({
    [PATH]: [
      ...[asking('refund'), answer('refund', true)],
      {
        type: 'mcp_call',
        id: 'm1',
        name: 'refund',
        approval_request_id: 'refund',
        error: 'expired',
      },
      ...[asking('close'), answer('close', false)],
    ],
  });
  expect([calls.length, results]).toEqual([2, ['refund error', 'close denied']]);
  expect(ofKind('permission').map(({ trace }) => `${trace.depends_on} ${trace.status}`)).toEqual([
    'refund requested',
    'refund granted',
    'close requested',
    'close denied',
  ]);
});

test("the API's own tools give their true outcomes", async () => {
  const exited = { stdout: '', stderr: 'no', outcome: { type: 'exit', exit_code: 3 } };
  const { calls, results } = await runOf({
    [PATH]: [
      { type: 'shell_call', call_id: 'a', action: { commands: ['make'] } },
      { type: 'shell_call_output', call_id: 'a', output: [exited] },
      { type: 'apply_patch_call', call_id: 'b', operation: { type: 'delete_file', path: 'x' } },
      { type: 'apply_patch_call_output', call_id: 'b', status: 'failed' },
      {
        type: 'code_interpreter_call',
        id: 'c',
        code: '1+1',
        outputs: [{ type: 'logs', logs: '2' }],
      },
    ],
  });
  expect(results).toEqual(['shell error', 'apply_patch error', 'code_interpreter ok']);
  expect(calls.at(-1)).toBe('code_interpreter {"code":"1+1"}');
});

test('the whole log under a cutoff is the log as it stood then', async () => {
  const cuts = [1, 2, 3, 4].map((length) => {
    const response = { ...log.response, output: log.response.output.slice(0, length) };
    return { files: jsonFiles({ [PATH]: { ...log, response } }), cutoff: String(length) };
  });
  await expectCutsToAgree({ whole: jsonFiles({ [PATH]: log }), cuts });
});

test("what only the harness saw is not in the agent's view", async () => {
  await expectOnlyInRecord({ files: jsonFiles({ [PATH]: log }), before: 'resp_1:4', markers });
});
