import { expect, test } from 'vitest';
import { at, claudeLine, claudeRun, toolResult, toolUse } from '../../../../testing/agent-runs.ts';
import { recordsOf } from '../../../../testing/records.ts';
import { jsonLines } from '../../../../testing/rows.ts';

const log = jsonLines(claudeRun());

test('each result names its call, and carries its tool and how it ended', async () => {
  const { ofKind } = await recordsOf({ 'no-extension': log });
  expect(
    ofKind('tool_result').map(({ trace, fields }) => [
      trace.depends_on,
      fields['tool'],
      fields['status'],
    ]),
  ).toEqual([
    ['write', 'Write', 'ok'],
    ['tides', 'Bash', 'error'],
    ['task', 'Task', 'ok'],
    ['read', 'Read', 'ok'],
    ['push', 'Bash', 'denied'],
  ]);
  expect(new Set(ofKind('tool_call').map(({ trace }) => trace.status))).toEqual(
    new Set(['requested']),
  );
});

test('a parent holds only the result that came back from a sub-agent', async () => {
  const { call } = await recordsOf({ 'run.jsonl': log });
  const hits = async (owner: string, search: string) =>
    (await call('records.list', { contract: { owner }, filter: { search } })).total;
  expect(await hits('run-1', 'Permission denied')).toBe(0);
  expect(await hits('run-1/sidechain-u5', 'Permission denied')).toBe(1);
  expect(await hits('run-1', 'look fine')).toBe(1);
});

test("a sub-agent's own file, and progress lines about it, are the sub-agent's", async () => {
  const { records } = await recordsOf({
    'agent-a7.jsonl': jsonLines([
      claudeLine(1, 'user', 'Go.', { isSidechain: true, agentId: 'a7' }),
    ]),
    'main.jsonl': jsonLines([
      claudeLine(2, 'user', 'Start.'),
      { type: 'progress', sessionId: 'run-1', timestamp: at(3), data: { agentId: 'a7' } },
    ]),
  });
  expect(records.map(({ owner }) => owner)).toEqual(['run-1/agent-a7', 'run-1', 'run-1/agent-a7']);
});

test('a repeated call id pairs with the nearest unanswered call, and ids stay unique', async () => {
  const { records } = await recordsOf({
    'run.jsonl': jsonLines([
      claudeLine(1, 'assistant', [toolUse('same', 'Read', {})]),
      claudeLine(2, 'assistant', [toolUse('same', 'Grep', {})]),
      claudeLine(3, 'user', [toolResult('same', 'found')]),
    ]),
  });
  expect(records.map(({ id }) => id)).toEqual(['same', 'same#2', 'same#2:result']);
  expect(records[2]?.fields['tool']).toBe('Grep');
});

test('every line is a record or a listed problem', async () => {
  const opening = jsonLines([{ type: 'summary', leafUuid: 'u1' }, { type: 'novel' }, 7]);
  const lateLine = jsonLines([claudeLine(20, 'user', 'Later.', { timestamp: 'soon' })]);
  const { records, problems } = await recordsOf({
    'run.jsonl': `${opening}${lateLine}{"type":"us`,
  });
  expect(
    records.map(({ line, kind, owner, available_at }) => [line, kind, owner, available_at]),
  ).toEqual([
    [1, 'log_entry', null, null],
    [2, 'log_entry', 'run-1', null],
    [4, 'message', 'run-1', null],
  ]);
  expect(problems.map(({ line, code }) => [line, code])).toEqual([
    [3, 'not_an_object'],
    [4, 'malformed_time'],
    [5, 'broken_json'],
  ]);
});

test('a log that grew, captured again, adds only its new lines', async () => {
  const { importFiles, call } = await recordsOf({ 'a.jsonl': jsonLines(claudeRun().slice(0, 6)) });
  expect((await call('records.list', {})).total).toBe(7);
  await importFiles({ 'b.jsonl': log });
  expect((await call('records.list', {})).total).toBe(13);
});

test.each(
  Object.entries({
    'CRLF and a BOM': `\uFEFF${log.replaceAll('\n', '\r\n')}`,
    'an indented list': JSON.stringify(claudeRun(), null, 2),
    'a list on one line': JSON.stringify(claudeRun()),
    'a list with an item a line': `[${claudeRun()
      .map((line) => JSON.stringify(line))
      .join(',\n')}]`,
    'indented objects in a row': claudeRun()
      .map((line) => JSON.stringify(line, null, 2))
      .join('\n'),
  }),
)('saved with %s it gives the same records', async (_, saved) => {
  const idsIn = async (text: string) =>
    (await recordsOf({ run: text })).records.map(({ id }) => id);
  expect(await idsIn(saved)).toEqual(await idsIn(log));
});
