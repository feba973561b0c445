import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sha256Of } from '../model/bytes.ts';
import type { Contract } from '../model/contract.ts';
import { caseWith } from '../testing/cases.ts';
import { csvOf } from '../testing/rows.ts';

const COLUMNS = [
  'id',
  'owner',
  'available_at',
  'kind',
  'status',
  'effect_id',
  'operation_key',
  'effects',
];
const minute = (n: number) => `2031-02-03T10:${String(n).padStart(2, '0')}:00Z`;
const CONTRACT = { owner: 'ours', cutoff: minute(5) };

const effect = fc.record({
  effect_id: fc.constantFrom('e1', 'e2', 'e3'),
  operation_key: fc.constantFrom('k', 'l', ''),
});
const content = fc
  .tuple(
    effect,
    fc.record({
      id: fc.constantFrom('a', 'b', 'c', 'd'),
      kind: fc.constantFrom('effect', 'effect-snapshot', 'execution'),
      status: fc.constantFrom('failed', 'done'),
      effects: fc.array(effect, { maxLength: 3 }).map((list) => JSON.stringify(list)),
    }),
  )
  .map(([own, rest]) => ({ ...own, ...rest }));
const rowWith = (owner: fc.Arbitrary<string>, time: fc.Arbitrary<string>) =>
  fc
    .tuple(content, owner, time)
    .map(([row, owner, available_at]) => ({ ...row, owner, available_at }));

const inTime = fc.integer({ min: 0, max: 5 }).map(minute);
const admissible = rowWith(fc.constant('ours'), inTime);
const inadmissible = fc.oneof(
  rowWith(fc.constantFrom('theirs', ''), inTime),
  rowWith(fc.constant('ours'), fc.constantFrom(minute(6), minute(30), '', '2031-02-03')),
);

const PROPOSITIONS = [
  'effect-observed',
  'duplicate-effect',
  {
    evidence: [{ filter: { where: [{ field: 'kind', value: 'execution' }], search: 'FAIL' } }],
    atLeast: 2,
  },
];

/** All that the reader says, less the tally. Refs follow the file's bytes, so records stand for them. */
async function allThatIsSaid(files, contract: Contract) {
  const { call, engine } = await caseWith(files);
  const list = async (filter) =>
    (await call('records.list', { contract, filter })).records.map(({ fields }) => fields);
  const said: unknown[] = [await list({}), await list({ search: 'e2' })];
  said.push(await call('records.valueCounts', { contract, field: 'status' }));
  for (const proposition of PROPOSITIONS) {
    const { answer, count, changes, basis } = await call('proposition.ask', {
      proposition,
      contract,
      allOwners: true,
    });
    said.push({ answer, count, changes, basis: await list({ refs: basis }) });
  }
  engine.close();
  return said;
}

const evidence = fc.record({
  rows: fc.array(fc.tuple(fc.array(inadmissible, { maxLength: 3 }), admissible), {
    minLength: 1,
    maxLength: 6,
  }),
  tampered: fc.array(admissible, { minLength: 1, maxLength: 3 }),
});

const admittedOnly = ({ rows }) => ({
  'trace.csv': csvOf(
    rows.map(([, row]) => row),
    COLUMNS,
  ),
});
const withRejected = ({ rows, tampered }) => ({
  'trace.csv': csvOf(rows.flat(2), COLUMNS),
  'tampered.csv': csvOf(tampered, COLUMNS),
  'tampered.csv.sha256': `${sha256Of('other bytes')}  tampered.csv\n`,
});

test('records that a contract rejects change nothing under it', async () => {
  await fc.assert(
    fc.asyncProperty(evidence, async (sample) => {
      expect(await allThatIsSaid(withRejected(sample), CONTRACT)).toEqual(
        await allThatIsSaid(admittedOnly(sample), CONTRACT),
      );
    }),
    { seed: 20310203, numRuns: 60 },
  );
});

test('the same records do change what is said under a contract that admits them', async () => {
  const sample = fc
    .sample(evidence, { seed: 1, numRuns: 20 })
    .find(({ rows }) => rows.flat(2).length > rows.length);
  expect(await allThatIsSaid(withRejected(sample), {})).not.toEqual(
    await allThatIsSaid(admittedOnly(sample), {}),
  );
});
