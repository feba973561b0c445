import { expect, test } from 'vitest';
import { sessionWith } from '../../../testing/sessions.ts';

test("a list names a model's reasoning as such, and not by its line's id", async () => {
  const { call } = await sessionWith({
    type: 'assistant',
    content: [{ type: 'thinking', thinking: 'The fare is rounded twice.' }],
  });
  const { rows } = await call('records.page', {});
  expect(rows.map(({ said }) => said.label)).toEqual(['user', 'reasoning']);
});
