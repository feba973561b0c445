import { join } from 'node:path';
import { expect, test } from './support/index.ts';
import { openView } from './window-helpers.ts';

test('an edited claim map is shown as changes, and applied on request', async ({ launch }) => {
  const { page, call, choose, folderWith } = await launch({
    prepare: (call) => call('claim.add', { text: 'The tests passed.' }),
  });
  const { csv } = await call('claim.export', {});
  const folder = folderWith({ 'map.csv': csv.replace('The tests', 'Most tests') });
  await openView(page, 'Claims');
  await choose([join(folder, 'map.csv')], () =>
    page.getByRole('button', { name: 'Apply edits' }).click(),
  );
  await expect(page.getByRole('dialog')).toContainText('to “Most tests passed.”');
  await page.getByRole('button', { name: 'Apply the changes' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect((await call('claim.list', {})).claims).toMatchObject([{ text: 'Most tests passed.' }]);
});
