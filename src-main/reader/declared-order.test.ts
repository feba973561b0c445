import { expect, test } from 'vitest';
import { sha256Of } from '../model/bytes.ts';
import type { Contract } from '../model/contract.ts';
import { markdownWith, minute } from '../testing/authority.ts';
import { caseWith } from '../testing/cases.ts';

const id = (name: string) => name.replace('-', '-20310203-00');

/** Files of one day, each in a thread of its own, named like `TASK-1`. */
function workspace(files: Record<string, [front: object, body?: string]>) {
  return Object.fromEntries(
    Object.entries(files).map(([name, [front, body]]) => [
      `${id(name)}.md`,
      markdownWith({ thread_key: name, ...front }, body),
    ]),
  );
}

async function before(files: Record<string, string>, name: string, contract: Contract = {}) {
  const { call } = await caseWith(files, { zone: 'UTC' });
  const { records, rejected } = await call('records.list', {
    contract: { before: id(name), allOwners: true, ...contract },
  });
  const names = records.map((record) => record.id?.replace('-20310203-00', '-'));
  return { admitted: names.filter((each) => !each?.endsWith('#state')).sort(), rejected };
}

const DAY = workspace({
  'TASK-1': [{}, `Answer in ${id('REPORT-4')}.`],
  'TASK-2': [{ parent: id('TASK-1') }],
  'REPORT-2': [{ task_id: id('TASK-2') }],
  'TASK-3': [{ related: [id('REPORT-4')] }],
  'REPORT-3': [{ references: [id('TASK-3')] }, `I read \`log/${id('REPORT-2')}.md\`.`],
  'REPORT-4': [{}],
  'REPORT-5': [{}, `After ${id('REPORT-3')}.`],
});

test('with no clock, what a file names came before it, and the rest is unplaced', async () => {
  const { admitted, rejected } = await before(DAY, 'REPORT-3');
  expect(admitted).toEqual(['REPORT-2', 'TASK-1', 'TASK-2', 'TASK-3']);
  // The record itself and REPORT-5 are later. REPORT-4 and the three tasks' states are neither.
  expect(rejected).toEqual({ after_cutoff: 2, time_unknown: 4 });
});

test("a task's body orders nothing", async () => {
  expect((await before(DAY, 'TASK-2')).admitted).toEqual(['TASK-1']);
});

test('a file that the contract rejects passes no order on', async () => {
  const tampered = {
    ...DAY,
    [`${id('REPORT-2')}.md.sha256`]: `${sha256Of('')}  ${id('REPORT-2')}.md\n`,
  };
  expect((await before(tampered, 'REPORT-3')).admitted).toEqual(['TASK-3']);
  expect((await before(DAY, 'REPORT-3', { owner: 'TASK-2' })).admitted).toEqual([]);
});

test('two files that name each other are unplaced', async () => {
  const files = workspace({ 'REPORT-1': [{}, id('REPORT-2')], 'REPORT-2': [{}, id('REPORT-1')] });
  expect(await before(files, 'REPORT-2')).toEqual({
    admitted: [],
    rejected: { after_cutoff: 1, time_unknown: 1 },
  });
});

test('a certain clock wins over a declaration, and carries one further', async () => {
  const files = workspace({
    'TASK-1': [{ created_at: minute(1) }],
    'TASK-2': [{ created_at: minute(2) }],
    'TASK-3': [{ created_at: '2031-02-04T09:00:00Z' }],
    'REPORT-1': [{ references: [id('TASK-2'), id('TASK-3')] }],
  });
  expect((await before(files, 'REPORT-1')).admitted).toEqual(['TASK-1', 'TASK-2']);
});

test('a file with no date at all can be the bound', async () => {
  const { call } = await caseWith({
    'export.md': markdownWith({ type: 'task', task_id: 'T-1' }),
    'answer.md': markdownWith({ type: 'report', report_id: 'R-1', ref_task: 'T-1' }),
  });
  const { records } = await call('records.list', { contract: { before: 'R-1' } });
  expect(records).toMatchObject([{ id: 'T-1' }]);
});
