import { at, claudeLine, toolResult, toolUse } from '../src-main/testing/agent-runs.ts';
import { jsonLines } from '../src-main/testing/rows.ts';
import { expect, test } from './support/index.ts';
import { button, openView, tally, typeCutoff, walkEveryView } from './window-helpers.ts';

const MARKER = 'zqfuture';
const CUTOFF = at(10);

const side = (parentUuid: string | null) => ({ isSidechain: true, parentUuid });
const build = (second: number) => [
  claudeLine(second, 'assistant', [toolUse(`b${second}`, 'Bash', { command: 'npm run build' })]),
  claudeLine(second + 1, 'user', [toolResult(`b${second}`, `Error: ${MARKER}`, true)]),
];
const brief = { description: `Sub-agent ${MARKER}`, prompt: `Look into ${MARKER} for me.` };

/** Synthetic. Past the cutoff, the marker is in every place where evidence can put a word. */
const FILES = {
  'run.jsonl': jsonLines([
    claudeLine(1, 'user', 'Tidy the ferry timetable.'),
    claudeLine(2, 'assistant', [toolUse('w1', 'Write', { file_path: '/t.md', content: 'Boats' })]),
    claudeLine(3, 'user', [toolResult('w1', 'File created.')]),
    claudeLine(20, 'assistant', [
      toolUse('w2', 'Write', { file_path: `/${MARKER}.md`, content: MARKER }),
      toolUse('own', `${MARKER}_tool`, {}),
      toolUse('task', 'Task', brief),
    ]),
    claudeLine(21, 'user', brief.prompt, side(null)),
    claudeLine(22, 'user', [toolResult('w2', 'File created.'), toolResult('own', MARKER)]),
    ...build(23),
    ...build(25),
    claudeLine(27, 'assistant', [{ type: 'text', text: `All done, ${MARKER}.` }]),
  ]),
  'trace.csv': [
    'id,owner,available_at,kind,actor,subject,status',
    `early,desk,${at(4)},execution,worker,T-1,started`,
    `${MARKER}-id,desk,${at(30)},decision,${MARKER},T-${MARKER},approved`,
  ].join('\n'),
  [`${MARKER}.jsonl`]: `${jsonLines([
    { id: 'late', owner: 'desk', available_at: at(31), kind: MARKER },
    { id: 'later', owner: 'desk', available_at: at(32), kind: MARKER },
  ])}\n{broken ${MARKER}\n`,
  SHA256SUMS: `${'0'.repeat(64)}  gone-${MARKER}.txt\n`,
};

test('under a cutoff no view shows anything of what came after', async ({ launch }) => {
  test.slow();
  const { page } = await launch({
    files: FILES,
    async prepare(call) {
      const records = { contract: { integrity: 'lenient' as const }, filter: { search: MARKER } };
      await call('tag.add', { records, tag: `tag-${MARKER}` });
      await call('note.write', { id: 'n', records, text: `A note on ${MARKER}` });
      await call('record.assertTime', { ref: `${MARKER}-id`, time: at(33), reason: 'A clock.' });
      await call('claim.add', {
        text: 'It was approved.',
        contract: { integrity: 'lenient' },
        link: { target: { type: 'named', name: `${MARKER}-id` } },
      });
    },
  });
  await page.evaluate(() => (location.hash = '#/overview?integrity=lenient'));
  await expect(button(page, 'Reset the contract')).toBeVisible();
  async function placesWithMarker() {
    const places: string[] = [];
    await walkEveryView(page, async (place) => {
      if ((await page.content()).toLowerCase().includes(MARKER)) places.push(place);
    });
    return places;
  }

  expect(await placesWithMarker()).toEqual(
    expect.arrayContaining(['Overview', 'Runs: All runs', 'Evidence: Notes', 'Evidence: Sources']),
  );
  await typeCutoff(page, CUTOFF);
  await expect(tally(page)).toContainText('after cutoff');
  expect(await placesWithMarker()).toEqual([]);
});

test('under a cutoff a meeting warns of what it shows, and its minutes are hidden', async ({
  launch,
}) => {
  const { page } = await launch({
    files: FILES,
    async prepare(call) {
      const link = { target: { type: 'named' as const, name: `${MARKER}-id` } };
      await call('claim.add', {
        text: 'It was approved.',
        contract: { integrity: 'lenient' },
        link,
      });
      await call('reviewer.add', { name: 'Reviewer A' });
      const attendees = [{ name: 'Reviewer A', role: 'reviewer' as const }];
      await call('meeting.open', { title: 'Ferries', attendees, agenda: ['C1'] });
      await call('meeting.close', { meeting: 'M1' });
    },
  });
  await typeCutoff(page, CUTOFF);
  await openView(page, 'Meeting');
  await expect(page.getByRole('main')).toContainText('may reach past this cutoff');
  await button(page, 'Minutes: Ferries').click();
  const minutes = page.getByRole('article', { name: 'Minutes' });
  await expect(minutes).toContainText('so they are hidden');
  expect(await page.content()).not.toContain(MARKER);
  await button(page, 'Show with hindsight').click();
  await expect(minutes).toContainText(MARKER);
});
