import { expect, test } from 'vitest';
import { claudeLine } from '../../testing/agent-runs.ts';
import { recordsOf } from '../../testing/records.ts';
import { jsonLines } from '../../testing/rows.ts';
import { sourceOf } from '../../testing/sources.ts';
import { LIMITS } from '../limits.ts';
import { JsonNode } from './json-node.ts';
import { jsonValuesOf } from './json-values.ts';

const valuesOf = (content: string | Buffer) =>
  jsonValuesOf(sourceOf('log.json', content))
    .map((item) => `${item.line} ${item instanceof JsonNode ? item.text : item.code}`)
    .toArray();

test('a line of a log that is too long is a problem, and costs no other line or file', async () => {
  const words = ['x'.repeat(LIMITS.recordBytes + 2e6), 'two', 'three'];
  const { records, problems } = await recordsOf({
    'run.jsonl': jsonLines(words.map((text, second) => claudeLine(second, 'user', text))),
    'other.csv': 'id,kind\ne1,note\n',
  });
  expect(problems.filter(({ path }) => path === 'run.jsonl')).toMatchObject([
    { code: 'record_too_large', line: 1 },
  ]);
  expect(records.map(({ fields }) => fields['text'] ?? fields['id'])).toEqual([
    'two',
    'three',
    'e1',
  ]);
});

test('a list larger than any one value may be is read item by item', () => {
  const gap = Buffer.alloc(LIMITS.wholeFileBytes, ' ');
  const list = Buffer.concat([Buffer.from('[\n{"a":1},\n'), gap, Buffer.from('{"a":2}\n]')]);
  expect(valuesOf(list)).toEqual(['2 {"a":1}', '3 {"a":2}']);
});

test('lists that follow each other are opened, and lists inside them are not', () => {
  expect(valuesOf('[\n[1],\n{\n"a":2}]\n[3,')).toEqual([
    '2 [1]',
    '3 {"a":2}',
    '5 3',
    '5 broken_json',
  ]);
});
