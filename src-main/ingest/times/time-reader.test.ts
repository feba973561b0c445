import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { expect, test } from 'vitest';
import type { ImportSettings } from '../../model/import-settings.ts';
import { parseIsoTime } from '../../model/parse-time.ts';
import { formatTime } from '../../model/time.ts';
import { imported } from '../../testing/tables.ts';
import { TimeReader } from './time-reader.ts';

function read(text: string, settings: ImportSettings = { zone: 'UTC' }) {
  const time = new TimeReader(
    settings,
    () => [text],
    () => undefined,
  ).read(text);
  return time && formatTime(time);
}

async function timesOf(times: string[], settings?: ImportSettings, header = 'available_at') {
  const rows = times.map((time, n) => `e${n};${time}\n`).join('');
  const { records, ...rest } = await imported({ 't.csv': `id;${header}\n${rows}` }, settings);
  return { ...rest, times: records.map(({ interval, available_at }) => interval ?? available_at) };
}

test.each([
  '2026-08-14T15:04:05Z',
  '2026-08-14t15:04:05z',
  '2026-08-14 15:04:05',
  '2026-08-14 17:04:05 +0200',
  '2026-08-14T20:34:05+05:30',
  '2026-08-14T11:34:05-03:30',
  '2026-08-14T17:04:05+02:00[Europe/Paris]',
  '2026-08-14 15:04:05 +0000 UTC',
  '2026-08-14 17:04:05 CEST',
  '2026-08-14 11:04:05 America/New_York',
  '2026-08-14 23:04:05 UTC+8',
  '20260814T150405Z',
  '20260814150405',
  '2026/8/14 15:04:05',
  '2026年8月14日 15:04:05',
  '14/08/2026 15:04:05',
  '14.08.26, 15:04:05',
  '8/14/2026 3:04:05\u202fPM',
  'Fri, 14 Aug 2026 15:04:05 GMT',
  'August 14, 2026 at 3:04:05 pm',
  '14/Aug/2026:15:04:05 +0000',
  'Fri Aug 14 15:04:05 UTC 2026',
  'Fri Aug 14 2026 17:04:05 GMT+0200 (Central European Summer Time)',
  '1786719845',
  '1.786719845E9',
  '46248.62783564815',
  '46248,627836',
])('%s is one instant', (text) => {
  expect(read(text)).toBe('2026-08-14T15:04:05Z');
});

test.each([
  ['1786719845123', '2026-08-14T15:04:05.123Z'],
  ['1786719845123456', '2026-08-14T15:04:05.123456Z'],
  ['1786719845123456789', '2026-08-14T15:04:05.123456789Z'],
  ['1786719845.5', '2026-08-14T15:04:05.5Z'],
  ['1601-01-01T00:00:00.0000000019Z', '1601-01-01T00:00:00.000000001Z'],
  ['2026-08-14 12:30 AM', '2026-08-14T00:30:00Z'],
  ['2026-08-14', '2026-08-14T00:00:00Z/2026-08-14T23:59:59.999999999Z'],
  ['99999999', '99999999'],
  ['46248', '46248'],
  ['2.0', '2'],
])('%s is %s', (text, expected) => {
  expect(read(text)).toBe(expected);
});

test.each([
  '2026-02-30T10:00:00Z',
  '2026-08-14T25:00:00Z',
  '2026-08-14T10:00:00+99:00',
  '2026-08-14 garbage',
  '2026-08-14T10',
  '13/13/2026',
  '1.78672E+12',
  '1.5',
  '-3',
  '10:00',
  'soon',
])('%s is malformed', (text) => {
  expect(read(text)).toBeUndefined();
});

test('an hour that daylight saving repeats is an interval, and its neighbours are not', () => {
  const paris = { zone: 'Europe/Paris' };
  expect(read('2026-10-25 02:30:00', paris)).toBe('2026-10-25T00:30:00Z/2026-10-25T01:30:00Z');
  expect(read('2026-10-25 01:59:59', paris)).toBe('2026-10-24T23:59:59Z');
  expect(read('2026-10-25 03:00:00', paris)).toBe('2026-10-25T02:00:00Z');
  expect(read('2026-10-25', paris)).toBe('2026-10-24T22:00:00Z/2026-10-25T22:59:59.999999999Z');
});

test('remembered offsets agree with the zone database', () => {
  const zone = fc.constantFrom(
    'Europe/Paris',
    'America/Sao_Paulo',
    'Australia/Lord_Howe',
    'Pacific/Apia',
  );
  fc.assert(
    fc.property(
      zone,
      fc.integer({ min: 1995, max: 2017 }),
      fc.integer({ min: -200, max: 200 }),
      (name, year, quarters) => {
        const change = Temporal.ZonedDateTime.from(`${year}-06-01[${name}]`).getTimeZoneTransition(
          'next',
        );
        const wall =
          change?.toPlainDateTime().add({ minutes: quarters * 15 }) ??
          Temporal.PlainDateTime.from('2020-01-01');
        const [earlier = 0, later = 0] = (['earlier', 'later'] as const).map(
          (disambiguation) =>
            wall.toZonedDateTime(name, { disambiguation }).epochMilliseconds / 1000,
        );
        expect(parseIsoTime(wall.toString(), name)).toMatchObject({
          seconds: earlier,
          spread: later - earlier,
        });
      },
    ),
    { seed: 6, numRuns: 400 },
  );
});

test('every ISO instant reads as itself, and no text throws', () => {
  const date = fc.date({
    min: new Date('0001-01-01'),
    max: new Date('9999-12-31'),
    noInvalidDate: true,
  });
  fc.assert(
    fc.property(date, (at) => read(at.toISOString()) === at.toISOString()),
    { seed: 6, numRuns: 1000 },
  );
  const text = fc.string({
    unit: fc.constantFrom(...'0123456789-/.:,+ TZe', '2026', 'Aug', 'PM'),
    maxLength: 24,
  });
  fc.assert(
    fc.property(text, (written) => read(written) !== null),
    { seed: 6, numRuns: 2000 },
  );
});

test('one telling date, however late, settles the order for the whole file', async () => {
  const early = Array.from({ length: 300 }, () => '01/02/2026 10:00');
  const dayFirst = await timesOf([...early, '13/02/2026 10:00'], { zone: 'UTC' });
  const monthFirst = await timesOf([...early, '02/13/2026 10:00'], { zone: 'UTC' });
  expect([dayFirst.times[0], monthFirst.times[0]]).toEqual([
    '2026-02-01T10:00:00Z',
    '2026-01-02T10:00:00Z',
  ]);
  expect([...dayFirst.codes, ...monthFirst.codes]).toEqual([]);
});

test('a date that nothing settles spans both readings, and the option is named once', async () => {
  const dates = ['01/02/2026 10:00', '03/02/2026 10:00'];
  const open = await timesOf(dates, { zone: 'UTC' });
  expect(open.times[0]).toBe('2026-01-02T10:00:00Z/2026-02-01T10:00:00Z');
  expect(open.problems).toMatchObject([
    { code: 'date_order_unknown', line: 2, message: expect.stringContaining('--date-order') },
  ]);
  expect(await timesOf(dates, { zone: 'UTC', dateOrder: 'dmy' })).toMatchObject({
    codes: [],
    times: ['2026-02-01T10:00:00Z', '2026-02-03T10:00:00Z'],
  });
  expect((await timesOf([...dates, '13/02/2026', '02/13/2026'], { zone: 'UTC' })).codes).toEqual([
    'date_order_mixed@2',
  ]);
});

test('times with no zone span every zone, which is said once', async () => {
  const { times, codes } = await timesOf(['2026-08-14 15:00:00', '2026-08-14 16:00:00']);
  expect(times[0]).toBe('2026-08-14T01:00:00Z/2026-08-15T03:00:00Z');
  expect(codes).toEqual(['zone_unknown@2']);
  const { problems } = await timesOf(['01/02/2026', '01/03/2026']);
  expect(problems[0]?.message).toMatch(/--zone.* 1 more/);
});

test('a zone name that has several meanings is asked about', async () => {
  expect((await timesOf(['2026-08-14 15:00:00 CST'])).codes).toEqual(['zone_unknown@2']);
  expect(await timesOf(['2026-08-14 15:00:00 CST'], { zone: 'Asia/Shanghai' })).toMatchObject({
    times: ['2026-08-14T07:00:00Z'],
    codes: ['zone_replaced@2'],
  });
});

test('a whole number among serials is midnight, and alone it is an ordinal', async () => {
  expect((await timesOf(['46248', '46248.5'], { zone: 'UTC' })).times).toEqual([
    '2026-08-14T00:00:00Z',
    '2026-08-14T12:00:00Z',
  ]);
  expect((await timesOf(['46248', '46249'])).times).toEqual(['46248', '46249']);
});

test('a time may be split over date, time and zone columns', async () => {
  const rows = [
    '2026-08-14;17:04:05;Europe/Paris',
    '14/08/2026;3:04:05 PM;UTC',
    '46248;0.62783565;+00:00',
  ];
  const { times, codes } = await timesOf(rows, {}, 'Date;Time;Time Zone');
  expect([new Set(times), codes]).toEqual([new Set(['2026-08-14T15:04:05Z']), []]);
});

test('a malformed time keeps its row, undated, and no earlier time stands in for it', async () => {
  const { times, codes } = await timesOf(
    ['soon;2026-08-14T10:00:00Z', ';2026-08-14T10:00:00Z'],
    {},
    'available_at;occurred_at',
  );
  expect(times).toEqual([null, '2026-08-14T10:00:00Z']);
  expect(codes).toEqual(['malformed_time@2']);
});
