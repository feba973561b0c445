import { expect, test } from 'vitest';
import { recordsOf } from '../../../testing/records.ts';
import { expectCutsToAgree, expectOnlyInRecord } from '../../../testing/run-laws.ts';
import { jsonFiles, runOf, sampleLog } from '../../../testing/samples.ts';

const PATH = 'ferry.traj.json';
const { log, markers } = sampleLog('mini-swe-agent', PATH);

const user = (content: string) => ({ role: 'user', content });
const reply = (...commands: string[]) => ({
  role: 'assistant',
  content: commands.map((command) => `\`\`\`bash\n${command}\n\`\`\``).join('\n'),
});

test('a return code is an outcome, a refusal a denial, and the submission gets no result', async () => {
  const { results, messages, ofKind } = await runOf({ [PATH]: log });
  expect(results).toEqual(['bash error', 'bash denied']);
  expect(messages[4]).toMatch(/^authored .*Keep them\.$/);
  expect(ofKind('tool_call').at(-1)?.available_at).toBe('2031-02-03T09:00:05.5Z');
});

test('the earliest files have their commands in fences, and their results in user messages', async () => {
  const { calls, results, messages } = await runOf({
    'old.json': [
      user('Mend it.'),
      reply('ls'),
      user('<returncode>0</returncode>'),
      reply('pwd', 'id'),
      user('Please always provide EXACTLY ONE action.'),
      reply('sleep 99'),
      user('The last command <command>sleep 99</command> timed out and has been killed.'),
      reply('rm x'),
      user('Command not executed. The user rejected your command with the following message: No.'),
      reply('echo MINI_SWE_AGENT_FINAL_OUTPUT'),
      user('diff --git'),
    ],
  });
  expect(calls).toHaveLength(4);
  expect(results).toEqual(['bash ok', 'bash error', 'bash denied']);
  expect(
    messages.map((each) => each.split(' ')[0]).filter((origin) => origin !== 'generated'),
  ).toEqual(['authored', 'carried', 'authored']);
});

test('a return code may have a decimal point, and a role capitals', async () => {
  const saved = JSON.stringify(log)
    .replace('"returncode":1,', '"returncode":0.0,')
    .replaceAll('"assistant"', '"Assistant"');
  const { ofKind } = await recordsOf({ [PATH]: saved });
  expect(ofKind('tool_result')[0]?.trace).toMatchObject({ status: 'ok', depends_on: 'test' });
});

test('a reply may be a response of the Responses API', async () => {
  const words = {
    type: 'message',
    role: 'assistant',
    content: [{ type: 'output_text', text: 'Look.' }],
  };
  const { results, messages } = await runOf({
    [PATH]: {
      ...log,
      messages: [
        {
          object: 'response',
          output: [words],
          extra: { actions: [{ command: 'ls', tool_call_id: 'c' }] },
        },
        { type: 'function_call_output', call_id: 'c', output: 'none', extra: { returncode: 2 } },
      ],
    },
  });
  expect([messages, results]).toEqual([['generated Look.'], ['bash error']]);
});

test('the whole log under a cutoff is the log as it stood then', async () => {
  // Refused commands are saved together with the refusal, so no cut falls between the two.
  const cuts = [3, 4, 5].map((length) => ({
    files: jsonFiles({
      [PATH]: { ...log, info: undefined, messages: log.messages.slice(0, length) },
    }),
    cutoff: new Date(log.messages[length - 1].extra.timestamp * 1000).toISOString(),
  }));
  await expectCutsToAgree({ whole: jsonFiles({ [PATH]: log }), cuts });
});

test("what only the harness saw is not in the agent's view", async () => {
  await expectOnlyInRecord({ files: jsonFiles({ [PATH]: log }), before: 'submit', markers });
});
