import { expect, test } from 'vitest';
import { refusalData } from './refusal.ts';

test('an answer too long to be one text is refused as such, and is no internal error', async () => {
  const tooLong = async () => 'x'.repeat(2 ** 30);
  expect(await tooLong().catch(refusalData)).toMatchObject({ code: 'answer_too_large' });
  expect(refusalData(new RangeError('Another'))).toMatchObject({ code: 'internal_error' });
});
