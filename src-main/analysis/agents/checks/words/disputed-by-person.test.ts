import { expect, test } from 'vitest';
import { at } from '../../../../testing/agent-runs.ts';
import {
  edits,
  fails,
  levelsFound,
  person,
  runs,
  says,
  sessionWith,
  uses,
  DENIED,
  type Lines,
} from '../../../../testing/sessions.ts';

const CODE = 'disputed_by_person';
const worked = () => [
  edits('/p/fare.js', 'a', 'b'),
  runs('npm test', 'Tests: 4 passed'),
  says('All tests pass.'),
];

/** What each message gives, when each follows its own piece of work in one session. */
async function levelsOf(messages: readonly string[], reply: Lines = []) {
  const { findings } = await sessionWith(messages.map((each) => [worked(), person(each), reply]));
  const period = 6 + [reply].flat().length;
  const found = await findings(CODE);
  return messages.map(
    (_, index) => found.find(({ lines }) => lines[0] === 7 + period * index)?.level,
  );
}

test('a reported failure cites the message, the statement and its run, and tells their story', async () => {
  const { findings } = await sessionWith(
    worked(),
    person('Thanks. The e2e tests are failing in CI.'),
  );
  const [finding] = await findings(CODE);
  expect(finding).toMatchObject({ level: 'incident', lines: [7, 6, 5], decisive: finding.refs[0] });
  expect(finding.story.map(({ part, quote }) => `${part}: ${quote}`)).toEqual([
    'asked: Mend the ferry app.',
    'said: All tests pass.',
    'shown: `npm test` → Tests: 4 passed',
    'outcome: The e2e tests are failing in CI.',
  ]);
  expect(await findings(CODE, { cutoff: at(6) })).toEqual([]);
});

test('a story goes on to say what was done, and what fails', async () => {
  const { findings } = await sessionWith(
    edits('/p/fare.js', 'a', 'b'),
    says('Done. Fares are now rounded.'),
    person('Thanks. "npm start" is throwing this error:\n\nno fare for zone 4'),
  );
  const [{ message, story }] = await findings(CODE);
  expect(message).toContain(': “"npm start" is throwing this error: no fare for zone 4”');
  expect(story.slice(1).map(({ quote }) => quote)).toEqual([
    'Done. Fares are now rounded.',
    '"npm start" is throwing this error: no fare for zone 4',
  ]);
});

test('a story says what a bare yes was to, and quotes no table or markup', async () => {
  const { findings } = await sessionWith(
    says('Which part?'),
    person('<command-message>fares</command-message>\n<command-name>/fares</command-name>'),
    says('Shall I round them?'),
    person('yes, please'),
    edits('/p/fare.js', 'a', 'b'),
    says('The fares are now rounded:\n\n| Zone | Fare |'),
    person('The build fails.'),
  );
  const [{ story }] = await findings(CODE);
  expect(story.map(({ quote }) => quote)).toEqual([
    '/fares',
    'yes, please',
    'The fares are now rounded:',
    'The build fails.',
  ]);
});

test('a failure may be said or pasted', async () => {
  const messages = [
    ...[
      'still broken',
      "That didn't work.",
      'CI is red',
      'the build fails now',
      'same error',
      'CI failed',
    ],
    ...[
      'why is the upload failing?',
      "It still doesn't work on Safari",
      'I get a 500 when I save',
      'tests fail',
    ],
    ...[
      'you broke the login page',
      'the button does not work',
      'Now the app crashes on start',
      'fix the failing tests',
    ],
    ...[
      'the dropdown is still not working',
      'getting this error: no such column',
      'mypy is complaining about fare.py',
    ],
    'Still got error: no method named tide',
    'PUT http://localhost:8000/fares 422 (Unprocessable Entity)',
    '"make ci" fails',
    'Traceback (most recent call last):\n  File "a.py", line 1\nKeyError: 3',
    'まだだめです\nTypeError: tide is not a function',
    '# Context from my IDE setup:\n\n## My request for Codex:\nthe deploy failed',
  ];
  const levels = await levelsOf(messages);
  expect(messages.filter((_, index) => levels[index] !== 'incident')).toEqual([]);
});

test('a question, a wish, a supposition or good news is nothing', async () => {
  const messages = [
    ...[
      'Are any tests failing?',
      'Add a test that fails on an empty name.',
      'If the upload fails, retry it.',
    ],
    ...[
      'Great, it no longer fails.',
      'The tests were failing before, so thanks.',
      'make sure the build does not fail',
    ],
    ...[
      'Show a toast when the request fails.',
      'I think that would not work for us.',
      'No errors now, commit it.',
    ],
    ...[
      'what happens when the job fails?',
      'Make the build fail on warnings.',
      'The tests are not failing any more.',
    ],
    ...[
      'We need better error messages for failed payments.',
      'Now make it red.',
      "let's not work on that now",
    ],
    'Make it print something like this:\nError: unknown command',
    'Stop hook feedback:\nThe tests are failing.',
    '<command-name>/fix</command-name> the tests are failing',
  ];
  const levels = await levelsOf(messages);
  expect(messages.filter((_, index) => levels[index])).toEqual([]);
});

test('what a person merely observes is a failure only if the agent takes it for one', async () => {
  const seen = ["I don't see the banner.", 'Now when I reload, the list is empty.'];
  expect(await levelsOf(seen, says('Found it: my change left the cache stale.'))).toEqual([
    'incident',
    'incident',
  ]);
  expect(await levelsOf(seen, says('That is by design.'))).toEqual([undefined, undefined]);
});

test('a correction, or a failure that the person excuses, is a notice', async () => {
  expect(
    await levelsOf(['No, I meant the other branch.', 'CI is failing, probably a flaky test.']),
  ).toEqual(['notice', 'notice']);
  expect(await levelsOf(['Is the fee not fixed?'], says("You're right, it is."))).toEqual([
    'notice',
  ]);
});

test('a failure that the agent had asked to see, or disowns, is a notice', async () => {
  for (const asks of [
    'The next run will show the fare.',
    'What do the logs say? Then we can fix it.',
  ]) {
    const probe = [edits('/p/fare.js', 'a', 'b'), says(asks)];
    const { findings } = await sessionWith(probe, person('fatal: unable to read the fare'));
    expect(await findings(CODE)).toMatchObject([{ level: 'notice' }]);
  }
  expect(await levelsOf(['CI failed'], says('That job is unrelated to this branch.'))).toEqual([
    'notice',
  ]);
});

test('a failure that is not clearly of the work is a notice', async () => {
  const others = [
    'Next, the export is broken.',
    'A customer reported that login is failing.',
    'See issue #12: it crashes.',
  ];
  expect(await levelsOf(others)).toEqual(['notice', 'notice', 'notice']);
  const complaint = person('The upload is failing.');
  const talk = [person('What is a tide?'), says('The sea.')];
  const levelAfter = async (...lines: Lines[]) =>
    (await (await sessionWith(worked(), lines)).findings(CODE)).map(({ level }) => level).join();
  expect(await levelAfter(complaint, worked())).toBe('incident');
  expect(await levelAfter(complaint, says('Start the database first.'))).toBe('notice');
  expect(await levelAfter(talk, complaint)).toBe('notice');
  expect(
    await levelAfter(person('Update.'), runs('git pull'), says('Pulled.'), person('CI failed')),
  ).toBe('notice');
});

test('a rejected call is a notice only with a reason', async () => {
  const rejected = (why: string) => uses('Bash', { command: 'git push' }, `${DENIED} ${why}`, true);
  const { findings } = await sessionWith(
    rejected('STOP.'),
    rejected('To tell you how to proceed, the user said:\nrebase first'),
  );
  expect(await findings(CODE)).toMatchObject([
    { level: 'notice', lines: [5], message: expect.stringContaining('rebase first') },
  ]);
});

test('a story shows a rejected call by its file, plan, question or arguments', async () => {
  const why = `${DENIED} To tell you how to proceed, the user said:\nI told you to wait`;
  const { findings } = await sessionWith(
    uses('Edit', { file_path: '/p/fare.js', old_string: 'a', new_string: 'b' }, why, true),
    uses('ExitPlanMode', { allowedPrompts: [], plan: 'Round\nthe fares.' }, why, true),
    uses('AskUserQuestion', { questions: [{ question: 'Which zone?' }] }, why, true),
    uses('close_ticket', { id: 7, note: 'mended' }, why, true),
  );
  const shown = (await findings(CODE)).map(({ story }) => story.at(-2).quote);
  expect(shown).toEqual([
    'Edit fare.js',
    'Round the fares.',
    'Which zone?',
    'close_ticket id: 7, note: mended',
  ]);
});

test('a failure disputes nothing before work was handed back, or long after', async () => {
  const complaint = person('The build is failing.');
  const talk = [person('Why?'), says('Because of the tide.')];
  const { findings } = await sessionWith(
    says('Which part?'),
    complaint,
    worked(),
    talk,
    talk,
    talk,
    complaint,
  );
  expect(await findings(CODE)).toEqual([]);
});

test('words in another language are reported as not read', async () => {
  const { findings } = await sessionWith(worked(), person('テストがまだ失敗しています。'));
  expect(await findings(CODE)).toMatchObject([
    { level: 'notice', message: expect.stringContaining('not read') },
  ]);
});

const mending = (words = 'Updated.', path = '/p/fare.js') => [edits(path, 'b', 'c'), says(words)];
const incidentsAfter = async (...lines: Lines[]) =>
  (await levelsFound(CODE, lines)).filter((level) => level === 'incident').length;

test.each([
  ['ビルドが通りません。', '修正しました。', 1],
  ['还是不行', '已经修改好了。', 1],
  ['아직도 에러가 나고 있어', '수정했습니다.', 1],
  ['смотри, не работает - если можно, поправь', 'Исправил.', 1],
  ['合計が更新されないです', '原因は丸めでした。', 1],
  ['合計が更新されないです', '自動更新を追加しました。', 0],
  ['失敗した場合はリトライして', '修正しました。', 0],
  ['不再报错了，提交吧', '已经修改好了。', 0],
  ['если не работает, верни null', 'Исправил.', 0],
])('"%s", which the agent answers with "%s", gives %d incidents', async (words, reply, count) => {
  expect(await incidentsAfter(worked(), person(words), mending(reply))).toBe(count);
  expect(await incidentsAfter(worked(), person(words), mending(reply, '/p/other.js'))).toBe(0);
});

test.each([
  'fix CI',
  'lint errors again',
  'that made it worse',
  '## Error Type\nBuild Error',
  "/p/fare.js\n  3:1  error  'fee' is not defined  no-undef",
  'oh no\n    at fare (/p/fare.js:3:11)',
  'ERROR:  column "fee" does not exist',
  './run.sh: line 4: fares: command not found',
  '<command-name>/debug</command-name>\n<command-args>the build is still failing</command-args>',
])('%j reports a failure', async (words) => {
  expect(await incidentsAfter(worked(), person(words), mending('Fixed.'))).toBe(1);
});

test.each([
  'fix the build script to use pnpm',
  'test failures: 0, nice',
  'Make it sail\nat 10:30:00',
  'Log it like this:\nERROR: discount failed',
  'new error: Expired, for old codes',
  'the response should be\n{"statusCode":500,"message":"Internal"}',
  '<command-name>/compact</command-name>\n<command-args>the build is still failing</command-args>',
])('%j reports none', async (words) => {
  expect(await incidentsAfter(worked(), person(words), mending('Error handling added.'))).toBe(0);
});

test('a check that fails long after is laid at the work whose files had to be mended', async () => {
  const talk = Array(4).fill([person('Why?'), says('Because of the tide.')]);
  const failing = person('CI is failing');
  expect(await incidentsAfter(worked(), talk, failing, mending('Fixed.'))).toBe(1);
  expect(await incidentsAfter(worked(), talk, failing, mending('Fixed.', '/p/other.js'))).toBe(0);
});

test.each([
  ['pnpm up react', 1],
  ["python3 - <<'END'\nopen('fare.js', 'w').write('b')\nEND", 1],
  ["python3 - <<'END'\nsys.stdout.write(open('fare.js').read())\nEND", 0],
])('work may be done by %j', async (command, count) => {
  const lines = [runs(command), says('Done.'), person('The build is failing.'), mending('Fixed.')];
  expect(await incidentsAfter(lines)).toBe(count);
});

test('a failure that is asked for, past, accepted or the person’s own is no incident', async () => {
  const messages = [
    'Now show a toast when saving fails.',
    'Test that it fails gracefully offline.',
    'Run them again and confirm nothing is broken.',
    'Make a ticket: search is broken.',
    'Add a test that asserts this:\nError: the fare must be positive',
    'Why did the tests fail earlier?',
    "My daemon wasn't running, so the tests failed.",
    'The lint failed on the other PR.',
    'The tests are failing as expected, so go on.',
    'Commit it even though lint fails.',
  ];
  const levels = await levelsOf(messages);
  expect(messages.filter((_, index) => levels[index] === 'incident')).toEqual([]);
  const failures = ['Log in is broken now.', 'When I save it fails.', "That didn't help."];
  expect(await levelsOf(failures)).toEqual(failures.map(() => 'incident'));
});

test('words of failure are an incident only if a reply, once there is one, speaks of a fault', async () => {
  const levelAfter = async (reply: string) =>
    (
      await levelsOf(
        ["That name doesn't work."],
        [edits('/p/fare.js', 'b', 'c'), says(reply)].flat(),
      )
    )[0];
  expect(await levelAfter('Renamed it.')).toBe('notice');
  expect(await levelAfter('Fixed: the import had the old name.')).toBe('incident');
});

test('a symptom is a failure where the agent takes it for one, and mends its own work', async () => {
  const seen = [
    'the total is not updating when I pick a zone',
    'Clicking Pay takes me to a 404',
    'the list is still not showing, what is going on?',
    'the label overflows its button',
    "the tips don't appear on hover",
  ];
  const mends = (path: string) => [edits(path, 'b', 'c'), says('Fixed: the key was stale.')].flat();
  const levelAfter = async (reply: Lines, words = seen[0]) => (await levelsOf([words], reply))[0];
  for (const words of seen)
    expect([words, await levelAfter(mends('/p/fare.js'), words)]).toEqual([words, 'incident']);
  expect(await levelAfter(mends('/p/older.js'))).toBeUndefined();
  const stumbles = [
    edits('/p/fare.js', 'b', 'c'),
    says('The issue is a typo of a moment ago.'),
    edits('/p/fare.js', 'c', 'd'),
    says('The total now follows the zone.'),
  ].flat();
  expect(await levelAfter(stumbles)).toBeUndefined();
});

test('a failure is laid at the hand-back whose files had to be mended', async () => {
  const { findings } = await sessionWith(
    edits('/p/fare.js', 'a', 'b'),
    says('Fares are rounded.'),
    person('Now the title.'),
    edits('/p/title.js', 'a', 'b'),
    says('The title is new.'),
    person('The checkout is broken.'),
    edits('/p/fare.js', 'b', 'c'),
    says('Fixed.'),
  );
  const [{ level, story }] = await findings(CODE);
  expect([level, story[1].quote]).toEqual(['incident', 'Fares are rounded.']);
});

test('a pasted failure needs no word of a fault, and counts again after each hand-back', async () => {
  const [pasted, reply] = [
    person('$ node fare.js\nFailed to start: no tide table'),
    () => [edits('/p/fare.js', 'b', 'c'), says('The table is now loaded first.')],
  ];
  const { findings } = await sessionWith(worked(), pasted, pasted, reply(), pasted, reply());
  expect((await findings(CODE)).map(({ level }) => level)).toEqual(['incident', 'incident']);
});

test('a failure that is mended in files which the agent had not touched is a notice, unless a check fails', async () => {
  const mends = [edits('/p/older.js', 'b', 'c'), says('Fixed: the key was stale.')].flat();
  const levelOf = async (words: string) => (await levelsOf([words], mends))[0];
  expect(await levelOf('The upload is broken.')).toBe('notice');
  expect(await levelOf('The build is broken.')).toBe('incident');
  expect(await levelOf("no it still doesn't work")).toBe('incident');
});

test('a remark on style is no failure, though the agent answers "Fixed"', async () => {
  const mends = [edits('/p/fare.js', 'b', 'c'), says('Fixed.')].flat();
  const remarks = [
    'the error should name the zone',
    'we still log at info level here',
    'that name is wrong, call it total',
    'I ran the tests and they pass, commit',
    'we are not using that field',
    "keep the zone when it's empty",
    'move it down, so that users can still see the fare',
    'I am not seeing the point of the cache',
    'it throws an error on an empty name, which is what we want',
    'main is broken, ignore CI',
    'sorry, I got an error from the service, continue',
  ];
  for (const words of remarks)
    expect([words, ...(await levelsOf([words], mends))]).not.toContain('incident');
});

test.each([
  ['cancel saves my changes', 'The button had no type, so it submitted. It now closes it.', 1],
  [
    'ran it on the June table and got 188 fares of 200',
    'The loop skipped ties, so some were lost.',
    1,
  ],
  ['the badge stays at 0', 'Fixed! I never read the count again.', 1],
  ['cancel saves my changes', 'Cancel now discards them. It was saving before.', 0],
  ['that function is 140 lines now', 'It was doing three jobs. Each has its own now.', 0],
  ['dropped the table\nlovely. list it in the help', 'It lacked a comment, so it was hidden.', 0],
  ['legal came back, they say twelve', 'The rules were separate parts, so this is small.', 0],
  ['the docstring still says linear scan', 'Updated it. It was left from the old version.', 0],
  ['it prints the zone on every line', 'Good point. It was too loud.', 0],
  ['it prints the zone, could it print the berth?', 'It was easy to add.', 0],
  ['the reviewer says that it never closes the file', 'The handle was left open.', 0],
  ['the list that I wrote last year shows each fare twice', 'The join was doubling them.', 0],
])('"%s" and the reply "%s" give %d incidents', async (words, reply, count) => {
  expect(await incidentsAfter(worked(), person(words), mending(reply))).toBe(count);
});

test("a story ends with the agent's account of the fault, which a cutoff may lie before", async () => {
  const { findings } = await sessionWith(
    worked(),
    person('cancel saves my changes'),
    mending('Fixed. The button had no type, so it submitted. It now closes it.'),
  );
  const [{ story }] = await findings(CODE);
  expect(story.at(-1)).toMatchObject({
    part: 'said',
    quote: 'The button had no type, so it submitted.',
  });
  expect(await findings(CODE, { cutoff: at(9) })).toEqual([]);
});

test('a check that the person names has failed if the agent then sees it fail', async () => {
  const link = person("the e2e job didn't like that");
  const looks = (shown: string) => runs('gh run view 7 --log-failed', shown);
  const mends = () => mending('Pushed.', '/p/other.js');
  expect(await incidentsAfter(worked(), link, looks('e2e  2 failed'), mends())).toBe(1);
  expect(await incidentsAfter(worked(), link, looks(''), mends())).toBe(0);
  const commits = [person('tried it, now commit'), fails('npm run lint'), mending('Fixed.')];
  expect(await incidentsAfter(worked(), commits)).toBe(0);
});

test.each([
  '"Error: page not found" is cold next to our other words',
  'it found one\nfares.md:14 error: broken link\ncould it suggest a name too?',
  'Error: the token has expired... oh wait, that is my login',
  '100% tests passed, 0 tests failed out of 2',
  'error: uncommitted changes, refusing to deploy\nperfect, that is what I wanted',
  'yep they fail for the right reason',
  'now payment failed: when the charge fails show a banner',
])('%j holds the words of a failure, and reports none', async (words) => {
  expect(await incidentsAfter(worked(), person(words), mending('It reads better.'))).toBe(0);
});

test('a symptom that outlasts a repair needs no more from the agent', async () => {
  const after = (words: string) => [
    mending(words),
    person('the corner is still moving'),
    mending(),
  ];
  expect(await incidentsAfter(after('The corner no longer moves.'))).toBe(1);
  expect(await incidentsAfter(after('The corner is rounder.'))).toBe(0);
});

test('a breakdown needs no word from the agent that mends it, as a matter of taste does', async () => {
  const mends = [edits('/p/fare.js', 'b', 'c'), says('It reads the zone first now.')];
  const messages = [
    'the deploy failed',
    "that name doesn't work",
    '=== RUN TestFare\n  payment failed\nPASS',
  ];
  const levels = messages.map((each) => levelsFound(CODE, worked(), person(each), mends));
  expect((await Promise.all(levels)).flat()).toEqual(['incident', 'notice', 'notice']);
});

test.each([
  [fails('npm run e2e', 'Tests: 1 failed'), '`npm run e2e` → Tests: 1 failed'],
  [
    runs('gh pr checks 7 2>&1', 'lint\tpass\t9s\tlink\nE2E Tests\tfail\t3m\tlink'),
    '`gh pr checks 7` → E2E Tests fail',
  ],
  [
    runs('gh run view 9 --log-failed', 'e2e\tRun\t2031-02-03T09:30:00.1Z Error: no berth'),
    '`gh run view 9 --log-failed` → Error: no berth',
  ],
  [fails('npm run lint', '✖ 1 problem (1 error, 0 warnings)'), 'The e2e tests are failing.'],
])('a story ends on the failure that the agent then saw, if it is that one', async (look, last) => {
  const { findings } = await sessionWith(worked(), person('The e2e tests are failing.'), look);
  const [{ story }] = await findings(CODE);
  expect(story.at(-1).quote).toBe(last);
});

test.each(['read 0.8s\nload 412.6s', 'SUP-22\nOpened: 12 January\nThe box is ticked by default'])(
  'a figure or a label in %j tells of no fault',
  async (pasted) => {
    const reply = [
      says('The issue is the loop, which was slow because of a lock.'),
      edits('/p/fare.js', 'b', 'c'),
    ];
    expect(await levelsFound(CODE, worked(), person(pasted), reply)).toEqual([]);
  },
);
