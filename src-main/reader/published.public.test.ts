import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sha256Of } from '../model/bytes.ts';
import { caseWith } from '../testing/cases.ts';
import { publicData } from '../testing/public-data.ts';

const published = JSON.parse(readFileSync(publicData('published/timeline.json'), 'utf8'));
const envelope = (id: string) => published.envelopes.find((each) => each.id === id);

const withoutEffects = {
  ...published,
  envelopes: published.envelopes.filter(({ kind }) => kind !== 'effect-snapshot'),
};
const plus = (extra, manifest = {}) => ({
  envelopes: [...withoutEffects.envelopes, extra],
  manifest: { ...published.manifest, ...manifest },
});
const foreign = { ...envelope('effects-3'), id: 'foreign', owner: 'another-run', available_at: 2 };
const withForeign = plus(foreign, { foreign: sha256Of(JSON.stringify(foreign)) });
const withEdited = plus({ ...envelope('effects-2'), body: envelope('effects-3').body });

test.each([
  ['cutoff 0', published, 0, 'approved', null, 'unknown', 'unknown', 'yes', { after_cutoff: 6 }],
  ['cutoff 1', published, 1, 'executing', 1, 'yes', 'not_observed', 'yes', { after_cutoff: 4 }],
  ['cutoff 2', published, 2, 'failed', 1, 'yes', 'not_observed', 'yes', { after_cutoff: 2 }],
  ['cutoff 3', published, 3, 'succeeded', 2, 'yes', 'yes', 'yes', {}],
  [
    'no snapshots',
    withoutEffects,
    2,
    'failed',
    null,
    'unknown',
    'unknown',
    'unknown',
    { after_cutoff: 1 },
  ],
  [
    "another owner's snapshot",
    withForeign,
    2,
    'failed',
    null,
    'unknown',
    'unknown',
    'yes',
    { wrong_owner: 1, after_cutoff: 1 },
  ],
  [
    'later output in the file',
    { ...published, output: envelope('effects-3').body },
    2,
    'failed',
    1,
    'yes',
    'not_observed',
    'yes',
    { after_cutoff: 2 },
  ],
  [
    'an edited snapshot',
    withEdited,
    2,
    'failed',
    null,
    'unknown',
    'unknown',
    'yes',
    { integrity_mismatch: 1, after_cutoff: 1 },
  ],
])(
  'the published timeline: %s',
  async (_name, bundle, cutoff, state, count, effect, duplicate, naive, rejected) => {
    const { call } = await caseWith({ 'timeline.json': JSON.stringify(bundle, null, 2) });
    const contract = { owner: published.owner, cutoff: String(cutoff) };
    const states = await call('records.list', {
      contract,
      filter: { kinds: ['approval-snapshot'] },
    });
    expect(states.records.at(-1)?.trace.status).toBe(state);
    expect(states.rejected).toEqual(rejected);
    expect(
      await call('proposition.ask', { proposition: 'effect-observed', contract }),
    ).toMatchObject({ answer: effect, count });
    expect(
      (await call('proposition.ask', { proposition: 'duplicate-effect', contract })).answer,
    ).toBe(duplicate);
    expect(
      (await call('proposition.ask', { proposition: 'duplicate-effect', contract, naive: true }))
        .answer,
    ).toBe(naive);
  },
);

test('an ordinal cutoff divides the eight rows of the published gate trace', async () => {
  const { call, receipt } = await caseWith(publicData('published/case-a1-gate-run-trace.csv'));
  expect(receipt).toMatchObject({ records: 8, problems: [] });
  expect(await call('records.list', { contract: { cutoff: '3' } })).toMatchObject({
    total: 3,
    rejected: { after_cutoff: 5 },
  });
});
