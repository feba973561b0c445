import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCutoff } from './contract.ts';
import { epochTime, parseIsoTime } from './parse-time.ts';
import { formatInstant, formatTime, isCertainlyBefore, UNDATED } from './time.ts';

const time = (text: string, zone?: string) => parseIsoTime(text, zone) ?? UNDATED;

test.each([
  ['2031-02-03T09:00:05.123456789+08:00', undefined, '2031-02-03T01:00:05.123456789Z'],
  ['1601-01-01T00:00:00.000000001Z', undefined, '1601-01-01T00:00:00.000000001Z'],
  ['2031-02-03 09:00:05', 'Asia/Shanghai', '2031-02-03T01:00:05Z'],
  ['2031-02-03T12:00:00', undefined, '2031-02-02T22:00:00Z/2031-02-04T00:00:00Z'],
  ['2031-02-03', 'UTC', '2031-02-03T00:00:00Z/2031-02-03T23:59:59.999999999Z'],
  ['2025-10-26T02:30:00', 'Europe/Paris', '2025-10-26T00:30:00Z/2025-10-26T01:30:00Z'],
  ['2025-03-30', 'Europe/Paris', '2025-03-29T23:00:00Z/2025-03-30T21:59:59.999999999Z'],
  ['2031-02-30T00:00:00Z', undefined, null],
])('%s in the zone %s is %s', (text, zone, expected) => {
  expect(formatTime(time(text, zone))).toBe(expected);
});

test('a count of nanoseconds is not rounded', () => {
  expect(epochTime('1777555053769217801', 9)).toMatchObject({
    seconds: 1777555053,
    nanos: 769217801,
  });
});

test('order is certain only beyond the precision that was written', () => {
  const isBefore = (a: string, b: string) =>
    isCertainlyBefore(time(`2031-02-03T${a}Z`), time(`2031-02-03T${b}Z`));
  expect(isBefore('10:00:05', '10:00:05.300')).toBe(false);
  expect(isBefore('10:00:05.000', '10:00:05.300')).toBe(true);
  expect(isBefore('10:00:05', '10:00:06')).toBe(true);
  expect(isBefore('10:00', '10:00:59')).toBe(false);
});

test.each(['2031-02-03', '2031-02-03T10:00:00', 'yesterday', '-1', ''])(
  'the cutoff "%s" is refused',
  (text) => {
    expect(() => parseCutoff(text)).toThrow(expect.objectContaining({ code: 'bad_cutoff' }));
  },
);

test('an instant is written as the calendar has it, before 1970 too', () => {
  fc.assert(
    fc.property(fc.integer({ min: -(2 ** 36), max: 2 ** 38 }), (seconds) => {
      const expected = new Date(seconds * 1000).toISOString();
      expect(formatInstant({ seconds, nanos: 0 }, 3)).toBe(expected);
    }),
  );
});
