import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { ferryJob, inFolder, resultOf } from '../src-main/testing/trials.ts';
import { expect, expectAccessible, test } from './support/index.ts';
import { button, inspector, openView, rowWith, settled } from './window-helpers.ts';

const shown = (page: Page) => page.getByRole('status', { name: 'Runs shown' });

test('a cause on the Overview leads to its trials, their records, a CSV and the write-up', async ({
  launch,
}) => {
  const { page, choose, folder } = await launch({ files: ferryJob() });
  await expect(page.getByRole('region', { name: '9 trials' })).toContainText(
    /2\s+passed\s*5\s+failed\s*2\s+not graded/,
  );
  await expect(page.getByRole('list', { name: 'Patterns' })).toContainText(
    /2 runs, none passed:.*uvx/s,
  );
  await button(page, 'not graded: 2 runs, none passed').click();
  await expect(shown(page)).toHaveText('2 of 9 runs');
  await button(rowWith(page, 'fares'), 'not graded').click();
  await expect(inspector(page)).toContainText('uvx: command not found');
  await settled(page);
  await expectAccessible(page);

  const path = join(folder, 'causes.csv');
  await choose([path], () => button(page, 'Counts as CSV').click());
  await expect(page.getByText(/^Saved /)).toBeVisible();
  expect(readFileSync(path, 'utf8')).toContain('cause,runs,passed,failed\r\nnot_graded,2,0,2\r\n');
  await button(page, 'Put in the write-up').click();
  await expect(page.getByRole('row', { name: /timed.out/ })).toContainText('fuel');
});

test('words inside a run find it, and its page shows its failed tests', async ({ launch }) => {
  const { page } = await launch({ files: ferryJob() });
  await openView(page, 'Runs');
  await page.getByLabel('Find a run').fill('water at ramp');
  await expect(shown(page)).toHaveText('1 of 9 runs');
  await button(page, 'ramp 1 hit').click();
  await page.getByRole('tab', { name: 'Verifier' }).click();
  await expect(page.getByRole('region', { name: 'Failed tests' })).toContainText(
    /test_high.*KeyError: 7/s,
  );
});

test('runs are labelled by keyboard and from a sheet, and a check is rated against that', async ({
  launch,
}) => {
  const { page, call, choose, folder } = await launch({ files: ferryJob() });
  await openView(page, 'Runs');
  await button(page, 'crew').focus();
  for (const key of ['x', 'ArrowDown', 'x', 'l']) await page.keyboard.press(key);
  const dialog = page.getByRole('dialog', { name: 'Label 2 runs' });
  await expect(dialog.getByLabel('Label', { exact: true })).toBeFocused();
  for (const [text, key] of Object.entries({ fault: 'Tab', '<b>harness': 'Tab', Ana: 'Enter' })) {
    await page.keyboard.type(text);
    await page.keyboard.press(key);
  }
  await expect(page.getByRole('cell', { name: '<b>harness' })).toHaveCount(2);
  await expect(page.getByRole('checkbox', { checked: true })).toHaveCount(0);

  const sheet = join(folder, 'labels.csv');
  writeFileSync(sheet, 'run,fault\ntides__b2,agent\nlost,agent\n');
  await page.getByRole('tab', { name: 'Labels' }).click();
  await choose([sheet], () => button(page, 'Import a sheet').click());
  await page.getByLabel('Given by').fill('judge');
  await page.getByLabel('A model gave them').check();
  await button(page, 'Import the labels').click();
  await expect(page.getByRole('dialog')).toContainText(/Gave 1 run 1 label.*left out: lost/s);
  await button(page, 'Done').click();
  expect((await call('label.list', {})).labels).toMatchObject([
    { owner: 'crew__a1', by: 'Ana', model: false },
    { owner: 'fares__a1' },
    { owner: 'tides__b2', by: 'judge', model: true },
  ]);

  await page.getByLabel('What a check should find').selectOption('fault = agent');
  await expect(rowWith(page, 'claimed against verdict').getByRole('cell')).toHaveText([
    /claimed/,
    '1',
    '0',
    '0',
    '1.00',
    '1.00',
  ]);
  await expectAccessible(page);
});

test('a trial whose job kept no log says so, and opens at its verifier', async ({ launch }) => {
  const files = {
    'result.json': resultOf('pier__a1', 0),
    'verifier/test-stdout.txt': '1 failed in 0.1s',
  };
  const { page } = await launch({ files: { ...ferryJob(), ...inFolder('pier__a1', files) } });
  await openView(page, 'Runs');
  await rowWith(page, 'pier').getByRole('button', { name: 'pier' }).first().click();
  await expect(page.getByText('no log of the agent is admitted')).toBeVisible();
  await expect(page.getByRole('tab', { name: 'Verifier' })).toHaveAttribute(
    'aria-selected',
    'true',
  );
});
