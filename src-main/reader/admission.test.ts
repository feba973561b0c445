import { expect, test } from 'vitest';
import type { Contract } from '../model/contract.ts';
import { caseWith } from '../testing/cases.ts';
import { csvOf } from '../testing/rows.ts';

async function caseOf(rows: object[], settings = {}) {
  const opened = await caseWith({ 'trace.csv': csvOf(rows) }, settings);
  const under = async (contract: Contract) => {
    const { records, rejected } = await opened.call('records.list', { contract });
    return { ids: records.map(({ id }) => id), rejected };
  };
  return { ...opened, under };
}

const at = (time: string) => `2031-02-03T${time}Z`;

test('a cutoff is inclusive to the nanosecond', async () => {
  const { under } = await caseOf([
    { id: 'late', available_at: at('10:00:00.000000002') },
    { id: 'exact', available_at: at('10:00:00.000000001') },
  ]);
  expect(await under({ cutoff: at('10:00:00.000000001') })).toEqual({
    ids: ['exact'],
    rejected: { after_cutoff: 1 },
  });
  expect(await under({})).toEqual({ ids: ['exact', 'late'], rejected: {} });
});

test('a day is readable only once all of it has passed', async () => {
  const { under } = await caseOf([{ id: 'day', available_at: '2031-02-03' }], { zone: 'UTC' });
  expect((await under({ cutoff: '2031-02-02T23:59:59Z' })).rejected).toEqual({ after_cutoff: 1 });
  expect((await under({ cutoff: at('12:00:00') })).rejected).toEqual({ time_unknown: 1 });
  expect((await under({ cutoff: at('23:59:59.999999999') })).ids).toEqual(['day']);
});

test('each record is rejected for the first reason that applies', async () => {
  const { under } = await caseOf([
    { id: 'theirs', owner: 'b', available_at: at('11:00:00') },
    { id: 'nobodys', owner: '', available_at: at('11:00:00') },
    { id: 'late', owner: 'a', available_at: at('11:00:00') },
    { id: 'undated', owner: 'a', available_at: '' },
    { id: 'early', owner: 'a', available_at: at('09:00:00') },
  ]);
  const rejected = { wrong_owner: 1, owner_unknown: 1, after_cutoff: 1, time_unknown: 1 };
  const contract = { owner: 'a', cutoff: at('10:00:00') };
  expect(await under(contract)).toEqual({ ids: ['early'], rejected });
  expect(await under({ ...contract, integrity: 'strict' })).toEqual({
    ids: [],
    rejected: { ...rejected, unregistered: 1 },
  });
});

test('before a record is its owner and what is strictly earlier, with ties in file order', async () => {
  const { under } = await caseOf([
    { id: 'other', owner: 'b', available_at: at('09:00:00') },
    { id: 'tied-first', owner: 'a', available_at: at('10:00:00') },
    { id: 'anchor', owner: 'a', available_at: at('10:00:00') },
    { id: 'tied-last', owner: 'a', available_at: at('10:00:00') },
    { id: 'earlier', owner: 'a', available_at: at('09:30:00') },
  ]);
  expect(await under({ before: 'anchor' })).toEqual({
    ids: ['earlier', 'tied-first'],
    rejected: { wrong_owner: 1, after_cutoff: 2 },
  });
});

test('ordinals compare only within one owner, and never with a clock', async () => {
  const { under } = await caseOf([
    { id: 'a1', owner: 'a', sequence: 1 },
    { id: 'a2', owner: 'a', sequence: 2 },
    { id: 'b1', owner: 'b', sequence: 1 },
  ]);
  await expect(under({ cutoff: '1' })).rejects.toMatchObject({ code: 'owner_required' });
  expect((await under({ owner: 'a', cutoff: '1' })).ids).toEqual(['a1']);
  expect((await under({ cutoff: at('10:00:00') })).rejected).toEqual({ time_unknown: 3 });
});

test('an asserted time dates a record until it is withdrawn', async () => {
  const { under, call } = await caseOf([{ id: 'memo', kind: 'note', available_at: '' }]);
  const contract = { cutoff: at('10:00:00') };
  await call('record.assertTime', {
    ref: 'memo',
    time: at('09:00:00'),
    reason: 'From the mail header',
  });
  expect((await call('records.list', { contract })).records).toMatchObject([
    { id: 'memo', time_basis: 'asserted' },
  ]);
  await call('record.assertTime', { ref: 'memo', time: null, reason: 'Wrong mail' });
  expect((await under(contract)).rejected).toEqual({ time_unknown: 1 });
});

test('what a rejected record says is given out only with hindsight', async () => {
  const { call } = await caseOf([
    { id: 'early', available_at: at('09:00:00'), kind: 'step' },
    { id: 'late', available_at: at('11:00:00'), kind: 'spoiler' },
  ]);
  const contract = { cutoff: at('10:00:00') };
  const { ref } = (await call('records.list', {})).records[1];
  for (const hindsight of [false, true]) {
    const replies = await Promise.all([
      call('records.page', { contract, hindsight, placeholders: ['after_cutoff'] }),
      call('record.inspect', { contract, hindsight, ref }),
      call('record.inspect', { contract, hindsight, ref: 'early' }),
      call('timeline.view', { contract, hindsight }),
    ]);
    expect(replies.map((reply) => JSON.stringify(reply).includes('spoiler'))).toEqual(
      replies.map(() => hindsight),
    );
  }
});

test('the axis steps from one readable moment to the next', async () => {
  const { call } = await caseOf([1, 2, 2, 5].map((sequence, n) => ({ id: `r${n}`, sequence })));
  const { axis } = await call('contract.summary', { contract: { cutoff: '2' } });
  expect(axis?.stops.map(({ cutoff }) => cutoff)).toEqual(['1', '2', '5']);
  expect(axis).toMatchObject({
    previous: { cutoff: '1' },
    next: { cutoff: '5' },
    pre: { cutoff: '0' },
  });
});

test('a withdrawn capture is rejected before all else, and changes no answer', async () => {
  const { under, call, importFiles } = await caseOf([
    { id: 'first', owner: 'a', available_at: at('10:00:00') },
    { id: 'second', owner: 'a', available_at: at('11:00:00') },
  ]);
  const stray = csvOf([{ id: 'second', owner: 'b', available_at: at('12:00:00') }]);
  await importFiles({ 'stray.csv': stray }, { name: 'stray' });
  await call('capture.withdraw', { capture: 'stray', reason: 'Imported by accident.' });

  expect(await under({ before: 'second' })).toEqual({
    ids: ['first'],
    rejected: { withdrawn: 1, after_cutoff: 1 },
  });
  const proposition = { evidence: [{ filter: { has: 'id' } }] };
  expect(await call('proposition.ask', { proposition, naive: true })).toMatchObject({ count: 2 });
  const timeline = await call('timeline.view', { hindsight: true });
  expect(timeline?.marks).toHaveLength(2);
});
