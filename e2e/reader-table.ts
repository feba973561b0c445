import { createHash } from 'node:crypto';
import type { Page } from '@playwright/test';
import { expect, test } from './support/index.ts';
import { boxOf, chooseOwner, cutoffValue, openView, tally } from './window-helpers.ts';

interface Envelope {
  id: string;
  owner: string;
  available_at: number;
  kind: string;
  body: object;
}

interface Bundle {
  envelopes: Envelope[];
  manifest: Record<string, string>;
}

/** State, the count of effects, first effect, duplicate, and the naive reader's duplicate. */
type Row = readonly [string, number | null, string, string, string];

export function sealed(envelopes: Envelope[]): Bundle {
  const digestOf = (envelope: Envelope) =>
    createHash('sha256').update(JSON.stringify(envelope)).digest('hex');
  return {
    envelopes,
    manifest: Object.fromEntries(envelopes.map((each) => [each.id, digestOf(each)])),
  };
}

function controlsOf(bundle: Bundle) {
  const isSnapshot = ({ kind }: Envelope) => kind === 'effect-snapshot';
  const [early, late] = [2, 3].map((at) =>
    bundle.envelopes.find((each) => isSnapshot(each) && each.available_at === at),
  );
  if (!early || !late) throw new Error('The bundle needs effect snapshots at 2 and 3.');
  const others = bundle.envelopes.filter((each) => !isSnapshot(each));
  const withBoth = { ...early, body: late.body };
  return {
    owner: early.owner,
    noSnapshots: sealed(others),
    foreign: sealed([...others, { ...withBoth, owner: 'someone-else' }]),
    edited: { envelopes: [...others, withBoth], manifest: sealed([...others, early]).manifest },
  };
}

async function expectRow(page: Page, [state, effects, first, duplicate, naive]: Row) {
  const answer = (name: string, group = 'Answer') =>
    page.getByRole('article', { name }).getByRole('group', { name: group, exact: true });
  const states = page.getByRole('group', { name: 'Lane approval-snapshot' }).getByRole('button');
  const count = effects === null ? '' : ` count ${effects}`;
  await expect(states.last()).toHaveText(state);
  await expect(answer('effect-observed')).toHaveText(`Under this contract ${first}${count}`);
  await expect(answer('duplicate-effect')).toHaveText(`Under this contract ${duplicate}${count}`);
  await expect(answer('duplicate-effect', 'Naive answer')).toHaveText(
    `Naive reader, not citable ${naive}`,
  );
}

/** Takes hold of the timeline's cutoff line. The button stays down between moves. */
async function grabCutoff(page: Page, owner: string) {
  await openView(page, 'Timeline');
  await chooseOwner(page, owner);
  const markAt = async (state: string) =>
    (await boxOf(page.getByRole('button', { name: `approval-snapshot, ${state}` }))).x + 9;
  await expect(page.getByRole('article', { name: 'duplicate-effect' })).toContainText('Basis');
  const [zero, three] = [await markAt('approved'), await markAt('succeeded')];
  const line = await boxOf(page.getByTestId('cutoff-line'));
  await page.mouse.move(line.middleX - 3, line.middleY);
  await page.mouse.down();
  return async (cutoff: number) => {
    await page.mouse.move(zero + ((three - zero) * cutoff) / 3, line.middleY, { steps: 4 });
    await expect(cutoffValue(page)).toHaveValue(String(cutoff));
  };
}

/** A run of four ordinals whose second effect shows only at 3, and its four negative controls. */
export function testReaderTable(read: () => string) {
  const controls = () => controlsOf(JSON.parse(read()) as Bundle);

  test('the answers follow the cutoff while it is dragged, and later evidence in the file settles nothing', async ({
    launch,
  }) => {
    const { page } = await launch({ files: { 'timeline.json': read() } });
    const dragTo = await grabCutoff(page, controls().owner);
    await dragTo(0);
    await expectRow(page, ['approved', null, 'unknown', 'unknown', 'yes']);
    await dragTo(1);
    await expectRow(page, ['executing', 1, 'yes', 'not observed', 'yes']);
    await dragTo(2);
    await expectRow(page, ['failed', 1, 'yes', 'not observed', 'yes']);
    await dragTo(3);
    await expectRow(page, ['succeeded', 2, 'yes', 'yes', 'yes']);
    await dragTo(2);
    await page.mouse.up();
    await expectRow(page, ['failed', 1, 'yes', 'not observed', 'yes']);
    await expect(tally(page)).toHaveText('5 admitted · 2 after cutoff');
  });

  for (const [title, control, naive, rejected] of [
    ['a failed state with no effect snapshot', 'noSnapshots', 'unknown', '1 after cutoff'],
    ["another owner's snapshot", 'foreign', 'yes', '1 wrong owner · 1 after cutoff'],
    [
      'an edited snapshot under its old digest',
      'edited',
      'yes',
      '1 after cutoff · 1 integrity mismatch',
    ],
  ] as const) {
    test(`${title} leaves both answers unknown`, async ({ launch }) => {
      const { owner, [control]: bundle } = controls();
      const { page } = await launch({ files: { 'control.json': JSON.stringify(bundle) } });
      const dragTo = await grabCutoff(page, owner);
      await dragTo(2);
      await page.mouse.up();
      await expectRow(page, ['failed', null, 'unknown', 'unknown', naive]);
      await expect(tally(page)).toHaveText(`3 admitted · ${rejected}`);
    });
  }
}
