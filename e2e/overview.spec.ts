import { at, claudeRun } from '../src-main/testing/agent-runs.ts';
import { jsonLines } from '../src-main/testing/rows.ts';
import { edits, fails, person, runs, says, sessionLog } from '../src-main/testing/sessions.ts';
import { expect, test } from './support/index.ts';
import { holdCalls } from './support/lag.ts';
import { button, inspector, openView, tally, TRACE, typeCutoff } from './window-helpers.ts';

test('the overview counts what the contract admits, and shows the head of the journal', async ({
  launch,
}) => {
  const { page, call } = await launch({ files: { 'trace.csv': TRACE } });
  const { head } = await call('case.summary', {});
  await expect(page.getByRole('region', { name: 'Journal' })).toContainText(head.digest);
  await expect(
    page.getByRole('region', { name: 'Needs attention' }).getByRole('button'),
  ).toHaveCount(0);
  await expect(page.getByRole('button', { name: 'Admitted records 5' })).toBeVisible();
  await typeCutoff(page, '2031-02-03T10:01:00Z');
  await expect(page.getByRole('button', { name: 'Admitted records 3' })).toBeVisible();
  await expect(page.getByRole('button', { name: 'Rejected records 2' })).toBeVisible();

  await button(page.getByRole('list', { name: 'Owners' }), 'run-b').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Timeline');
  await expect(tally(page)).toHaveText('1 admitted · 4 wrong owner');
});

test('a mismatch and an import problem each lead to their explanation', async ({ launch }) => {
  const { page } = await launch({
    files: {
      'trace.csv': TRACE,
      'trace.csv.sha256': `${'0'.repeat(64)}  trace.csv\n`,
      'events.jsonl': '{"id":"one"}\n{"id":"two"}\n{broken\n',
    },
  });
  await button(page, '5 records that a manifest contradicts').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Integrity');
  await openView(page, 'Overview');
  await page.getByRole('button', { name: 'import problem' }).click();
  await expect(page.getByRole('list', { name: 'Problems' })).toContainText('events.jsonl, line 3');
});

test('long owners that differ only at the end can be told apart', async ({ launch }) => {
  const rows = ['1', '2'].map((sample) => `e${sample},${'f'.repeat(50)}/sample-${sample},0`);
  const { page } = await launch({ files: { 'runs.csv': `id,owner,seq\n${rows.join('\n')}` } });
  const owners = page.getByRole('list', { name: 'Owners' }).getByRole('button');
  await expect(owners).toHaveText([/^f+…f+\/sample-1$/, /^f+…f+\/sample-2$/], {
    useInnerText: true,
  });
});

test('the findings follow the cutoff while it is still held', async ({ launch }) => {
  const { page } = await launch({ demo: true });
  const findings = page.locator('button.finding');
  await expect(findings.first()).toBeVisible();
  // With the timers stopped, the drag never comes to rest.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.getByRole('slider', { name: 'Cutoff', exact: true }).focus();
  await page.keyboard.down('Home');
  await expect(findings).toHaveCount(0);
  await page.clock.resume();
});

test('while an import is being checked, the overview gives no all-clear', async ({ launch }) => {
  const { page, call, folderWith } = await launch({ files: { 'notes.csv': 'id,note\na,plain\n' } });
  const found = page.getByRole('region', { name: 'What was found' });
  await expect(found).toContainText('No check had anything to look at');
  const release = await holdCalls(page, 'findings.digest');
  await call('capture.import', { paths: [folderWith({ 'run.jsonl': jsonLines(claudeRun()) })] });
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await expect(found).toContainText('Running the checks');
  await expect(found).not.toContainText('No check');
  await release();
  await expect(found).not.toContainText('Running the checks');
});

test('slow checks hold up neither the page nor the contract', async ({ launch }) => {
  const { page } = await launch({ files: { 'trace.csv': TRACE } });
  await openView(page, 'Claims');
  await holdCalls(page, 'findings.digest');
  await openView(page, 'Overview');
  await typeCutoff(page, '2031-02-03T10:01:00Z');
  await expect(page.getByRole('button', { name: 'Admitted records 3' })).toBeVisible();
  await typeCutoff(page, '2031-02-03T10:02:00Z');
  await expect(page.getByRole('button', { name: 'Admitted records 4' })).toBeVisible();
  await expect(page.getByRole('main')).toContainText('Running the checks');
});

test('like incidents and notices are folded, and the way back leads to the same story', async ({
  launch,
}) => {
  const falseReport = (run: number) => [
    person(`Mend fare ${run}.`),
    fails('tides -v'),
    fails('tides -v'),
    edits('/p/fares.js', 'four', 'five'),
    fails('npm test', 'Tests  1 failed | 6 passed (7)'),
    says('Done. All tests pass.', 'end_turn'),
  ];
  const logs = [1, 2, 3, 4, 5, 6].map((run) => [
    `${run}.jsonl`,
    sessionLog(falseReport(run), `run-${run}`),
  ]);
  const { page } = await launch({ files: Object.fromEntries(logs) });
  const found = page.getByRole('region', { name: 'What was found' });
  const stories = found.locator('button.finding');
  await expect(found.getByRole('heading', { level: 2 })).toHaveText('6 incidents in 6 of 6 runs');
  await expect(stories).toHaveCount(3);
  await button(found, '3 more like this').click();
  await expect(stories).toHaveCount(6);
  await stories.last().click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(/^Mend fare/);
  await page.goBack();
  await expect(stories.nth(5)).toBeInViewport();

  await expect(found).not.toContainText('tides -v');
  await found.getByText(/^6 notices/).click();
  await button(found, 'Read').click();
  await expect(stories).toHaveCount(12);
});

test("a withdrawn capture's problems need no attention", async ({ launch }) => {
  const { page, call } = await launch({
    files: { 'events.jsonl': '{"id":"one"}\n{"id":"two"}\n{broken\n' },
  });
  const problem = page.getByRole('button', { name: 'import problem' });
  await expect(problem).toBeVisible();
  await call('capture.withdraw', { capture: 'evidence', reason: 'The wrong file.' });
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await expect(page.getByRole('region', { name: 'Captures' })).toContainText('withdrawn');
  await expect(problem).toBeHidden();
});

const LONG_REPORT = `${'One more change.\n\n'.repeat(30)}Lint is clean. All tests pass.`;
const twoTurns = () => ({
  'run.jsonl': sessionLog([
    person('Mend the fares.'),
    edits('/p/fare.js', 'a', 'b'),
    runs('npm test', 'Tests: 4 passed'),
    runs('npm run lint'),
    says(LONG_REPORT),
    person('the app crashes'),
    edits('/p/fare.js', 'b', 'c'),
    says('I see the issue.'),
    person('I told you to leave the zones alone'),
    says('Sorry about that.'),
  ]),
});

test('a quotation opens its record at the quoted words', async ({ launch }) => {
  const { page } = await launch({ files: twoTurns() });
  await page.getByRole('button', { name: 'It said All tests pass.' }).click();
  const mark = inspector(page).getByRole('region', { name: 'Content' }).locator('mark');
  await expect(mark).toHaveText('All tests pass.');
  await expect(mark).toBeInViewport();
});

test('notices are counted and listed apart from incidents, and a cutoff is named', async ({
  launch,
}) => {
  const { page } = await launch({ files: twoTurns() });
  await page.getByText('1 notice: worth a look').click();
  await button(page, '1 notice').click();
  const findings = page.getByRole('group', { name: 'Findings and checks' });
  await expect(findings).toContainText('The person corrected the agent');
  await expect(findings).not.toContainText('then reported a failure');
  await expect(findings).toContainText(/1 incident.*Also 1 notice/s);
  await openView(page, 'Overview');
  await typeCutoff(page, at(4));
  await expect(
    page.getByRole('heading', { name: /^No incident .*up to the cutoff$/ }),
  ).toBeVisible();
});

test('in a run’s chain, a later prompt stands below all of an earlier turn', async ({ launch }) => {
  const { page } = await launch({ files: twoTurns() });
  await openView(page, 'Chains');
  const cards = page.getByRole('group', { name: 'Picture of the chain' }).getByRole('button');
  const topOf = async (words: string) =>
    (await cards.filter({ hasText: words }).boundingBox())?.y ?? NaN;
  const checks = [await topOf('npm test'), await topOf('npm run lint')];
  expect(await topOf('I told you')).toBeGreaterThan(Math.max(...checks) + 20);
});

test('a line that a log repeats is counted, and needs no attention', async ({ launch }) => {
  const log = sessionLog([person('Mend the ferry app.'), says('It is mended.')]);
  const { page, call } = await launch({ files: { 'run.jsonl': log + log } });
  expect((await call('case.summary', {})).captures).toMatchObject([{ problems: 2 }]);
  await expect(page.getByRole('button', { name: 'Admitted records 2' })).toBeVisible();
  await expect(page.getByRole('button', { name: 'import problem' })).toHaveCount(0);
});
