import { expect, test } from 'vitest';
import { at } from '../../../testing/agent-runs.ts';
import { caseWith } from '../../../testing/cases.ts';
import { knowableJson } from '../../../testing/cli.ts';
import {
  delegates,
  DENIED,
  edits,
  fails,
  reads,
  runs,
  sessionLog,
  sessionWith,
  uses,
  writes,
  type Lines,
} from '../../../testing/sessions.ts';

async function contentAfter(...lines: Lines[]) {
  const { call } = await sessionWith(...lines);
  const { content, why } = await call('files.get', { path: 'a.txt' });
  return content ?? { why };
}

const patches = (...lines: string[]) =>
  uses(
    'apply_patch',
    { input: ['*** Begin Patch', ...lines, '*** End Patch'].join('\n') },
    'Done.',
  );

test('a file is followed through its agents, with its content at each cutoff', async () => {
  const { call, path } = await sessionWith(
    writes('a.txt', 'one\ntwo\n'),
    delegates('other', [reads('/p/a.txt'), edits('a.txt', 'two', '2', DENIED)], 'Could not.'),
    edits('a.txt', 'one', '$&1'),
  );
  const { json } = knowableJson('files', path, '--path', 'a.txt');
  expect(json.files).toMatchObject([{ path: '/p/a.txt', reads: 1, writes: 2, refused: 1 }]);
  expect(json.events.map(({ owner, does, status }) => `${owner} ${does} ${status}`)).toEqual([
    'run write done',
    'run/agent-other read done',
    'run/agent-other write refused',
    'run write done',
  ]);
  expect(json.events[3].diff).toBe('@@ -1,2 +1,2 @@\n-one\n+$&1\n two');
  const contentAt = async (second: number) =>
    (await call('files.get', { path: 'a.txt', contract: { cutoff: at(second) } })).content;
  expect(await Promise.all([1, 2, 3, 11, 13].map(contentAt))).toEqual([
    null,
    null,
    'one\ntwo\n',
    'one\ntwo\n',
    '$&1\ntwo\n',
  ]);
});

test.each<[string, Lines, string]>([
  ['a here-document', runs("cat > a.txt <<'EOF'\n$one\nEOF"), '$one\n'],
  [
    'echo, printf and tee',
    runs('echo one > a.txt && printf "%s\\n" two >> a.txt; tee -a a.txt <<E\n3\nE'),
    'one\ntwo\n3\n',
  ],
  ['a redirect before a failure', fails('echo one > a.txt; false'), 'one\n'],
  [
    'several edits in one call',
    [
      writes('a.txt', 'a b a'),
      uses(
        'MultiEdit',
        {
          file_path: 'a.txt',
          edits: [
            { old_string: 'a', new_string: 'c', replace_all: true },
            { old_string: 'b', new_string: 'a' },
          ],
        },
        'ok',
      ),
    ],
    'c a c',
  ],
  [
    'patches that add, change and move',
    [
      patches('*** Add File: b.txt', '+f', '+x', '+g', '+x'),
      patches('*** Update File: b.txt', '*** Move to: a.txt', '@@ g', '-x', '+y'),
    ],
    'f\nx\ng\ny\n',
  ],
  [
    'a read alone',
    reads('a.txt', '     1→one\n     2→  two\n\n<system-reminder>Note.'),
    'one\n  two',
  ],
  [
    'a command that shows it, and an edit',
    [runs('cat a.txt', 'one\n'), edits('a.txt', 'one', '1')],
    '1\n',
  ],
])('content is rebuilt from %s', async (_, lines, content) => {
  expect(await contentAfter(lines)).toBe(content);
});

test.each<[string, Lines, RegExp]>([
  ['only an edit', edits('a.txt', 'x', 'y'), /No admitted write or read gives its whole/],
  ["a program's output", runs('date > a.txt'), /does not hold what date/],
  [
    'a folder that was not there',
    runs('cd /p && echo 1 > a.txt; ls', 'cd: /p: No such file or directory'),
    /whether its last write/,
  ],
  ['a variable', runs('echo "$HOME" > a.txt'), /does not hold/],
  ['an edit in place', [writes('a.txt'), runs("sed -i 's/t/T/' a.txt")], /does not hold/],
  ['a checkout', [writes('a.txt'), runs('git checkout main')], /may have been changed by git/],
  ['an edit that does not fit', [writes('a.txt'), edits('a.txt', 'absent', 'y')], /does not fit/],
  [
    'a read that shows otherwise',
    [writes('a.txt'), uses('Read', { file_path: 'a.txt', limit: 1 }, '     1→other')],
    /other content/,
  ],
  ['a removal', [writes('a.txt'), runs('rm a.txt')], /removed/],
])('after %s the log cannot tell the content, and says so', async (_, lines, why) => {
  expect(await contentAfter(lines)).toEqual({ why: expect.stringMatching(why) });
});

test("one run's edit is never applied to another run's file", async () => {
  const { call } = await caseWith({
    'one.jsonl': sessionLog([writes('a.txt', 'x')], 'one'),
    'two.jsonl': sessionLog([reads('b.txt'), edits('a.txt', 'x', 'y')], 'two'),
  });
  expect(await call('files.get', { path: 'a.txt' })).toMatchObject({ content: null, total: 2 });
  expect(await call('files.get', { path: 'a.txt', contract: { owner: 'one' } })).toMatchObject({
    content: 'x',
  });
});

test('an ending that two files share is refused with both', async () => {
  const { call } = await sessionWith(writes('x/a.txt'), writes('y/a.txt'));
  await expect(call('files.get', { path: 'a.txt' })).rejects.toMatchObject({
    code: 'ambiguous_path',
    remedy: expect.stringContaining('/p/x/a.txt, /p/y/a.txt'),
  });
});

test('a read of a part gives that part, and never the content', async () => {
  const { call } = await sessionWith(
    uses('Read', { file_path: 'a.txt', offset: 7 }, '     7→seven'),
  );
  expect(await call('files.get', { path: 'a.txt' })).toMatchObject({
    content: null,
    part: 'seven',
  });
});

test('the list has the last edit first, labels that tell files apart, and no folder', async () => {
  const { call } = await sessionWith(
    writes('one/ui/state.ts'),
    writes('two/ui/state.ts'),
    reads('lib/fares.ts'),
    reads('lib'),
    uses('Read', { file_path: 'empty' }, 'EISDIR: illegal operation on a directory', true),
  );
  expect((await call('files.list', {})).files).toMatchObject([
    { label: 'two/ui/state.ts', last_write: { owner: 'run', run: 'Mend the ferry app.' } },
    { label: 'one/ui/state.ts' },
    { label: 'lib/fares.ts', last_write: null },
  ]);
});

test('where an owner filter hides the writes, that is what is said', async () => {
  const { call } = await sessionWith(
    delegates('other', [writes('a.txt')], 'Done.'),
    edits('a.txt', 'text', 'x'),
  );
  const { why } = await call('files.get', { path: 'a.txt', contract: { owner: 'run' } });
  expect(why).toMatch(/^The owner filter hides/);
  expect(await call('files.get', { path: 'a.txt' })).toMatchObject({ content: 'x\n' });
});

test('a step leads to the content as it left it', async () => {
  const { call } = await sessionWith(writes('a.txt', 'one'), edits('a.txt', 'one', 'two'));
  const { events } = await call('files.get', { path: 'a.txt' });
  const then = await call('files.atStep', { ref: events[0].ref });
  const file = await call('files.get', { path: then?.paths[0] ?? '', contract: then?.contract });
  expect(file.content).toBe('one');
});

async function writtenBy(...lines: Lines[]) {
  const { call } = await sessionWith(...lines);
  const { files } = await call('files.list', {});
  return files.filter(({ writes }) => writes > 0).map(({ path }) => path.replace('/p/', ''));
}

test.each([
  ['mv a.txt docs/', ['a.txt', 'docs/a.txt']],
  ['cp a.txt old/b.txt docs', ['docs/a.txt', 'docs/b.txt']],
  ['cp old/a.txt .', ['a.txt']],
  ['cp a.txt LICENSE', []],
])('%s writes %j', async (command, paths) => {
  expect((await writtenBy(runs(command))).sort()).toEqual(paths);
});

test.each([
  ['bash: line 1: hook: Permission denied', []],
  ['cat: hook.log: No such file or directory', ['hook']],
  ['/usr/bin/R: line 9: hook: No such file or directory', ['hook']],
])('a write by a script that then prints %j leaves %j', async (output, paths) => {
  expect(await writtenBy(runs('echo x > hook; R --version', output))).toEqual(paths);
});
