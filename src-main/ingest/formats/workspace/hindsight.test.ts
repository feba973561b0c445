import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sha256Of } from '../../../model/bytes.ts';
import type { Contract } from '../../../model/contract.ts';
import { markdownWith, minute, moves, SOUND_MOVES } from '../../../testing/authority.ts';
import { caseWith } from '../../../testing/cases.ts';

type Texts = Record<string, string>;

const CUTOFF = { cutoff: minute(30) };
const taskId = (n: number) => `TASK-20310203-00${n}`;
const role = fc.constantFrom('PM', 'QA', 'DEV');
const maybe = <T>(value: fc.Arbitrary<T>) => fc.option(value, { nil: undefined });
const thread_key = maybe(fc.constantFrom('ours', 'theirs'));
const someTask = fc.integer({ min: 1, max: 3 }).map(taskId);

const task = fc.record({
  fate: fc.constantFrom('admitted', 'tampered', 'unlisted', 'later'),
  front: fc.record({
    thread_key,
    parent: maybe(someTask),
    done_authority: maybe(role),
    reviewer: maybe(role),
  }),
});
const answer = fc.oneof(
  fc.record({
    type: fc.constant('REPORT'),
    sender: role,
    thread_key,
    references: fc.array(someTask, { maxLength: 2 }),
  }),
  fc.record({
    type: fc.constant('REVIEW'),
    reviewer: role,
    thread_key,
    subject_ref: someTask,
    decision: fc.constantFrom('approved', 'rejected'),
  }),
);
const workspace = fc.record({
  tasks: fc.array(task, { minLength: 3, maxLength: 3 }),
  answers: fc.array(answer, { minLength: 1, maxLength: 4 }),
});

function filesOf({ tasks, answers }, withRejected: boolean): Texts {
  const files: Texts = {};
  const listed: string[] = [];
  const add = (name: string, front: object, fate = 'admitted') => {
    if (fate !== 'admitted' && !withRejected) return;
    const text = (files[`${name}.md`] = markdownWith({ ...front }));
    if (fate !== 'unlisted')
      listed.push(`${sha256Of(fate === 'tampered' ? '' : text)}  ${name}.md\n`);
  };
  for (const [at, { fate, front }] of tasks.entries()) {
    const created_at = fate === 'later' ? '2031-02-05T09:00:00Z' : minute(1);
    add(`${taskId(at + 1)}-PM-to-DEV`, { ...front, created_at }, fate);
  }
  for (const [at, front] of answers.entries())
    add(`${front.type}-20310203-00${at}`, { ...front, created_at: minute(10 + at) });
  return { ...files, SHA256SUMS: listed.join('') };
}

async function allThatIsSaid(files: Texts, contracts: readonly Contract[]) {
  const { call, engine } = await caseWith(files);
  const said: unknown[] = [];
  for (const contract of contracts) {
    const { records } = await call('records.list', { contract });
    const { findings } = await call('audit.run', { contract });
    const { chains } = await call('chain.list', { contract });
    said.push(records, findings, chains);
  }
  engine.close();
  return JSON.stringify(said).replace(/knowable-test-\w+/g, '');
}

test('files of a workspace that a contract rejects change nothing under it', async () => {
  await fc.assert(
    fc.asyncProperty(workspace, async (sample) => {
      const before = `${sample.answers.at(-1)?.type}-20310203-00${sample.answers.length - 1}`;
      const contracts = [CUTOFF, { ...CUTOFF, owner: 'ours' }, { before, allOwners: true }];
      expect(await allThatIsSaid(filesOf(sample, true), contracts)).toEqual(
        await allThatIsSaid(filesOf(sample, false), contracts),
      );
    }),
    { seed: 20310203, numRuns: 30 },
  );
});

test("a task's authority fields judge a review only where the task is admitted", async () => {
  const codesWhen = async (fate: string, contract: Contract = {}) => {
    const tasks = [{ fate, front: { thread_key: 'theirs', done_authority: 'QA' } }];
    const review = { type: 'REVIEW', reviewer: 'QA', subject_ref: taskId(1), decision: 'approved' };
    const { call } = await caseWith(
      filesOf({ tasks, answers: [{ ...review, thread_key: 'ours' }] }, true),
    );
    return (await call('audit.run', { contract })).findings.map(({ code }) => code);
  };
  expect(await codesWhen('admitted')).toEqual([]);
  expect(await codesWhen('tampered')).toEqual(['decided_without_authority']);
  expect(await codesWhen('admitted', { owner: 'ours' })).toEqual(['decided_without_authority']);
});

const LATER = '2031-02-07T09:00:00Z';
const TASK = `${taskId(1)}-PM-to-DEV.md`;

test.each([
  [
    'REPORT-20310203-001.md',
    { status: 'superseded', superseded_by: 'HINDSIGHT', updated_at: LATER },
  ],
  ['REPORT-20310203-001.md', { superseded_by: 'HINDSIGHT' }],
  ['REPORT-20310203-001.md', { approved_at: LATER, approved_by: 'HINDSIGHT' }],
  ['REVIEW-20310203-001.md', { decision: 'approved', superseded_by: 'HINDSIGHT' }],
  ['ISSUE-20310203-001.md', { status: 'closed', resolution: 'HINDSIGHT' }],
  [`fcop/_lifecycle/done/${TASK}`, { note: 'HINDSIGHT' }],
  [`fcop/_lifecycle/archive/${TASK}`, { note: 'HINDSIGHT', transitions: moves(...SOUND_MOVES) }],
  [`fcop/log/${TASK}`, { note: 'HINDSIGHT' }],
  [`fcop/tasks/${TASK}`, { status: 'done', note: 'HINDSIGHT' }],
])('what was added to %s later is not readable at its first time: %j', async (path, front) => {
  const { call } = await caseWith({ [path]: markdownWith({ created_at: minute(1), ...front }) });
  const readable = async (contract: Contract) => {
    const { records } = await call('records.list', { contract });
    const shown = records.map(({ ref }) => call('record.inspect', { ref, contract }));
    return JSON.stringify(await Promise.all(shown));
  };
  expect(await readable(CUTOFF)).toContain('Synthetic.');
  expect(await readable(CUTOFF)).not.toContain('HINDSIGHT');
  expect(await readable({})).toContain('HINDSIGHT');
});
