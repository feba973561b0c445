import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from './support/index.ts';
import { inspector, openView, typeCutoff } from './window-helpers.ts';

const TRACE =
  'id,owner,available_at,kind,summary\ntests,run-a,2031-02-03T10:01:00Z,test_run,109 pass\n';
const HOSTILE = '=1+1 <script>alert(1)</script> **bold** <img src=x>';

const map = (page: Page) => page.getByRole('group', { name: 'Claim map' });
const card = (page: Page, id: string) =>
  map(page).getByRole('button', { name: new RegExp(`^${id} `) });
const panel = (page: Page, id: string) => page.getByRole('complementary', { name: `Claim ${id}` });
const field = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true });

test('the claim map follows the cutoff, is filtered by state, and leads to the bytes', async ({
  launch,
}) => {
  const { page } = await launch({ demo: true });
  await openView(page, 'Claims');
  await expect(card(page, 'C2')).toContainText('supported');
  await expectAccessible(page);

  await typeCutoff(page, '2026-03-04T09:04:00Z');
  await expect(card(page, 'C2')).toContainText('Under the contract bar: inadmissible');
  await expect(card(page, 'C1')).not.toContainText('Under the contract bar');
  await map(page)
    .getByRole('button', { name: /ledger-2/ })
    .click();
  await expect(inspector(page)).toContainText('bank-ledger');

  await page.getByRole('tab', { name: 'Table' }).click();
  await page.getByRole('combobox', { name: 'Evidence state' }).selectOption('contested');
  await expect(page.getByRole('table', { name: 'Claims' }).getByRole('rowheader')).toHaveText([
    'C5',
  ]);
  await page.getByRole('button', { name: /The green baselines/ }).click();
  await expect(panel(page, 'C5')).toContainText('imported it from claim-map.csv');
  await expectAccessible(page);
});

test('in the window only a reviewer decides, a repeat changes no byte, and an edit makes it stale', async ({
  launch,
}) => {
  const { page, casePath } = await launch({
    prepare: (call) => call('claim.add', { text: 'The tests pass.' }),
  });
  await openView(page, 'Claims');
  await card(page, 'C1').click();
  const accept = async () => {
    await panel(page, 'C1').getByRole('button', { name: 'Accept', exact: true }).click();
    await field(page, 'Reason').fill('It holds.');
  };
  const confirm = page.getByRole('button', { name: 'Accept the claim' });

  await accept();
  await expect(confirm).toBeDisabled();
  await field(page, 'New reviewer’s name').fill('Reviewer A');
  await page.getByRole('button', { name: 'Add reviewer' }).click();
  await confirm.click();
  await expect(card(page, 'C1')).toContainText('accepted');

  const before = readFileSync(casePath);
  await accept();
  await confirm.click();
  await expect(page.getByText('No change: C1 is already accepted')).toBeVisible();
  expect(readFileSync(casePath).equals(before)).toBe(true);

  await field(page, 'Claim').fill('All tests pass.');
  await field(page, 'Claim').blur();
  await expect(card(page, 'C1')).toContainText('accepted, stale');
  await page.getByRole('button', { name: 'Undo the last change' }).click();
  await expect(field(page, 'Claim')).toHaveValue('The tests pass.');
  await expect(card(page, 'C1')).not.toContainText('stale');
});

test('text typed just before leaving or quitting is there afterwards, and a failed write is shown', async ({
  launch,
}) => {
  const { page, call } = await launch({
    prepare: (call) => call('claim.add', { text: 'The tests pass.' }),
  });
  const limitInTheCase = async () => (await call('claim.get', { id: 'C1' })).limit;
  await openView(page, 'Claims');
  await card(page, 'C1').click();
  await field(page, 'Limit').fill('Typed before leaving.');
  await page.evaluate(() => (location.hash = '#/overview'));
  await expect.poll(limitInTheCase).toBe('Typed before leaving.');

  await openView(page, 'Claims');
  await page.getByRole('button', { name: 'New claim' }).click();
  const unfinished = page.getByRole('dialog').getByRole('textbox', { name: 'Claim', exact: true });
  await unfinished.fill('Half a thou');
  await page.reload();
  await expect.poll(() => call('draft.get', { key: 'new claim' })).toEqual({ text: 'Half a thou' });
  await page.getByRole('button', { name: 'New claim' }).click();
  await expect(unfinished).toHaveValue('Half a thou');
  await page.keyboard.press('Escape');

  await field(page, 'Limit').fill('Typed too late.');
  await call('claim.withdraw', { id: 'C1' });
  await field(page, 'Limit').blur();
  await expect(page.getByText('The claim C1 has been withdrawn.')).toBeVisible();
  await expect(page.getByText('This is not saved.')).toBeVisible();
  await expect(field(page, 'Limit')).toHaveValue('Typed too late.');
  expect(await limitInTheCase()).toBe('Typed before leaving.');
});

test('a claim is made from selected text, which then cannot support it', async ({ launch }) => {
  const { page, call } = await launch({ files: { 'article.txt': 'All 109 tests pass.' } });
  await openView(page, 'Claims');
  await page.getByRole('tab', { name: 'Unused evidence' }).click();
  await page.getByRole('button', { name: 'article.txt' }).click();
  await inspector(page).locator('mark').selectText();
  await inspector(page).getByRole('button', { name: 'Link the selection to a claim' }).click();
  await page.getByRole('button', { name: 'Make a claim from this text' }).click();
  await expect(field(page, 'Claim')).toHaveValue('All 109 tests pass.');
  await page.getByRole('button', { name: 'Add the claim' }).click();
  await expect(page.getByText('Added the claim C1.')).toBeVisible();

  await page
    .getByRole('table', { name: 'Unused evidence' })
    .getByRole('button', { name: 'Link to a claim' })
    .click();
  await page.getByRole('button', { name: 'Supports C1' }).click();
  await expect(page.getByText('Linked. C1 is unsupported.')).toBeVisible();
  expect((await call('claim.get', { id: 'C1' })).origin).toMatchObject({ start: 0, end: 19 });
});

test('markup and formulas in a claim stay text in the window and in the CSV', async ({
  launch,
}) => {
  const { page, choose, folder } = await launch({
    prepare: (call) => call('claim.add', { text: HOSTILE }),
  });
  await openView(page, 'Claims');
  await expect(card(page, 'C1')).toContainText(HOSTILE);
  await page.getByRole('tab', { name: 'Table' }).click();
  await expect(page.getByRole('button', { name: HOSTILE })).toBeVisible();
  await expect(page.locator('main').locator('script, img')).toHaveCount(0);
  const path = join(folder, 'map.csv');
  await choose([path], () => page.getByRole('button', { name: 'Save as CSV' }).click());
  await expect(page.getByText(/^Saved /)).toBeVisible();
  expect(readFileSync(path, 'utf8')).toContain(`C1,'${HOSTILE},`);
});

test('a map of 200 claims and 2,000 links is drawn without overlap, to its last claim', async ({
  launch,
}) => {
  const rows = (count: number, row: (at: number) => string) =>
    Array.from({ length: count }, (_, at) => row(at)).join('\n');
  const claimOf = (at: number) => Math.floor(at / 10) + 1;
  const { page } = await launch({
    files: {
      'trace.csv': TRACE + rows(700, (at) => `e${at},run-a,2031-02-03T10:00:00Z,step,Step ${at}`),
      'map.csv': `claim_id,claim,evidence,relation\n${rows(2000, (at) => `C${claimOf(at)},Claim ${claimOf(at)},e${(claimOf(at) * 3 + (at % 10)) % 700},${at % 47 ? 'supports' : 'contradicts'}`)}`,
    },
  });
  await openView(page, 'Claims');
  await expect(page.getByText('200 of 200 claims')).toBeVisible();
  await map(page).evaluate((viewport) => viewport.scrollTo(0, viewport.scrollHeight));
  await card(page, 'C200').click();
  await expect(panel(page, 'C200').getByRole('button', { name: /^Unlink / })).toHaveCount(10);
  const boxes = await map(page)
    .getByRole('button')
    .evaluateAll((buttons) => buttons.map((button) => button.getBoundingClientRect().toJSON()));
  const overlapping = boxes.filter((a, at) =>
    boxes
      .slice(0, at)
      .some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom),
  );
  expect(boxes.length).toBeGreaterThan(20);
  expect(overlapping).toEqual([]);
});
