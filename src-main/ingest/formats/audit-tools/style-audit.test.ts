import { expect, test } from 'vitest';
import { recordsOf } from '../../../testing/records.ts';

const report = (status: string, rules: string[] = []) =>
  JSON.stringify({
    status,
    coverage: {},
    findings: rules.map((rule) => ({ file: 'log.md', rule })),
  });

test.each([
  [report('CLEAN'), ['CLEAN']],
  [report('FINDINGS: 2', ['RULE-12', 'AUDIT']), ['FINDINGS', 'FINDINGS', 'FAILED']],
  [report('CLEAN', ['RULE-12']), ['FINDINGS', 'FINDINGS']],
  [report('SKIPPED: nothing is staged'), ['SKIPPED']],
  ['Style status: FAILED: the detector crashed\n', ['FAILED']],
  ['{"status":null,"findings":[],"audited_from":"index"}', ['FAILED']],
  ['Style status: fine, probably\n', ['FAILED']],
])('%s gives advisory observations with the statuses %j', async (text, statuses) => {
  const { records } = await recordsOf({ 'audit.json': text });
  expect(records.map(({ kind, trace }) => [kind, trace['advisory'], trace.status])).toEqual(
    statuses.map((status) => ['observation', 'true', status]),
  );
});
