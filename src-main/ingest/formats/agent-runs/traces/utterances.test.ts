import { expect, test } from 'vitest';
import { sourceOf } from '../../../../testing/sources.ts';
import type { JsonNode } from '../../../text/json-node.ts';
import { jsonValuesOf } from '../../../text/json-values.ts';
import { saidIn, type Side } from './utterances.ts';

function said(value: unknown, side: Side, isOfModel = true) {
  const [holder] = jsonValuesOf(sourceOf('step.json', JSON.stringify({ value })));
  return saidIn((holder as JsonNode).get('value'), side, isOfModel).map((each) =>
    'tool' in each
      ? `${each.kind} ${each.callId} ${each.text}`
      : `${each.kind} ${each.role} ${each.text}`,
  );
}

const args = { pier: 4 };
const call = { id: 'c1', function: { name: 'survey', arguments: JSON.stringify(args) } };
const built = (type: string, kwargs: object) => ({ lc: 1, id: ['langchain', type], kwargs });

test.each(
  Object.entries({
    "OpenAI's chat": [
      { role: 'system', content: 'Steer.' },
      { role: 'user', content: 'Go.' },
      { role: 'assistant', content: null, tool_calls: [call] },
      { role: 'tool', tool_call_id: 'c1', content: 'Clear.' },
      { role: 'tool', content: { type: 'function', function: { name: 'survey' } } },
    ],
    Responses: {
      instructions: 'Steer.',
      input: [
        { role: 'user', content: [{ type: 'input_text', text: 'Go.' }] },
        { type: 'reasoning', summary: [] },
        { type: 'function_call', id: 'fc', call_id: 'c1', ...call.function },
        { type: 'function_call_output', call_id: 'c1', output: 'Clear.' },
      ],
    },
    Anthropic: {
      system: [{ type: 'text', text: 'Steer.' }],
      messages: [
        { role: 'user', content: 'Go.' },
        {
          role: 'assistant',
          content: [{ type: 'tool_use', id: 'c1', name: 'survey', input: args }],
        },
        { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'c1', content: 'Clear.' }] },
      ],
    },
    Gemini: {
      config: { system_instruction: 'Steer.' },
      contents: [
        { role: 'user', parts: [{ text: 'Go.' }] },
        { role: 'model', parts: [{ function_call: { id: 'c1', name: 'survey', args } }] },
        { role: 'user', parts: [{ function_response: { id: 'c1', response: 'Clear.' } }] },
      ],
    },
    'the AI SDK': [
      { role: 'system', content: 'Steer.' },
      { role: 'user', content: [{ type: 'text', text: 'Go.' }] },
      {
        role: 'assistant',
        content: [{ type: 'tool-call', toolCallId: 'c1', toolName: 'survey', input: args }],
      },
      {
        role: 'tool',
        content: [
          { type: 'tool-result', toolCallId: 'c1', output: { type: 'text', value: 'Clear.' } },
        ],
      },
    ],
    LangChain: {
      messages: [
        [
          built('SystemMessage', { content: 'Steer.' }),
          { type: 'human', data: { content: 'Go.' } },
          built('AIMessageChunk', {
            content: '',
            tool_calls: [{ id: 'c1', name: 'survey', args }],
            additional_kwargs: { tool_calls: [call] },
          }),
          { type: 'tool', id: 'm4', tool_call_id: 'c1', content: 'Clear.', artifact: 'Chart' },
        ],
      ],
    },
  }),
)('a prompt in the shape of %s is read, also as JSON in a string twice over', (_, prompt) => {
  const parts = [
    'message system Steer.',
    'message user Go.',
    'request c1 {"pier":4}',
    'result c1 Clear.',
  ];
  expect(said(prompt, 'input')).toEqual(parts);
  expect(said(JSON.stringify(JSON.stringify(prompt)), 'input')).toEqual(parts);
});

test.each([
  [{ choices: [{ message: { role: 'assistant', reasoning_content: 'Hm.', content: 'Aye.' } }] }],
  [{ content: { role: 'assistant', parts: [{ text: 'Hm.', thought: true }, { text: 'Aye.' }] } }],
  [
    {
      role: 'assistant',
      content: [
        { type: 'thinking', thinking: 'Hm.' },
        { type: 'text', text: 'Aye.' },
      ],
    },
  ],
  [
    {
      output: [
        { type: 'reasoning', summary: [{ type: 'summary_text', text: 'Hm.' }] },
        { role: 'assistant', content: 'Aye.' },
      ],
    },
  ],
])('reasoning is kept apart from the reply in %j', (reply) => {
  expect(said(reply, 'output')).toEqual(['reasoning assistant Hm.', 'message assistant Aye.']);
});

test("a model's output of an unknown shape is kept whole, and a chain's is nobody's words", () => {
  expect(said({ berth: 4 }, 'output')).toEqual(['message assistant {"berth":4}']);
  expect(said({ berth: 4 }, 'output', false)).toEqual([]);
});
