import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from './support/index.ts';
import {
  boxOf,
  button,
  inspector,
  openView,
  rowWith,
  tally,
  TRACE,
  typeCutoff,
} from './window-helpers.ts';

const files = { 'trace.csv': TRACE };
const rowCount = (page: Page) => page.getByRole('status', { name: 'Rows' });
const table = (page: Page) => page.getByRole('grid', { name: 'Records' });

test('search finds any substring, but only in admitted records', async ({ launch }) => {
  const { page } = await launch({ files });
  await openView(page, 'Evidence');
  await expect(rowCount(page)).toHaveText('5 rows');
  await page.keyboard.press('/');
  await page.keyboard.insertText('重试');
  await expect(rowCount(page)).toHaveText('1 match');
  await expect(rowWith(page, 'a-retry').locator('mark')).toHaveText('重试');
  await typeCutoff(page, '2031-02-03T10:02:00Z');
  await expect(page.getByText('No admitted record matches')).toBeVisible();
  await button(page, 'Clear the filters').click();
  await expect(rowWith(page, 'after cutoff')).toHaveCount(1);
  await expect(page.getByRole('searchbox')).toHaveValue('');
});

test('any column can be counted, filtered on and shown', async ({ launch }) => {
  const { page } = await launch({ files });
  await openView(page, 'Evidence');
  await button(table(page), 'Status').click();
  await expect(page.getByRole('dialog').getByRole('option')).toHaveText([
    'started 3',
    'ok 1',
    'failed 1',
  ]);
  await expectAccessible(page);
  await page.getByRole('option', { name: 'started' }).click();
  await expect(rowCount(page)).toHaveText('3 matches');

  await button(page, 'Filter').click();
  await page.getByRole('option', { name: 'note' }).click();
  await page.getByRole('option', { name: 'another run' }).click();
  await expect(rowCount(page)).toHaveText('1 match');
  await button(page, 'Remove the filter note is another run').click();
  await expect(rowCount(page)).toHaveText('3 matches');

  await button(page, 'Display').click();
  await page.getByRole('checkbox', { name: 'note' }).check();
  await page.getByRole('checkbox', { name: 'Actor' }).uncheck();
  await page.reload();
  await expect(page.getByRole('columnheader', { name: 'note' })).toBeVisible();
  await expect(page.getByRole('columnheader', { name: 'Actor' })).toBeHidden();
});

test('the keyboard walks the table, and a selection holds only admitted records', async ({
  launch,
}) => {
  const { page, call } = await launch({ files });
  await openView(page, 'Evidence');
  await typeCutoff(page, '2031-02-03T10:02:00Z');
  await expect(rowWith(page, 'after cutoff')).toHaveCount(1);
  await table(page).press('Enter');
  await expect(inspector(page).getByRole('heading', { level: 2 }).first()).toHaveText('a-start');
  await table(page).press('ArrowDown');
  await expect(inspector(page).getByRole('heading', { level: 2 }).first()).toHaveText('b-start');
  for (const key of ['Space', 'End', 'Shift+Space']) await table(page).press(key);
  await expect(page.getByText('3 selected')).toBeVisible();

  await page.getByLabel('Select all that match').check();
  await expect(page.getByText('4 selected')).toBeVisible();
  await button(page, 'Tag or note').click();
  await page.getByLabel('Tag for 4 records').fill('early');
  await page.keyboard.press('Enter');
  await expect
    .poll(async () => (await call('records.list', { filter: { tag: 'early' } })).total)
    .toBe(4);
});

test('every row of a table taller than the page may be is within reach', async ({ launch }) => {
  const rows = Array.from({ length: 300_000 }, (_, at) => `row-${at + 1},run,${at}`);
  const { page } = await launch({ files: { 'long.csv': `id,owner,sequence\n${rows.join('\n')}` } });
  await openView(page, 'Evidence');
  const cell = (name: string) => page.getByRole('gridcell', { name, exact: true });
  await expect(rowCount(page)).toHaveText('300,000 rows');
  expect(await table(page).evaluate(({ scrollHeight }) => scrollHeight)).toBeLessThan(300_000 * 28);
  await table(page).evaluate((grid) => grid.scrollTo({ top: grid.scrollHeight }));
  await expect(cell('row-300000')).toBeInViewport({ ratio: 0.9 });

  await page.getByLabel('Go to row').fill('123,457');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('row').nth(1)).toContainText('row-123457');
  const { middleX, middleY } = await boxOf(table(page));
  await page.mouse.move(middleX, middleY);
  await page.mouse.wheel(0, 3 * 28);
  await expect(page.getByRole('row').nth(1)).toContainText('row-123460');

  await page.getByRole('searchbox').fill('row-29999');
  await expect(rowCount(page)).toHaveText('11 matches');
  await expect(cell('row-29999')).toBeInViewport();
});

test('a source leads to its records, and a problem names its place and remedy', async ({
  launch,
}) => {
  const { page } = await launch({
    files: { ...files, 'events.jsonl': '{"id":"one"}\n{"id":"two"}\n{broken\n{"id":"three"}\n' },
  });
  await openView(page, 'Evidence');
  await expect(tally(page)).toHaveText('8 admitted');
  await page.getByRole('tab', { name: 'Problems' }).click();
  await expect(page.getByRole('list', { name: 'Problems' })).toContainText('events.jsonl, line 3');
  await expectAccessible(page);
  await page.getByRole('tab', { name: 'Sources' }).click();
  await expect(button(page, 'events.jsonl')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'events.jsonl').click();
  await expect(rowCount(page)).toHaveText('3 matches');
});

test('unticking a row after "select all" never leaves just that row selected', async ({
  launch,
}) => {
  const { page } = await launch({ files });
  await openView(page, 'Evidence');
  await page.getByLabel('Select all that match').check();
  await expect(page.getByText('5 selected')).toBeVisible();
  await rowWith(page, 'a-fail').click({ modifiers: ['ControlOrMeta'] });
  await expect(rowWith(page, 'a-fail')).toHaveAttribute('aria-selected', 'false');
});
