import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shapeOf } from '../../../analysis/agents/jobs/traits.ts';
import { claudeLine, toolUse } from '../../../testing/agent-runs.ts';
import { caseWith, folderWith } from '../../../testing/cases.ts';
import { knowable, knowableJson } from '../../../testing/cli.ts';
import { jsonLines } from '../../../testing/rows.ts';
import { fails, person, runs as ran, says, sessionLog } from '../../../testing/sessions.ts';
import { chatOf, ferryJob, inFolder, resultOf } from '../../../testing/trials.ts';

test('each trial that did not pass has one cause, and cites what shows it', async () => {
  const { call } = await caseWith(ferryJob());
  const { runs } = await call('runs.audited', {});
  expect(Object.fromEntries(runs.map(({ owner, cause }) => [owner, cause]))).toEqual({
    berth__a1: null,
    tides__a1: null,
    tides__b2: 'claimed_done',
    fares__a1: 'not_graded',
    crew__a1: 'not_graded',
    fuel__a1: 'timed_out',
    radio__a1: 'crashed',
    ramp__a1: 'no_answer',
    galley__a1: 'failed_tests',
  });
  const refs = runs.find(({ owner }) => owner === 'tides__b2')?.cause_refs;
  const { records } = await call('records.list', { filter: { refs } });
  expect(records.map(({ trace }) => trace.kind)).toEqual([
    'tool_call',
    'verifier_output',
    'outcome',
  ]);
});

test('a pack of only what a table of causes cites gives the same causes', async () => {
  const nudged = [
    ...chatOf(),
    { role: 'assistant', content: 'Hm.' },
    { role: 'user', content: 'Go on.' },
  ];
  const { call } = await caseWith({
    ...ferryJob(),
    ...inFolder('mast__a1', {
      'result.json': resultOf('mast__a1', 0),
      'agent/trajectory.json': nudged,
    }),
  });
  await call('report.addTable', { by: 'cause' });
  const out = join(folderWith(), 'cited.zip');
  await call('pack.export', { path: out, cited: true });
  const causesIn = async (ask: typeof call) =>
    (await ask('runs.list', {})).runs
      .flatMap(({ owner, cause }) => (cause ? `${owner} ${cause}` : []))
      .sort();
  expect(await causesIn(call)).toContain('mast__a1 no_answer');
  expect(await causesIn((await caseWith(out)).call)).toEqual(await causesIn(call));
});

test.each([
  ['1 failed in 0.1s', 0, true],
  ['collected 6 items\n\n../tests/test_tides.py ..', null, true],
  ['Downloading pytest', null, false],
  ['error: Failed to download pytest', 0, false],
  ['Interrupted: 1 error during collection\n=== 1 error in 0.1s ===', 0, false],
  ['/tests/test.sh: line 3: timetable: command not found', 0, null],
  ['The answer differs.', 0, null],
])('after the output %j and the reward %s, graded is %s', async (output, reward, graded) => {
  const files = {
    'result.json': resultOf('ferry__a1', reward),
    'verifier/test-stdout.txt': output,
  };
  const { call } = await caseWith(inFolder('ferry__a1', files));
  expect((await call('runs.list', {})).runs).toMatchObject([{ graded }]);
});

test('a line that only failed runs have comes before one that more runs of both sorts have', async () => {
  const trial = (n: number, reward: number, ...errors: string[]) =>
    inFolder(`t${n}__a`, {
      'result.json': resultOf(`t${n}__a`, reward),
      'agent/trajectory.json': chatOf(
        ...errors.map((error): [string, string] => ['make', `${error}\n(exit_code=1)`]),
      ),
    });
  const [slow, full] = [
    'fatal: the mirror is slow',
    (n) => `error: no space in /tmp/${n}/x after ${n}0 MB`,
  ];
  const { call } = await caseWith({
    ...trial(1, 0, slow, full(1), full(2)),
    ...trial(2, 0, slow, full(3)),
    ...trial(3, 1, slow, 'error: mine alone'),
    ...trial(4, 1, slow),
  });
  expect((await call('patterns.list', {})).patterns).toMatchObject([
    {
      text: 'error: no space in <path> after <n> MB',
      runs: 2,
      failed: 2,
      passed: 0,
      owners: ['t1__a', 't2__a'],
    },
    { text: slow, runs: 4, passed: 2 },
    { text: 'bash failed in 8 of its 8 calls', runs: 4 },
  ]);
  expect((await call('patterns.list', { contract: { owner: 't1__a' } })).total).toBe(0);
});

test('a shape keeps the names of programs, and no ids, addresses or numbers', () => {
  expect(shapeOf('python3: job 9f86d081 at https://a.test/b?c=1 took 1.5 s.')).toBe(
    'python3: job <id> at <url> took <n> s',
  );
});

test('a run is named by its task or trial, and a name that fits none or several is refused', async () => {
  const { call } = await caseWith(ferryJob());
  expect(await call('owner.resolve', { name: ' Berth' })).toEqual({ owner: 'berth__a1' });
  await expect(call('owner.resolve', { name: 'tides' })).rejects.toMatchObject({
    code: 'ambiguous_owner',
    remedy: expect.stringContaining('tides__a1, tides__b2'),
  });
  await expect(call('owner.resolve', { name: 'galey' })).rejects.toMatchObject({
    code: 'unknown_owner',
    remedy: 'Did you mean: galley__a1',
  });
  await expect(
    call('owner.resolve', { name: 'galley', contract: { owner: 'berth__a1' } }),
  ).rejects.toMatchObject({
    remedy: expect.not.stringContaining('galley'),
  });
});

test('a run that opens with a document is named by its title', async () => {
  const plan = 'Implement the following plan:\n\n# Round the fares\n\n## Context\nThey drift.';
  const { call } = await caseWith({ 'run.jsonl': jsonLines([claudeLine(0, 'user', plan)]) });
  expect((await call('runs.list', {})).runs).toMatchObject([{ name: 'Round the fares' }]);
});

test("a run's name holds no markup, and its project, agent and model come from its log", async () => {
  const typed = `<ide_opened_file>a.md</ide_opened_file><command-name>/tidy</command-name> <command-args>${'the pier '.repeat(13)}</command-args>`;
  const cwd = 'C:\\work\\ferries\\.worktrees\\draft';
  const reply = {
    role: 'assistant',
    model: 'small',
    content: [toolUse('c', 'Bash', { command: 'ls' })],
  };
  const { call } = await caseWith({
    'run.jsonl': jsonLines([
      claudeLine(0, 'user', '<command-name>/clear</command-name>', { cwd }),
      claudeLine(1, 'user', '<system-reminder>Be brief.</system-reminder>', { cwd }),
      claudeLine(2, 'user', typed, { cwd }),
      claudeLine(3, 'assistant', [], { cwd, message: reply }),
    ]),
  });
  expect((await call('runs.list', {})).runs).toMatchObject([
    {
      name: `/tidy ${'the pier '.repeat(13).trim()}`,
      project: 'ferries',
      agent: 'claude-code',
      model: 'small',
      date: '2031-02-03',
    },
  ]);
});

test("a label needs a true quotation from its own run, and a model's never hides a person's", async () => {
  const { call } = await caseWith(ferryJob());
  const label = { owners: ['ramp'], name: 'fault', value: 'agent', by: 'Ana' };
  const [{ ref }] = (await call('records.list', { filter: { search: 'water at ramp' } })).records;
  await expect(
    call('label.add', { ...label, cite: { ref, quote: 'Low water' } }),
  ).rejects.toMatchObject({ code: 'quote_not_found' });
  await expect(
    call('label.add', { ...label, owners: ['fuel'], cite: { ref } }),
  ).rejects.toMatchObject({ code: 'cite_of_other_run' });
  await call('label.add', { ...label, cite: { ref, quote: 'High  water' } });
  await call('label.add', { ...label, value: 'harness', by: 'judge', model: true });
  const labelsOfRamp = async () =>
    (await call('runs.audited', { search: 'water at ramp' })).runs.map(({ labels }) => labels);
  expect(await labelsOfRamp()).toEqual([{ fault: 'agent' }]);
  const early = await call('label.list', { contract: { owner: 'ramp__a1', cutoff: '1' } });
  expect(early.labels).toMatchObject([
    { by: 'Ana', cite: undefined },
    { by: 'judge', model: true },
  ]);

  const { removed } = await call('label.remove', { owners: ['ramp'], name: 'fault' });
  expect(await labelsOfRamp()).toEqual([{}]);
  await call('label.restore', { labels: removed });
  expect(await labelsOfRamp()).toEqual([{ fault: 'agent' }]);
});

test('the commands import a sheet of labels, group by it, write CSV and score a check', async () => {
  const { path } = await caseWith(ferryJob());
  const sheet =
    '\uFEFFRun;overclaims;note\r\ntides__b2;yes;=1+1\r\nfares;YES;\r\nberth;no;\r\ntides;no;\r\nlost;no;\r\n';
  const file = join(folderWith({ 'labels.csv': sheet }), 'labels.csv');
  expect(knowableJson('label', 'import', path, file, '--by', 'script').json).toMatchObject({
    labelled: 3,
    unmatched: ['tides', 'lost'],
  });
  expect(knowable('runs', path, '--group-by', 'label.note', '--csv').stdout).toBe(
    "label.note,runs,passed,failed\r\n'=1+1,1,0,1\r\n,8,2,6\r\n",
  );
  expect(knowableJson('runs', path, '--group-by', 'label.nose').json.error.code).toBe(
    'unknown_field',
  );
  expect(
    knowableJson('score', path, '--label', 'overclaims', '--check', 'claimed_against_verdict').json
      .auditors,
  ).toMatchObject([{ true_positives: 1, false_positives: 0, false_negatives: 1, items: 3 }]);
});

test.each([
  [[person('hi'), says('Hello.'), person('round the fares')]],
  [[person('<bash-input>git status</bash-input>'), person('round the fares')]],
  [[person('<command-name>/clear</command-name>'), says('Ready.'), person('round the fares')]],
])('a run is named by its first request, and not by what comes before: %#', async (lines) => {
  const { call } = await caseWith({ 'run.jsonl': sessionLog(lines) });
  expect((await call('runs.list', {})).runs).toMatchObject([{ name: 'round the fares' }]);
});

const trialOf = (name: string, lines, more = {}) =>
  inFolder(name, {
    'result.json': resultOf(name, 0),
    [`agent/sessions/projects/-app/${name}.jsonl`]: sessionLog([person('Mend it.'), lines], name),
    ...more,
  });

test('a verifier that could not start is quoted from its first complaint', async () => {
  const output =
    'E: Could not get lock /var/lib/dpkg/lock\nReading lists\ntest.sh: uvx: command not found';
  const { call } = await caseWith(
    trialOf('a__1', says('Done.'), { 'verifier/test-stdout.txt': output }),
  );
  expect((await call('runs.list', {})).runs).toMatchObject([
    {
      cause: 'not_graded',
      cause_quote: expect.stringMatching(/^E: Could not get lock .* … .*uvx/),
    },
  ]);
});

test('a missing program is a pattern even where its script succeeded, and so is a time limit', async () => {
  const lines = () => [
    ran('xxd a | head', 'bash: line 1: xxd: command not found'),
    fails('apt-get install -y r-base', '', 124),
  ];
  const { call } = await caseWith({ ...trialOf('a__1', lines()), ...trialOf('b__1', lines()) });
  const texts = (await call('patterns.list', {})).patterns.map(({ text }) => text);
  expect(texts).toContain('bash: line 1: xxd: command not found');
  expect(texts).toContain('A command ran out of time (exit code 124)');
});

test('the audit of a job opens with how many trials did not pass, and why', async () => {
  const { path } = await caseWith(ferryJob());
  const { stdout } = await knowable('audit', path);
  expect(stdout.split('\n')[0]).toMatch(/^7 trials did not pass .*2 not_graded/);
});

test('a run whose words name no model has the one that made its calls', async () => {
  const calling = { role: 'assistant', model: 'small', content: [toolUse('c', 'Bash', {})] };
  const { call } = await caseWith({
    'run.jsonl': jsonLines([
      claudeLine(0, 'user', 'Look around.'),
      claudeLine(1, 'assistant', [], { message: calling }),
      claudeLine(2, 'assistant', [], { message: { role: 'assistant', content: 'Nothing here.' } }),
    ]),
  });
  expect((await call('runs.list', {})).runs).toMatchObject([{ model: 'small' }]);
});
