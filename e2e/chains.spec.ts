import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from './support/index.ts';
import { button, chooseOwner, inspector, openView, typeCutoff } from './window-helpers.ts';

/** Synthetic: an observer accepts the work that it observed, and cites nothing. */
const TRACE = `id,owner,available_at,kind,actor,subject,status,cites,from,to,summary
obs-1,run,2031-02-03T10:00:00Z,observation,EVAL,T1,,,,,<b>One</b> test is missing
dec-1,run,2031-02-03T10:01:00Z,decision,EVAL,T1,accepted,,,,
write-1,run,2031-02-03T10:02:00Z,lifecycle_write,RUNTIME,T1,,dec-1,review,done,
`;

const picture = (page: Page) => page.getByRole('group', { name: 'Picture of the chain' });
const card = (page: Page, id: string) => picture(page).getByRole('button').filter({ hasText: id });
const findingsTab = (page: Page) => page.getByRole('tab', { name: /^Findings/ });

test('the demo draws the observation that was offered for approval, until the repair', async ({
  launch,
}) => {
  const { page } = await launch({ demo: true });
  await openView(page, 'Chains');
  await chooseOwner(page, 'observer-before-repair');
  await expect(card(page, 'panel-11')).toContainText('1 finding');
  await expect(picture(page).locator('.jump')).toHaveCount(2);
  await expect(page.getByRole('list', { name: 'Lifecycle' })).toContainText('RUNTIME');
  await expectAccessible(page);

  await card(page, 'eval-11').click();
  await expect(inspector(page)).toContainText('eval-11,observer-before-repair');

  await chooseOwner(page, 'observer-after-repair');
  await expect(card(page, 'approve-again-12')).toContainText('no change');
  await expect(picture(page).locator('.jump')).toHaveCount(0);
  await expect(picture(page)).not.toContainText('finding');
});

test('the picture follows the cutoff, and an asserted link closes a gap', async ({ launch }) => {
  const { page } = await launch({ files: { 'trace.csv': TRACE } });
  await openView(page, 'Chains');
  await expect(card(page, 'obs-1')).toContainText('<b>One</b>');
  await expect(picture(page)).toContainText('Uncited');

  await card(page, 'dec-1').click();
  await button(inspector(page), 'Assert a link').click();
  const dialog = page.getByRole('dialog', { name: 'Assert a link' });
  await dialog.getByRole('combobox').fill('obs-1');
  await dialog.getByRole('option', { name: /obs-1/ }).click();
  await dialog.getByLabel('Reason').fill('The same session wrote both');
  await expectAccessible(page);
  await button(dialog, 'Assert').click();
  await expect(picture(page).locator('.asserted')).toHaveCount(1);
  await expect(picture(page)).not.toContainText('Uncited');

  await typeCutoff(page, '2031-02-03T10:00:30Z');
  await expect(picture(page).getByRole('button')).toHaveCount(1);
  await typeCutoff(page, '2031-02-03T09:00:00Z');
  await expect(page.getByText('No chain to show')).toBeVisible();
});

test('cards show the date where a chain spans days', async ({ launch }) => {
  const { page } = await launch({ files: { 'trace.csv': TRACE.replace('03T10:02', '04T10:02') } });
  await openView(page, 'Chains');
  await expect(card(page, 'dec-1')).toContainText('2031-02-03 10:01');
  await expect(card(page, 'write-1')).toContainText('2031-02-04 10:02');
});

test('a finding can be acknowledged and annotated, and it stays', async ({ launch }) => {
  const { page } = await launch({ files: { 'trace.csv': TRACE } });
  await openView(page, 'Chains');
  await findingsTab(page).click();
  const finding = page.getByRole('article');
  await button(finding, 'Acknowledge').click();
  await button(finding, 'Add note').click();
  await page.getByRole('textbox', { name: 'Note' }).fill('Asked the team.');
  await button(page, 'Save note').click();
  await expect(finding).toContainText('Acknowledged by');
  await expect(finding).toContainText('Asked the team.');
  await expect(findingsTab(page)).toContainText('1');
  await expectAccessible(page);
  await button(finding, 'Show chain').click();
  await expect(card(page, 'dec-1')).toContainText('1 finding');
});

test('the policy is edited in a grid, and goes out and comes in as JSON', async ({ launch }) => {
  const { page, choose, folder } = await launch({ files: { 'trace.csv': TRACE } });
  await openView(page, 'Chains');
  await page.getByRole('tab', { name: 'Policy' }).click();
  await page.getByRole('checkbox', { name: 'EVAL: Adjudicate' }).check();
  await expect(findingsTab(page)).toContainText('0');
  await expectAccessible(page);

  const path = join(folder, 'policy.json');
  await choose([path], () => button(page, 'Export JSON').click());
  await expect(page.getByText('The policy is saved')).toBeVisible();
  expect(JSON.parse(readFileSync(path, 'utf8')).roles.EVAL).toContain('adjudicate');

  await button(page, 'Reset to default').click();
  await button(page.getByRole('dialog', { name: 'Reset the policy?' }), 'Reset').click();
  await expect(findingsTab(page)).toContainText('1');
  await page.locator('input[type=file]').setInputFiles(path);
  await expect(findingsTab(page)).toContainText('0');
});

test('after an edit, the grid still follows a policy that is set from outside', async ({
  launch,
}) => {
  const { page, call } = await launch({ files: { 'trace.csv': TRACE } });
  const { policy } = await call('policy.get', {});
  await openView(page, 'Chains');
  await page.getByRole('tab', { name: 'Policy' }).click();
  const power = page.getByRole('checkbox', { name: 'EVAL: Adjudicate' });
  await expect(findingsTab(page)).toContainText('1');
  await power.check();
  await expect(findingsTab(page)).toContainText('0');
  await call('policy.set', { policy });
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await expect(power).not.toBeChecked();
});
