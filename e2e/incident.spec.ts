import { person, sessionLog, uses, writes } from '../src-main/testing/sessions.ts';
import { expect, test } from './support/index.ts';
import { button, inspector, openView, rowWith, typeCutoff } from './window-helpers.ts';

test("the demo leads from the opening screen to a sub-agent's false report, and to the failing output", async ({
  launch,
}) => {
  const { page } = await launch({ noCase: true });
  await page.getByRole('button', { name: 'Open the demo' }).click();
  await page.getByRole('button', { name: /ended its turn while its latest test run/ }).click();
  await expect(inspector(page)).toContainText('1 failed | 6 passed');

  await openView(page, 'Chains');
  const picture = page.getByRole('group', { name: 'Picture of the chain' });
  await expect(picture).toContainText('Error not passed on');
  await expect(picture).toContainText('ready to ship');
});

test('a file shows each change, and its content at the cutoff', async ({ launch }) => {
  const { page } = await launch({ noCase: true });
  await page.getByRole('button', { name: 'Open the demo' }).click();
  await openView(page, 'Files');
  await page.getByRole('button', { name: /discount\.js/ }).click();
  await expect(page.getByRole('main')).toContainText('Math.round');
  await page.getByRole('tab', { name: 'Content' }).click();
  const content = page.getByLabel('Content of the file');
  await expect(content).toContainText('Math.round');
  await typeCutoff(page, '2026-03-04T09:36:40Z');
  await expect(content).not.toContainText('Math.round');
  await expect(content).toContainText('PERCENT_OFF');
});

test('a search for a file opens its first match', async ({ launch }) => {
  const log = sessionLog([
    person('Mend the ferry app.'),
    ...['fare', 'tide', 'berth'].map((name) => writes(`/p/${name}.js`, `// of the ${name}\n`)),
  ]);
  const { page } = await launch({ files: { 'run.jsonl': log } });
  await openView(page, 'Files');
  for (const name of ['tide', 'fare']) {
    await page.getByLabel('Find a file').fill(name);
    await expect(page.getByRole('main')).toContainText(`of the ${name}`);
  }
});

test('a suggested meaning is taken in one click, and another is stated by hand', async ({
  launch,
}) => {
  const books = (ticket_id: string) =>
    uses('book_trip', { trip: 'north' }, JSON.stringify({ ticket_id }));
  const log = sessionLog([
    person('Book one trip.'),
    books('T-100'),
    books('T-200'),
    uses('scrap', { ticket_id: 'T-200' }, 'Gone.'),
  ]);
  const { page } = await launch({ files: { 'run.jsonl': log } });
  await openView(page, 'Tools');
  await button(page, 'Accept the suggestion for book_trip').click();
  await expect(rowWith(page, 'book_trip')).toContainText('The policy');

  await button(page, 'Say what scrap does').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('combobox').selectOption('undo');
  await dialog.getByRole('textbox', { name: 'Field that names the effect' }).fill('ticket_id');
  await button(dialog, 'Save').click();

  await page.getByRole('tab', { name: /Effects/ }).click();
  await expect(rowWith(page, 'T-100').first()).toContainText('live');
  await expect(rowWith(page, 'T-200')).toContainText(/undone\s+duplicates T-100/);
  await openView(page, 'Overview');
  await expect(page.getByRole('main')).toContainText('called book_trip again');
});
