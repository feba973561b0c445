import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../model/package-path.ts';
import { caseAt, caseWith, folderWith } from '../testing/cases.ts';

// What a released version stored must open, whole, in every later one. Mend the code, not these files.
const released = (name: string) => packagePath(`fixtures/released/format-1/${name}`);

function releasedCase() {
  const copy = join(folderWith(), 'case.knowable');
  copyFileSync(released('case.knowable'), copy);
  return caseAt(copy);
}

async function expectTheSameEvidence({ call }: ReturnType<typeof caseAt>) {
  const { total, records } = await call('records.list', {});
  expect(total).toBe(88);
  const byId = Object.fromEntries(records.map((record) => [record.id, record]));
  expect(byId.s1).toMatchObject({
    available_at: '2026-04-03T08:00:00Z',
    fields: { Note: 'Synthetic: größe' },
  });
  expect(byId.j1).toMatchObject({ owner: 'lines', available_at: '1' });
  expect(byId['incident-note.md']).toMatchObject({ time_basis: 'asserted', standing: 'verified' });

  const ask = (proposition: string) =>
    call('proposition.ask', { proposition, contract: { owner: 'refund' } });
  expect(await ask('duplicate-effect')).toMatchObject({
    answer: 'yes',
    knowable_since: '2026-03-04T09:08:00Z',
  });
  expect(await ask('failed')).toMatchObject({ answer: 'yes', count: 2 });
  expect((await call('audit.run', {})).findings.map(({ code }) => code)).toEqual([
    'observation_as_delivery',
    'retry_after_effect',
  ]);
  expect((await call('link.asserted', {})).links).toHaveLength(1);
  expect((await call('claim.list', {})).claims.map(({ evidence_state }) => evidence_state)).toEqual(
    [
      'supported',
      'supported',
      'inadmissible',
      'supported',
      'contested',
      'supported',
      'unsupported',
    ],
  );
  return byId;
}

test('a case of format 1 opens unchanged, verifies, and holds all that was done in it', async () => {
  const opened = releasedCase();
  const { call, fileDigest } = opened;
  const before = fileDigest();
  const byId = await expectTheSameEvidence(opened);
  expect(await call('case.verify', {})).toMatchObject({ ok: true, problems: [] });
  expect(await call('record.annotations', { ref: byId['ledger-2'].ref })).toMatchObject({
    tags: ['key'],
    notes: [{ text: 'Shows the first payment' }],
  });
  expect(await call('view.list', {})).toMatchObject([{ name: 'At the failure' }]);
  expect((await call('policy.get', {})).policy.gated_stages).toContain('shipped');
  expect(await call('claim.get', { id: 'C1' })).toMatchObject({
    review_state: 'accepted',
    stale: false,
  });
  expect(await call('claim.get', { id: 'C4' })).toMatchObject({
    review_state: 'returned',
    stale: true,
  });
  expect((await call('meeting.minutes', { meeting: 'M1' })).markdown).toContain(
    'It matches the trace',
  );
  expect(fileDigest()).toBe(before);
});

test('a case of format 1 says the same after its index is rebuilt', async () => {
  const opened = releasedCase();
  await opened.call('case.rebuild', {});
  await expectTheSameEvidence(opened);
  expect(await opened.call('claim.get', { id: 'C1' })).toMatchObject({ stale: false });
});

test("a pack of version 1 verifies, and gives its sender's answers but no review state", async () => {
  const opened = await caseWith(released('pack.zip'));
  expect(opened.receipt.packs).toMatchObject([{ verified: true, fingerprint: expect.any(String) }]);
  await expectTheSameEvidence(opened);
  expect(await opened.call('claim.get', { id: 'C1' })).toMatchObject({ review_state: 'open' });
});
