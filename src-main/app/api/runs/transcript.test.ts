import { expect, test } from 'vitest';
import { at, claudeRun, toolResult, toolUse } from '../../../testing/agent-runs.ts';
import { caseWith } from '../../../testing/cases.ts';
import { chained } from '../../../testing/claude-chain.ts';
import { knowable, knowableJson } from '../../../testing/cli.ts';
import { jsonLines } from '../../../testing/rows.ts';
import {
  delegates,
  fails,
  person,
  runs,
  sessionWith,
  summary,
  uses,
  writes,
} from '../../../testing/sessions.ts';

const opened = () => caseWith({ 'run.jsonl': jsonLines(claudeRun()) });

test('a transcript stops at the cutoff, and a call shows nothing of a later result', async () => {
  const { call } = await opened();
  const upTo = (second: number, hindsight = false) =>
    call('transcript.page', { contract: { owner: 'run-1', cutoff: at(second) }, hindsight });
  expect((await upTo(11)).entries.at(-1)).toMatchObject({ gist: 'git push', is_answered: false });
  expect(JSON.stringify(await upTo(11))).not.toContain('denied');
  expect((await upTo(12)).entries.slice(-2)).toMatchObject([
    { is_answered: true },
    { status: 'denied', gist: 'git push', rejection: null },
  ]);
  expect((await upTo(11, true)).entries.at(-1)).toMatchObject({
    status: 'denied',
    rejection: 'after_cutoff',
  });
});

test('runs are listed with only what the contract admits', async () => {
  const { call } = await opened();
  const failuresAt = async (second: number) =>
    (await call('runs.list', { contract: { cutoff: at(second) } })).runs.map((run) => run.failures);
  expect([await failuresAt(4), await failuresAt(12)]).toEqual([[0], [1, 1]]);
});

test('a page can be found by a record in it', async () => {
  const { call } = await opened();
  const { entries } = await call('transcript.page', { show: 'failures' });
  const page = await call('transcript.page', { around: { ref: entries[0]?.ref ?? '' }, limit: 3 });
  expect([page.offset, page.entries[1]?.status]).toEqual([6, 'error']);
});

test('the command asks which run is meant, and then prints it', async () => {
  const { path } = await opened();
  expect(knowableJson('transcript', path)).toMatchObject({
    status: 2,
    json: { error: { code: 'owner_required' } },
  });
  expect(knowable('transcript', path, '--owner', 'run-1').stdout).toContain('Bash answers: denied');
});

test("one run's result does not answer another run's call of the same id", async () => {
  const rows = ['call_0,a,tool_call,', 'call_0,b,tool_call,', 'result,a,tool_result,call_0'];
  const { call } = await caseWith({ 't.csv': `id,owner,kind,depends_on\n${rows.join('\n')}` });
  const { entries } = await call('transcript.page', { contract: {} });
  expect(entries.map(({ is_answered }) => is_answered)).toEqual([true, false, null]);
});

test('hindsight follows the run that is being read, and merges no other into it', async () => {
  const { call } = await opened();
  const { entries } = await call('transcript.page', {
    contract: { cutoff: at(3) },
    hindsight: true,
  });
  expect(entries.at(-1)).toMatchObject({ status: 'denied', rejection: 'after_cutoff' });
  expect(entries.map(({ gist }) => gist)).not.toContain('tides -v');
});

test('a transcript marks what was rewound or inherited, and gives edits and failures', async () => {
  const forkedFrom = { sessionId: 'earlier' };
  const edit = { file_path: 'fares.txt', old_string: 'adult 4', new_string: 'adult 5' };
  const lines = chained([
    ['assistant', [toolUse('edit', 'Edit', edit)], { forkedFrom }],
    ['user', [toolResult('edit', 'reading\nError: the file is locked', true)], { forkedFrom }],
    ['user', 'Force it.'],
    ['user', 'Leave it.', { parentUuid: 'u2' }],
  ]);
  const { call, path } = await caseWith({ 'run.jsonl': jsonLines(lines) });
  expect((await call('transcript.page', {})).entries).toMatchObject([
    {
      kind: 'inherited',
      inherited_kind: 'tool_call',
      edits: [{ before: 'adult 4', after: 'adult 5' }],
    },
    { context: 'inherited', gist: 'fares.txt', failure: 'Error: the file is locked' },
    { context: 'rewound' },
    { context: null },
  ]);
  expect(knowable('transcript', path).stdout).toContain('user (rewound)');
});

test('a call is given as its plan, its code or its brief', async () => {
  const { call } = await sessionWith(
    uses('TodoWrite', { todos: [{ content: 'Look', status: 'completed' }, { content: 'Mend' }] }),
    uses('update_plan', { plan: [{ step: 'Sail', status: 'in_progress' }] }),
    uses('Bash', { command: 'ls\npwd' }),
    writes('/p/tides.go', 'package tides\n')[0],
    uses('ExitPlanMode', { plan: '# The plan' }),
    uses('book_trip', { plan: 'north' }),
  );
  const { entries } = await call('transcript.page', {});
  expect(entries.slice(1).map(({ form }) => form)).toEqual([
    {
      type: 'plan',
      items: [
        { text: 'Look', state: 'done' },
        { text: 'Mend', state: 'open' },
      ],
    },
    { type: 'plan', items: [{ text: 'Sail', state: 'doing' }] },
    { type: 'code', language: 'bash', text: 'ls\npwd' },
    { type: 'code', language: 'go', text: 'package tides\n' },
    { type: 'brief', text: '# The plan' },
    null,
  ]);
});

test('the outline, a search and the delegations stop at the cutoff', async () => {
  const { call } = await sessionWith(
    runs('ls', 'Tides.txt'),
    person('Now the tides.'),
    fails('tides -v'),
    delegates('checker', [], 'All is well.'),
  );
  const under = async (cutoff) => {
    const contract = { owner: 'run', cutoff };
    const { turns, errors } = await call('transcript.outline', { contract });
    const matches = await call('transcript.find', { contract, words: 'TIDES' });
    const delegations = await call('transcript.delegations', { contract, owner: 'run' });
    return [turns.map(({ at }) => at), errors, matches, delegations.length];
  };
  expect(await under(undefined)).toEqual([[0, 3], [5], [2, 3, 4], 1]);
  expect(await under(at(3))).toEqual([[0], [], [2], 0]);
  // Every record holds its session's id, and no reader sees it.
  expect(await call('transcript.find', { contract: { owner: 'run' }, words: 'run-' })).toEqual([]);
});

test('the command line tells a harness’s words from a person’s', async () => {
  const { path } = await sessionWith(summary('Base directory for this skill: /p/skills'));
  const { stdout } = await knowable('transcript', path, '--owner', 'run');
  expect(stdout.match(/\] user.*? {2}/g)).toEqual([
    '] user  ',
    '] user (passed on by the harness)  ',
  ]);
});
