import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, test } from './support/index.ts';
import { button, tally, TRACE } from './window-helpers.ts';

test('a new case opens empty, and is among the recent ones once closed', async ({ launch }) => {
  const { page, choose, folder } = await launch({ noCase: true });
  const path = join(folder, 'Incident.knowable');
  await choose([path], () => page.getByRole('button', { name: 'New case' }).click());
  await expect(page.getByText('This case has no evidence yet')).toBeVisible();
  expect(existsSync(path)).toBe(true);

  await button(page, 'Case: Incident').click();
  await button(page, 'Close the case').click();
  const recent = page.getByRole('region', { name: 'Recent cases' });
  await expect(recent).toContainText(path);
  await expectAccessible(page);
  await recent.getByRole('button', { name: /^Incident/ }).click();
  await expect(button(page, 'Case: Incident')).toBeVisible();
});

test('a file that is no case is refused with the cause', async ({ launch }) => {
  const { page, choose, folder } = await launch({ noCase: true });
  const path = join(folder, 'Notes.knowable');
  writeFileSync(path, 'These are notes, and no case.');
  await choose([path], () => page.getByRole('button', { name: 'Open a case' }).click());
  await expect(page.getByRole('alert')).toContainText('Notes.knowable');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Knowable');
});

test('the demo opens on its overview', async ({ launch }) => {
  const { page } = await launch({ noCase: true });
  await page.getByRole('button', { name: 'Open the demo' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Overview');
  await expect(tally(page)).toContainText('1 integrity mismatch');
});

test('a folder dropped on Start becomes a case', async ({ launch }) => {
  const { page, choose, drop, folder, folderWith } = await launch({ noCase: true });
  await choose([join(folder, 'Dropped.knowable')], () =>
    drop(page.getByRole('heading', { level: 1 }), [folderWith({ 'trace.csv': TRACE })]),
  );
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Import/ })
    .click();
  await expect(tally(page)).toHaveText('5 admitted');
});
