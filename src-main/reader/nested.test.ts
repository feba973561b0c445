import { expect, test } from 'vitest';
import { at } from '../testing/agent-runs.ts';
import { caseWith } from '../testing/cases.ts';
import { knowableJson } from '../testing/cli.ts';
import { delegates, runs, sessionLog, sessionWith, uses } from '../testing/sessions.ts';

const where = (...pairs: [string, string][]) => pairs.map(([field, value]) => ({ field, value }));

test('dots reach into objects, lists and keys that hold dots themselves', async () => {
  const rows = [
    { id: 'a', verdict: { decision: 'approve', by: [{ name: 'x' }, { name: 'y' }] } },
    { id: 'b', verdict: { decision: 'return', by: [{ name: 'y' }], 'gate.name': 'lint' } },
    { id: 'c', 'verdict.decision': 'approve' },
  ];
  const { call } = await caseWith({
    'log.jsonl': rows.map((row) => JSON.stringify(row)).join('\n'),
  });
  const idsWhere = async (field: string, value: string) =>
    (await call('records.list', { filter: { where: where([field, value]) } })).records.map(
      ({ id }) => id,
    );
  expect(await idsWhere('verdict.decision', 'approve')).toEqual(['a', 'c']);
  expect(await idsWhere('verdict.by.name', 'y')).toEqual(['a', 'b']);
  expect(await idsWhere('verdict.by.0.name', 'y')).toEqual(['b']);
  expect(await idsWhere('verdict.gate.name', 'lint')).toEqual(['b']);
});

test("a result is found by its call's arguments, if the call is admitted", async () => {
  const { call } = await sessionWith(
    uses('book', { trip: { to: 'north' } }, 'ok'),
    uses('book', { trip: { to: 'south' } }, 'ok'),
  );
  const linesWhere = async (...pairs: [string, string][]) =>
    (await call('records.list', { filter: { where: where(...pairs) } })).records.map(
      ({ line }) => line,
    );
  expect(await linesWhere(['call.trip.to', 'south'])).toEqual([4, 5]);
  expect(await linesWhere(['kind', 'tool_result'], ['call.trip.to', 'north'])).toEqual([3]);
});

test('a run is its owner and its sub-agents, and no owner whose name merely begins alike', async () => {
  const { path } = await caseWith({
    'a.jsonl': sessionLog([runs('ls'), delegates('sub', [runs('ls')], 'Listed.')], 'run-1'),
    'b.jsonl': sessionLog([runs('ls')], 'run-10'),
  });
  const { json } = knowableJson('records', path, '--run', 'run-1', '--cutoff', at(5));
  expect(json.records.map(({ owner }) => owner)).toEqual([
    ...Array(3).fill('run-1'),
    ...Array(2).fill('run-1/agent-sub'),
  ]);
  expect(json.rejected).toEqual({ wrong_owner: 2, after_cutoff: 3 });
});
