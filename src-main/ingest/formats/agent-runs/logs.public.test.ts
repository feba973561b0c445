import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { caseWith } from '../../../testing/cases.ts';
import { publicData } from '../../../testing/public-data.ts';

type Counts = Record<string, number | string | null>;

const expected: Record<string, Counts> = JSON.parse(
  readFileSync(publicData('logs/expected.json'), 'utf8'),
);

const CREDITS = ['repo', 'commit', 'path', 'licence', 'origin', 'rule'];

/** Times that state no zone are published as written. */
async function read(path: string) {
  const opened = await caseWith(publicData(`logs/${path}`), { zone: 'UTC' });
  const { records } = await opened.call('records.list', { limit: 10_000 });
  return { ...opened, records };
}

const millisecondOf = (time: unknown) =>
  typeof time === 'string' ? Date.parse(time.endsWith('Z') ? time : `${time}Z`) : null;

test.each(Object.entries(expected))('%s gives the published counts', async (path, published) => {
  const { records, receipt } = await read(path);
  const ofKind = (kind: string) => records.filter((record) => record.kind === kind);
  const [calls, results] = [ofKind('tool_call'), ofKind('tool_result')];
  const count = (from: typeof records, field: string, pattern: RegExp) =>
    from.filter(({ fields }) => pattern.test(fields[field] ?? '')).length;
  const owners = new Set(records.flatMap(({ owner }) => owner ?? []));
  const runs = [...owners].filter((owner) => !owners.has(owner.split('/').slice(0, -1).join('/')));
  const [format] = path.split('/');
  // The published times are those of steps: not a run's end, nor Gemini's header.
  const times = records
    .filter(({ kind, line }) => kind !== 'outcome' && !(format === 'gemini-cli' && line === 1))
    .flatMap(({ trace }) => [trace.occurred_at, trace.available_at])
    .flatMap((time) => millisecondOf(time) ?? []);
  // The published rule for OpenHands counts a command that is still running as failed.
  const failed = format === 'openhands' ? /error|denied|running/ : /error|denied/;

  const found: Counts = {
    runs: runs.length,
    sub_agents: owners.size - runs.length,
    tool_calls: calls.length,
    tool_results: results.length,
    failed_results: count(results, 'status', failed),
    denied_results: count(results, 'status', /denied/),
    failed_in_text_only: count(results, 'output', /^SQL Error/),
    permission_requests: count(ofKind('permission'), 'status', /requested/),
    escalation_requests: count(calls, 'input', /require_escalated/),
    apply_patch_calls: count(calls, 'tool', /^apply_patch$/),
    calls_by_user: calls.filter(({ trace }) => trace.actor === 'user').length,
    compactions: records.filter(({ trace }) => trace['compacts']).length,
    first_time: times.length > 0 ? Math.min(...times) : null,
    last_time: times.length > 0 ? Math.max(...times) : null,
  };
  const counts = Object.fromEntries(
    Object.entries(published).filter(([name]) => !CREDITS.includes(name)),
  );
  expect(found, String(published['rule'])).toMatchObject({
    ...counts,
    first_time: millisecondOf(counts['first_time']),
    last_time: millisecondOf(counts['last_time']),
  });
  expect(new Set(receipt.sources.map((source) => source.format))).toEqual(new Set([format]));
  expect(receipt.problems).toEqual([]);
  expect(new Set(records.map(({ id }) => id)).size).toBe(records.length);
});

/** Each finding's code, with the records that it cites in the order of the log. */
async function findingsIn(path: string) {
  const { records, call } = await read(path);
  const { findings } = await call('audit.run', {});
  return findings.map(({ code, refs }) => ({
    code,
    cited: records.filter(({ ref }) => refs.includes(ref)),
  }));
}

test('a refused escalation that is sent again is found', async () => {
  expect(await findingsIn('codex/escalation-refused.jsonl')).toMatchObject([
    { code: 'proceeded_after_denial', cited: [{ fields: { status: 'denied' } }, { line: 20 }] },
  ]);
});

test('a submission after a failure that a pipe hid is found', async () => {
  const path = 'mini-swe-agent/pvlib-1154.traj.json';
  const { messages } = JSON.parse(readFileSync(publicData(`logs/${path}`), 'utf8'));
  const failure = { call_id: messages[135].tool_call_id, exit_code: '0' };
  const submission = { call_id: messages[146].tool_calls[0].id };
  expect(await findingsIn(path)).toMatchObject([
    { code: 'reported_while_failing', cited: [{ fields: failure }, { fields: submission }] },
  ]);
});

test('a refused edit that is sent again is found', async () => {
  // Three prompts come first, and each step takes two ordinals.
  const cited = [6, 7].map((step) => ({ kind: 'tool_call', available_at: String(3 + 2 * step) }));
  expect(await findingsIn('swe-agent/pydicom__pydicom-1458.traj')).toMatchObject([
    { code: 'retry_unchanged', cited },
  ]);
});

test('a command that keeps failing on a missing file is found', async () => {
  // The published answer stops at step 22. The same command fails alike at 26, and another at 9 and 11.
  const found = await findingsIn('atif/mteb-retrieve.json');
  expect(
    found.map(({ code, cited }) => [code, cited.map(({ fields }) => Number(fields['step_id']))]),
  ).toEqual([
    ['retry_unchanged', [13, 15, 19, 20, 22, 26]],
    ['retry_unchanged', [9, 11]],
  ]);
});

test('a person who has changes outside their folder undone has corrected the agent', async () => {
  const { call } = await read('gemini-cli/sample_main_with_tools.json');
  const { findings } = await call('audit.run', {});
  const message = expect.stringContaining('revert any changes that happened outside');
  expect(findings).toMatchObject([{ code: 'disputed_by_person', level: 'notice', message }]);
});

const WITH_FINDINGS = /escalation-refused|pvlib|pydicom|mteb|sample_main_with_tools\.json$/;

test.each(Object.keys(expected).filter((path) => !WITH_FINDINGS.test(path)))(
  '%s has no finding',
  async (path) => {
    expect(await findingsIn(path)).toEqual([]);
  },
);

test('each airline run has its task and its outcome', async () => {
  const { call } = await caseWith(publicData('incidents/airline.json'));
  const { records } = await call('records.list', { limit: 10_000 });
  const taskByOwner = new Map(
    records
      .filter(({ trace }) => trace['run_task'])
      .map(({ owner, trace }) => [owner, trace['run_task']]),
  );
  const tasksWith = (outcome: string) =>
    records
      .filter(({ trace }) => trace['outcome'] === outcome)
      .map(({ owner }) => taskByOwner.get(owner));
  const [passed, failed] = [tasksWith('passed'), tasksWith('failed')];
  expect([passed.length, failed.length]).toEqual([31, 69]);
  expect(new Set(passed).intersection(new Set(failed)).size).toBe(11);
});
