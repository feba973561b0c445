import { expect, test } from 'vitest';
import { unwatchedJob } from '../model/job.ts';
import { caseWith } from '../testing/cases.ts';
import { expectedResults, publicData } from '../testing/public-data.ts';
import { verifyPath } from './verify-path.ts';

interface Bag {
  expected: string;
  payload_files: number;
  listed_but_absent: string[];
}

const bags = Object.entries<Bag>(expectedResults().bags);
const verify = (path: string) => verifyPath(publicData(path), { job: unwatchedJob, trusted: [] });
const judged = (verdict: string) => bags.filter(([, { expected }]) => expected === verdict);

test('the conformance suite has 27 valid bags and 13 invalid ones', () => {
  expect([judged('valid').length, judged('invalid').length]).toEqual([27, 13]);
});

test.each(judged('valid'))('%s verifies, on disk and in a case', async (path, bag) => {
  const result = await verify(path);
  expect(result).toMatchObject({ ok: true, problems: [] });
  expect(result.entries.filter((entry) => entry.path.startsWith('data/'))).toHaveLength(
    bag.payload_files,
  );
  const { receipt } = await caseWith(publicData(path));
  const payload = receipt.sources.filter((source) => source.path.startsWith('data/'));
  expect(new Set(payload.map(({ standing }) => standing))).toEqual(new Set(['verified']));
});

test.each(judged('invalid'))('%s does not verify', async (path) => {
  expect((await verify(path)).ok).toBe(false);
});

test('the published bundle verifies envelope by envelope', async () => {
  const { ok, entries } = await verify('published/timeline.json');
  expect([ok, entries.length]).toEqual([true, 7]);
});
