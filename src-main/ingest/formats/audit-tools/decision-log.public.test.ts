import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { recordsOf } from '../../../testing/records.ts';
import { publicData } from '../../../testing/public-data.ts';

const written = readFileSync(publicData('decision-log/decision-chain-example.jsonl'), 'utf8');

test.each([
  ['as the library wrote them', written],
  [
    'respaced, with numbers spelled otherwise',
    written.replaceAll('":', '": ').replace('1e-07', '0.0000001'),
  ],
])('the three records verify %s', async (_, text) => {
  const { records, problems } = await recordsOf({ 'log.jsonl': text });
  expect(problems).toEqual([]);
  expect(records.map(({ id, standing }) => `${id?.slice(0, 8)} ${standing}`)).toEqual([
    '44ae31da verified',
    'd2f3918c verified',
    '96909f17 verified',
  ]);
});

test('an edit that a double would not notice is named', async () => {
  const { problems } = await recordsOf({ 'log.jsonl': written.replace('740993', '740992') });
  expect(problems).toMatchObject([{ code: 'record_edited', line: 2 }]);
});
