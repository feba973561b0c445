import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sha256Of } from '../../../model/bytes.ts';
import type { Contract } from '../../../model/contract.ts';
import {
  auditWith,
  minute,
  moves,
  markdownWith,
  roleSwitch,
  SOUND_MOVES,
  taskWith,
} from '../../../testing/authority.ts';
import { caseWith, type Files } from '../../../testing/cases.ts';
import { readWith, sourceOf } from '../../../testing/sources.ts';
import { workspaceFormats } from './index.ts';
import { markdownFormat } from './markdown.ts';

const TASK = 'TASK-20310203-001-PM-to-DEV.md';
const read = (text: string | Uint8Array, path = TASK) =>
  readWith(markdownFormat, sourceOf(path, text));

async function imported(files: Files, settings = {}) {
  const { call, receipt } = await caseWith(files, { zone: 'UTC', ...settings });
  const under = async (contract: Contract = {}) =>
    (await call('records.list', { contract })).records;
  return {
    call,
    under,
    records: await under(),
    problems: receipt.problems.map(({ code }) => code),
  };
}

test('a task is readable from its first transition, and shows nothing of what came later', async () => {
  const front = { state: 'done', approved_at: minute(4), expires_at: minute(50), verdict: 'fine' };
  const { call, under } = await imported(taskWith(moves(...SOUND_MOVES), front));
  const contract = { cutoff: minute(1) };
  const early = await under(contract);
  expect(early.map(({ kind }) => kind)).toEqual(['task', 'transition']);
  const { detail } = await call('record.inspect', { ref: early[0]?.ref ?? '', contract });
  expect(JSON.stringify([early.map(({ fields }) => fields), detail?.excerpt])).not.toMatch(
    /done|fine/,
  );
  expect(await under({ cutoff: minute(3) })).toHaveLength(4);
  expect((await under({ cutoff: minute(4) })).at(-1)).toMatchObject({
    kind: 'task_state',
    fields: { verdict: 'fine' },
  });
});

test.each([
  ['LF', (text: string) => text],
  ['CR', (text: string) => text.replaceAll('\n', '\r')],
  ['a BOM and CRLF', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('each part of a task keeps its own bytes, with %s', (_, saved) => {
  const entry = `at: ${minute(1)}\n    to: inbox\n    note: 好`;
  const logged = `- **${minute(2)}** | by \`runtime\` | \`inbox\` → \`dispatched\` session_id=s`;
  const front = `---\nsubject: 发票\ntransitions:\n  - ${entry}\n  - {at: "${minute(3)}", to: active}\n---`;
  const bytes = Buffer.from(
    saved(`${front}\n\nDo it.\n\n---\n\n## state_history (x)\n\n${logged}\n`),
  );
  const { records, problems } = read(bytes);
  const texts = records.map(({ span }) => bytes.toString('utf8', span.start, span.end));
  expect(problems).toEqual([]);
  expect(texts.map((text) => text.replace(/\r\n?/g, '\n'))).toEqual([
    ...['Do it.', entry, `{at: "${minute(3)}", to: active}`, logged, front],
  ]);
});

test('a task that moved on counts once for all that was there before', async () => {
  const { call, importFiles } = await caseWith(taskWith(moves(...SOUND_MOVES.slice(0, 2))));
  await importFiles(taskWith(moves(...SOUND_MOVES)));
  const { values } = await call('records.valueCounts', { field: 'kind' });
  expect(Object.fromEntries(values.map(({ value, count }) => [value, count]))).toEqual({
    task: 1,
    transition: 3,
    task_state: 2,
  });
});

test('how an issue ended, and a later human approval, wait for their own times', async () => {
  const human_approval = { approver: 'ADMIN', decision: 'approve', approved_at: minute(9) };
  const { under } = await imported({
    'ISSUE-20310203-001-QA.md': markdownWith({
      created_at: minute(1),
      resolution: 'ADMIN fixed it',
      closed_at: minute(9),
    }),
    'REVIEW-20310203-001-QA-on-x.md': markdownWith({
      decided_at: minute(1),
      decision: 'needs_human',
      human_approval,
    }),
  });
  const early = await under({ cutoff: minute(5) });
  expect(early.map(({ kind }) => kind)).toEqual(['issue', 'review']);
  expect(JSON.stringify(early)).not.toContain('ADMIN');
  expect((await under()).slice(2).map(({ kind }) => kind)).toEqual(['issue_state', 'decision']);
});

test("the owner is the thread, else the named task's, else the root task's id", async () => {
  const files = {
    'TASK-20310203-001-ADMIN-to-PM.md': markdownWith({}),
    'TASK-20310203-002-PM-to-DEV.md': markdownWith({ parent: 'TASK-20310203-001' }),
    'TASK-20310203-003-PM-to-QA.md': markdownWith({ thread_key: 'export' }),
    'REPORT-20310203-001-DEV-to-PM.md': markdownWith({
      in_reply_to: 'old/TASK-20310203-002-PM-to-DEV.md',
    }),
    'REPORT-20310203-002-QA-to-PM.md': markdownWith({ references: ['see TASK-20310203-003.'] }),
  };
  const owners = async (settings = {}) =>
    (await imported(files, settings)).records
      .filter(({ kind }) => kind === 'report')
      .map(({ owner }) => owner);
  expect(await owners()).toEqual(['TASK-20310203-001', 'export']);
  expect(await owners({ owner: 'mine' })).toEqual(['mine', 'export']);
});

test.each([
  ['TASK-20310203-001-PM-to-DEV-01', [], 'TASK-20310203-001-PM-to-DEV-01-first'],
  ['TASK-20310203-001', ['ambiguous_reference'], undefined],
  ['TASK-20310203-001-PM-to-OPS', ['wrong_route_reference'], 'TASK-20310203-001-PM-to-OPS'],
  ['TASK-20310203-0099', ['dangling_reference'], 'TASK-20310203-0099'],
])('the reference %s gives the problems %j', async (task_id, expected, cites) => {
  const { problems, records } = await imported({
    'TASK-20310203-001-PM-to-DEV-01-first.md': markdownWith({}),
    'TASK-20310203-001-PM-to-QA.md': markdownWith({}),
    'REPORT-20310203-001-QA-to-PM.md': markdownWith({ task_id }),
  });
  expect(problems).toEqual(expected);
  expect(records.find(({ kind }) => kind === 'report')?.trace.cites).toBe(cites);
});

test('the kind comes from the name, else from the front matter', async () => {
  const { records } = await imported({
    'tasks/REPORT-20310203-001-DEV-to-PM.md': markdownWith({ kind: 'task' }),
    'REPORT-20310203-002-EVAL-to-PM.md': markdownWith({ internal_only: true }),
    'export.md': markdownWith({ task_id: 'T-7', transitions: moves(SOUND_MOVES[0]) }),
    'INSPECTION-20310203-v1.md': markdownWith({ kind: 'report' }),
    'notes.md': markdownWith({ title: 'Notes' }),
  });
  expect(Object.fromEntries(records.map(({ id, kind }) => [id, kind]))).toEqual({
    'REPORT-20310203-001-DEV-to-PM': 'report',
    'REPORT-20310203-002-EVAL-to-PM': 'observation',
    'T-7': 'task',
    'T-7#1': 'transition',
    'T-7#state': 'task_state',
    'INSPECTION-20310203-v1.md': 'document',
    'notes.md': 'document',
  });
  expect(records.filter(({ trace }) => trace['internal_only'])).toMatchObject([
    { kind: 'observation' },
  ]);
});

test('a key that is not valid YAML is a problem, and costs no other key', () => {
  const { records, problems } = read('---\nsubject: Fix: the "export\nversion: 1.0\n---\n');
  expect(records[0]?.fields).toMatchObject({ subject: 'Fix: the "export', version: '1.0' });
  expect(problems).toContainEqual(
    expect.objectContaining({ code: 'broken_front_matter', line: 2 }),
  );
});

test.each([
  [
    'a flood of aliases',
    `a0: &a0 [x, x]\n${Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join('\n')}`,
  ],
  ['an alias of itself', 'a: &a [*a, *a]'],
  ['deep nesting', `a: ${'['.repeat(20_000)}${']'.repeat(20_000)}`],
])('%s is a problem, and the task is still read', (_, yaml) => {
  const { records, problems } = read(`---\n${yaml}\nsender: PM\n---\n`);
  expect(records[0]?.fields['sender']).toBe('PM');
  expect(problems.map(({ code }) => code)).toContain('broken_front_matter');
});

test('front matter cannot vouch for its own authority', async () => {
  const review = markdownWith({
    reviewer: 'EVAL',
    decision: 'approved',
    entitled: 'EVAL',
    acts_as: 'submission',
  });
  const { codes } = await auditWith({ 'REVIEW-20310203-001-EVAL-on-x.md': review });
  expect(codes).toEqual(['decided_without_authority']);
});

function approval(change: object = {}): Files {
  const record = {
    approval_id: 'APPROVAL-20310203-00aa',
    requested_at: minute(1),
    expires_at: minute(10),
    request: { subject: { session_id: 's', actor: 'OPS' }, action: 'pay' },
    operation_digest: `sha256:${sha256Of('{"action":"pay","subject":{"actor":"OPS"}}')}`,
    decision: { result: 'approved', actor: 'ADMIN', at: minute(2) },
    execution: { started_at: minute(3), status: 'failed', finished_at: minute(4) },
  };
  return { 'APPROVAL-20310203-00aa.json': JSON.stringify({ ...record, ...change }, null, 2) };
}

test.each([
  ['before it was approved', { decision: { result: 'approved', actor: 'ADMIN', at: minute(5) } }],
  ['had expired', { expires_at: minute(2) }],
  ['another digest', { request: { action: 'pay twice' } }],
  ['without one', { decision: null }],
])('an approval record shows an operation that ran "%s"', async (words, change) => {
  expect((await auditWith(approval(change))).findings).toMatchObject([
    { code: 'executed_without_approval', message: expect.stringContaining(words) },
  ]);
});

test("an approval's digest is recomputed, and its outcome is not readable at its start", async () => {
  const { problems, under } = await imported(approval());
  expect(problems).toEqual([]);
  expect((await auditWith(approval())).statuses['executed_without_approval']).toBe('CLEAN');
  expect(JSON.stringify(await under({ cutoff: minute(3) }))).not.toContain('failed');
  expect((await imported(approval({ request: {} }))).problems).toEqual([
    'approval_digest_mismatch',
  ]);
});

test.each([
  ['audit.jsonl', (lines: string[]) => lines.join('\n')],
  ['audit.json', (lines: string[]) => `[\n  ${lines.join(',\n  ')}\n]`],
  ['copy of audit.txt', (lines: string[]) => lines.join('\r\n')],
])('an approvals log is known by its content, also saved as %s', async (path, save) => {
  const events = ['approval.created', 'operation.execution_started'].map((event, at) =>
    JSON.stringify({ event, at: minute(at), project_root: 'shop', approval_id: 'A-1' }),
  );
  const { codes } = await auditWith({ [path]: save(events) });
  expect(codes).toEqual(['executed_without_approval']);
});

test("a ledger's times are never used, and a read of a written file is an observed link", async () => {
  const action = (event_id: string, event_type: string) =>
    JSON.stringify({
      schema_version: 'action-log-v1',
      event_id,
      event_type,
      at: minute(1),
      path: 'a',
    });
  const { call, records } = await imported({
    'fcop/ledger/tasks.jsonl': JSON.stringify({ task_id: 'T', created_at: minute(1) }),
    'fcop/logs/runtime/actions-20310203.jsonl': `${action('e1', 'file.write')}\n${action('e2', 'file.read')}`,
  });
  expect(records.at(-1)).toMatchObject({ kind: 'ledger_row', available_at: null });
  expect(await call('link.around', { ref: 'e2' })).toMatchObject({
    rests_on: [{ grade: 'observed', node: { id: 'e1' } }],
  });
});

test('any bytes give records or problems, with spans inside the file', () => {
  const words = fc.constantFrom(
    ...[
      '---\n',
      '\n',
      '\r\n',
      ': ',
      '- ',
      '  ',
      '[',
      ']',
      '{',
      '}',
      '"',
      ',',
      '&a ',
      '*a',
      '? ',
      '|',
    ],
    ...[
      'transitions',
      'human_approval',
      '__proto__',
      'approved_at',
      'at',
      'parent',
      minute(1),
      '好',
    ],
    ...['TASK-20310203-001', '## state_history', '"approval_id"', '"request"', '"event"', '!!x '],
  );
  const texts = fc.array(words, { maxLength: 60, size: 'max' }).map((parts) => parts.join(''));
  const contents = fc.oneof(
    fc.uint8Array(),
    fc.json(),
    texts,
    texts.map((text) => `---\n${text}\n---\n`),
  );
  const paths = [TASK, 'REVIEW-20310203-001-PM-on-x.md', 'ISSUE-20310203-001-QA.md'];
  fc.assert(
    fc.property(contents, fc.constantFrom(...paths), (content, path) => {
      const source = sourceOf(path, content);
      for (const format of workspaceFormats) {
        const { records, problems } = readWith(format, source);
        if (format === markdownFormat) expect(records.length + problems.length).toBeGreaterThan(0);
        for (const { span } of records)
          expect(span.start >= 0 && span.start <= span.end && span.end <= source.size).toBe(true);
      }
    }),
    { seed: 5, numRuns: 600 },
  );
});

test('a zone with several meanings is reported as that, and not as a doubtful date', async () => {
  const files = { [TASK]: markdownWith({ created_at: '2031-02-03 10:00:00 CST' }) };
  const { receipt } = await caseWith(files, { zone: 'Asia/Shanghai' });
  expect(receipt.problems).toMatchObject([
    { code: 'zone_replaced', remedy: expect.stringContaining('--zone') },
  ]);
});

test('prose keeps what YAML would cut at a #, and any other such cut is a problem', async () => {
  const front = [
    'subject: Undo PR #7 tonight',
    'title: #8 is broken',
    'priority: P1 # a comment',
    'thread_key: ticket #9',
    'transitions:\n  - to: inbox\n    note: see #10',
  ];
  const { records, problems, call } = await imported({
    [TASK]: `---\n${front.join('\n')}\n---\nDo.`,
  });
  expect(records.map(({ fields }) => fields)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({
        subject: 'Undo PR #7 tonight',
        title: '#8 is broken',
        priority: 'P1',
      }),
      expect.objectContaining({ note: 'see #10' }),
    ]),
  );
  expect(problems).toEqual(['text_in_comment']);
  const hits = await call('records.list', { filter: { search: '#7 tonight', kinds: ['task'] } });
  expect(hits.total).toBe(1);
});

test.each([
  ['as written', (text: string) => text],
  ['with a BOM and CRLF', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('a role-switch file names its two roles and its time, %s', async (_, saved) => {
  const { records, problems } = await imported({
    'role-switch-1.md': saved(roleSwitch('ME', 'QA')),
  });
  expect(problems).toEqual([]);
  expect(records).toMatchObject([
    {
      kind: 'role_switch',
      available_at: minute(5),
      fields: { locked_role: 'ME', claimed_role: 'QA' },
    },
  ]);
});
