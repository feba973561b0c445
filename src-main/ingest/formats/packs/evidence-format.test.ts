import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseIsoTime } from '../../../model/parse-time.ts';
import { STANDINGS } from '../../../model/record.ts';
import { UNDATED, type Time } from '../../../model/time.ts';
import { readWith, sourceOf } from '../../../testing/sources.ts';
import { evidenceFormat } from './evidence-format.ts';
import { lineOf, recordIn } from './evidence-line.ts';

const header = (version: number) =>
  `{"knowable_pack_evidence":${version},"number":1,"capture":"c","path":"p","format":"csv"}\n`;

const TIMES = [
  UNDATED,
  { clock: 'ordinal', ordinal: 0 },
  ...[
    '2031-02-03',
    '2031-02-03T09:30',
    '0001-01-01T00:00:00.500Z',
    '2031-02-03T09:30:00.123456789+08:00',
  ].map((text) => parseIsoTime(text)),
] as Time[];

test('a record reads back as it was written', () => {
  const name = fc.constantFrom('id', 'owner', 'kind', 'from', '__proto__', 'Run ID');
  const values = (minLength: number) =>
    fc.dictionary(name, fc.string({ unit: 'binary', minLength, maxLength: 1 }), {
      noNullPrototype: true,
    });
  const record = fc.record({
    trace: values(1),
    fields: values(0),
    caveats: fc.constantFrom(undefined, ['May have been edited.']),
    time: fc.constantFrom(...TIMES),
    timeBasis: fc.constantFrom('written', 'assumed', 'asserted'),
    standing: fc.constantFrom(...STANDINGS),
  });
  fc.assert(
    fc.property(record, (written) => {
      const shared = {
        ...written,
        fields: { ...written.fields, ...(written.trace['id'] && { id: written.trace['id'] }) },
      };
      expect(recordIn(lineOf(shared))).toEqual(shared);
    }),
    { seed: 5 },
  );
});

test('any line gives a record or a problem', () => {
  const key = fc.constantFrom('time', 'spread', 'standing', 'basis', 'trace', 'fields', 'caveats');
  const value = fc.oneof(fc.jsonValue(), fc.constantFrom('verified', {}, '2031-13-03T09:30:00Z'));
  const line = fc.oneof(
    fc.dictionary(key, value).map((object) => JSON.stringify(object)),
    fc.string({ unit: 'binary' }).map((text) => `x${text.replace(/[\r\n]/g, '')}`),
  );
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      const { records, problems } = readWith(
        evidenceFormat,
        sourceOf('a.jsonl', header(1) + lines.join('\n')),
      );
      expect(records.length + problems.length).toBe(lines.length);
    }),
    { seed: 5 },
  );
});

test('evidence from a newer pack is refused', () => {
  expect(() => readWith(evidenceFormat, sourceOf('a.jsonl', header(2)))).toThrow(/version 2/);
});
