import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { expectedResults, publicData } from '../../../testing/public-data.ts';
import { imported } from '../../../testing/tables.ts';

interface Expected {
  readonly rows?: number;
  readonly records?: number;
  readonly timestamped?: number;
  readonly datetime_and_timestamp_disagree?: number;
  readonly first_utc?: string;
  readonly last_utc?: string;
}

const files = Object.entries<Expected>(expectedResults().files).filter(([path]) =>
  /^(?:csv|timelines)\//.test(path),
);

/** Where our count differs from the published one, and why. Each difference is a listed problem. */
const OUR_COUNTS: Record<string, { rows: number; because: string[] }> = {
  // The published count takes a title for the header, or a row of bare commas for a row.
  'Datagov_FY10_EDU_recp_by_State.csv': { rows: 55, because: ['title_row'] },
  'FY09_EDU_Recipients_by_State.csv': { rows: 52, because: ['empty_row'] },
  // Its only line is `1,2,3`, which is data.
  'no_header_row.csv': { rows: 1, because: ['no_header'] },
};

/** The published times were cut to microseconds, though one Plaso event has nanoseconds. */
const toMicroseconds = (time: string) =>
  time.replace(/(?:\.(\d{1,6})\d*)?Z$/, (_, digits = '') => `.${digits.padEnd(9, '0')}Z`);

test('the public tables are all here', () => {
  expect(files.length).toBeGreaterThan(60);
});

test.each(files)('%s has the expected rows and times', async (path, expected) => {
  const { records, problems } = await imported(publicData(path), { zone: 'UTC' });
  const ours = OUR_COUNTS[basename(path)];
  expect(records).toHaveLength(ours?.rows ?? expected.rows ?? expected.records ?? NaN);
  expect(problems.map(({ code }) => code)).toEqual(expect.arrayContaining(ours?.because ?? []));
  if (expected.timestamped === undefined) return;
  const disagree = problems.some(({ code }) => code === 'times_disagree');
  expect(disagree).toBe(expected.datetime_and_timestamp_disagree !== 0);
  const times = records
    .flatMap(({ available_at }) => (available_at === null ? [] : toMicroseconds(available_at)))
    .sort();
  expect([times.length, times[0], times.at(-1)]).toEqual([
    expected.timestamped,
    expected.first_utc,
    expected.last_utc,
  ]);
});

test.each(files.map(([path]) => path).filter((path) => path.includes('/csvs/')))(
  '%s has the cells of its JSON twin',
  async (path) => {
    const twin = publicData(path.replace('/csvs/', '/json/').replace(/csv$/, 'json'));
    const { records } = await imported(publicData(path));
    expect(records.map(({ fields }) => fields)).toEqual(JSON.parse(readFileSync(twin, 'utf8')));
  },
);

test('an ordinal cutoff divides the published gate trace', async () => {
  const { call } = await imported(publicData('published/case-a1-gate-run-trace.csv'));
  expect(await call('records.list', { contract: { cutoff: '3' } })).toMatchObject({
    total: 3,
    rejected: { after_cutoff: 5 },
  });
});

test('all seven envelopes of the published bundle verify', async () => {
  const { records } = await imported(publicData('published/timeline.json'));
  expect(records.map(({ standing }) => standing)).toEqual(Array(7).fill('verified'));
});
