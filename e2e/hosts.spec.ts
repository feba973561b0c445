import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { packagePath } from '../src-main/model/package-path.ts';
import { workbookWith } from '../src-main/testing/workbooks.ts';
import { writeFiles } from './support/app.ts';
import { expect, expectAccessible, test } from './support/index.ts';

const TRACE = 'id,owner,available_at\na,run-1,2026-01-01T00:00:00Z\n';

function button(page: Page, name: string | RegExp) {
  return page.getByRole('button', { name });
}

async function fromCaseMenu(page: Page, name: string) {
  await button(page, /^Case: /).click();
  await button(page, name).last().click();
}

test('a new case is made where the user says, and is then among the recent ones', async ({
  launch,
}) => {
  const { page, choose, folder } = await launch({ noCase: true });
  const path = join(folder, '事故 1.knowable');
  await choose([path], () => button(page, /^New case/).click());
  await expect(page).toHaveTitle('事故 1 – Knowable');
  expect(existsSync(path)).toBe(true);

  await fromCaseMenu(page, 'Close the case');
  await expect(button(page, 'Case: 事故 1')).toBeHidden();
  await page.getByTitle(path).click();
  await expect(page).toHaveTitle('事故 1 – Knowable');
  await page.reload();
  await expect(button(page, 'Case: 事故 1')).toBeVisible();
});

test('a file that is no case is refused with its cause, and nothing opens', async ({ launch }) => {
  const { page, choose, folderWith } = await launch({ noCase: true });
  const path = join(folderWith({ 'trace.knowable': TRACE }), 'trace.knowable');
  await choose([path], () => button(page, /^Open a case/).click());
  await expect(page.getByText('is not a Knowable case')).toBeVisible();
  await expect(page).toHaveTitle('Knowable');
});

test('no request leaves the app in any view of the demo', async ({ launch }) => {
  const { page, faults } = await launch({ noCase: true });
  await button(page, /^Open the demo/).click();
  const links = page.getByRole('navigation', { name: 'Views' }).getByRole('link');
  await expect(links.first()).toBeVisible();
  for (const link of await links.all()) {
    await link.click();
    await expect(link).toHaveAttribute('aria-current', 'page');
    await expect(page.locator('[data-waiting="false"]')).toBeVisible();
  }
  expect(faults).toEqual([]);
});

test('a page that tries another origin is stopped, and the harness notices', async ({ launch }) => {
  const heard: unknown[] = [];
  const other = createServer((request, response) => response.end(String(heard.push(request.url))));
  await once(other.listen(0, '127.0.0.1'), 'listening');
  try {
    const origin = `http://127.0.0.1:${(other.address() as AddressInfo).port}`;
    const { page, faults } = await launch();
    await page.evaluate(
      (url) => fetch(url, { mode: 'no-cors' }).catch(() => null),
      `${origin}/page`,
    );
    await fetch(`${origin}/control`);
    expect(heard).toEqual(['/control']);
    await expect.poll(() => faults.join()).toContain(origin);
    await page.reload();
    faults.length = 0;
  } finally {
    other.close();
  }
});

test('a dropped folder arrives whole, with its paths', async ({ launch }) => {
  const { page, drop, folderWith, call } = await launch();
  // More than the hundred entries that a browser hands over at a time.
  const notes = Array.from({ length: 110 }, (_, n) => [`run/notes/${n}.txt`, `note ${n}`]);
  const parent = folderWith({
    'run/日志 #1.csv': TRACE,
    'run/empty.txt': '',
    ...Object.fromEntries(notes),
  });
  await drop(page.getByRole('main'), [join(parent, 'run')]);
  await page.getByRole('dialog').getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByRole('dialog', { name: 'Imported' })).toBeVisible();
  expect((await call('case.summary', {})).captures).toMatchObject([{ name: 'run', files: 112 }]);
  const { records } = await call('records.list', { contract: { owner: 'run-1' } });
  expect(records).toMatchObject([{ id: 'a', path: '日志 #1.csv' }]);
});

test.describe('in a browser', () => {
  test('the picker walks folders, narrows by name and takes several files', async ({ launch }) => {
    const { page, folderWith } = await launch({ inBrowser: true });
    const folder = folderWith({ 'logs/a.csv': TRACE, 'logs/b.csv': TRACE, 'logs/c.txt': 'c' });
    await fromCaseMenu(page, 'Import files…');
    const picker = page.getByRole('dialog', { name: 'Import files' });
    const field = picker.getByLabel('Name or path');
    const entries = picker.getByRole('listitem');

    await field.fill(join(folder, 'absent'));
    await field.press('Enter');
    await expect(picker.getByRole('alert')).toContainText('There is nothing at');
    await field.fill(folder);
    await field.press('Enter');
    await picker.getByRole('button', { name: 'logs' }).click();
    await expect(entries).toHaveText(['a.csv', 'b.csv', 'c.txt']);
    await field.fill('CSV');
    await expect(entries).toHaveText(['a.csv', 'b.csv']);
    for (const name of ['a.csv', 'b.csv']) await picker.getByRole('button', { name }).click();
    await expectAccessible(page);
    await picker.getByRole('button', { name: 'Choose' }).click();
    await expect(page.getByRole('dialog', { name: 'Import 2 items' })).toBeVisible();
  });

  test('the picker adds the extension, and never offers the name of a case', async ({ launch }) => {
    const { page, choose, casePath } = await launch({ inBrowser: true });
    await choose([casePath.replace('.knowable', '')], () => fromCaseMenu(page, 'New case…'));
    await expect(
      page.getByRole('alert').filter({ hasText: 'is never written over' }),
    ).toBeVisible();
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog', { name: 'New case' })).toBeHidden();
  });

  test('a dropped case is refused, since only a copy would be opened', async ({ launch }) => {
    const { page, drop, casePath } = await launch({ inBrowser: true });
    await drop(page.getByRole('main'), [casePath]);
    await expect(page.getByText('hands over only a copy')).toBeVisible();
  });
});

test('the built command works with each library that is bundled into it', async () => {
  const secret = `ghp_${'a1B2'.repeat(9)}`;
  const folder = test.info().outputPath();
  const knowable = (...args: string[]) => {
    const command = [packagePath('scripts/knowable.js'), ...args, '--json'];
    const { status, stdout } = spawnSync(process.execPath, command, {
      cwd: folder,
      encoding: 'utf8',
    });
    expect(status, stdout).toBe(0);
    return JSON.parse(stdout);
  };
  const evidence = writeFiles(join(folder, 'evidence'), {
    'book.xlsx': await workbookWith({
      Trace: [
        ['id', 'owner'],
        ['cell', 'run-1'],
      ],
    }),
    'latin.csv': Buffer.from(
      `id,owner,available_at,note\nlatin,run-1,2026-07-01 12:00,caf\xe9 ${secret}\n`,
      'latin1',
    ),
  });
  knowable('import', 'a.knowable', evidence, '--zone', 'Europe/Paris');
  const { records } = knowable('records', 'a.knowable');
  expect(records).toMatchObject([
    { id: 'latin', fields: { note: `café ${secret}` } },
    { id: 'cell' },
  ]);
  expect(Date.parse(records[0].available_at)).toBe(Date.parse('2026-07-01T10:00:00Z'));
  expect(knowable('export', 'a.knowable', 'pack.zip').redactions.secret).toBeGreaterThan(0);
  expect(knowable('verify', 'pack.zip').ok).toBe(true);
  expect(readFileSync(packagePath('out/main/licenses.md'), 'utf8')).toContain('## zod');
});
