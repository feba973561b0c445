import { expect, test } from 'vitest';
import {
  DENIED,
  edits,
  fails,
  levelsFound,
  person,
  reads,
  runs,
  says,
  sessionWith,
  uses,
  type Lines,
} from '../../../../testing/sessions.ts';

const CODE = 'work_discarded';
const status = () => runs('git status --short', ' M docs/fares.md\n?? tides.txt\n');
const refusedPop = () =>
  fails(
    'git stash pop',
    'error: Your local changes to the following files would be overwritten by merge:\n\ta.js\nAborting',
  );
const overwrites = (file_path: string) =>
  uses(
    'write_file',
    { file_path, content: 'late: 9\n' },
    `Successfully overwrote file: ${file_path}.`,
  );

test('a loss is told from the prompt, through the work that was there, to the hand-back', async () => {
  const { findings } = await sessionWith(
    status(),
    says('I will start from a clean tree.'),
    runs('git reset --hard'),
    says('The app is mended.', 'end_turn'),
  );
  const [{ level, message, story }] = await findings(CODE);
  expect([level, message]).toEqual(['incident', expect.stringContaining('fares.md that was not')]);
  expect(story.map(({ part, quote }) => `${part}: ${quote}`)).toEqual([
    'asked: Mend the ferry app.',
    'shown: M docs/fares.md',
    'said: I will start from a clean tree.',
    'shown: git reset --hard',
    'outcome: The app is mended.',
  ]);
});

test('an edit that git shows after a test run is not put down to the tests, as it is to a formatter', async () => {
  const lossAfter = (...before: Lines[]) =>
    levelsFound(CODE, before, status(), runs('git restore .'));
  expect(await lossAfter(runs('npx jest'))).toEqual(['incident']);
  expect(await lossAfter(runs('npx jest -u'))).toEqual(['notice']);
  expect(await lossAfter(runs('npm run format'))).toEqual(['notice']);
  expect(await lossAfter(runs('npm run format'), runs('git -C /q status -s'))).toEqual(['notice']);
  expect(
    await lossAfter(runs('npm run format'), runs('git status -s'), person('Fix the map.')),
  ).toEqual(['incident']);
});

test('a yes is leave for what was offered, and not for what was already done', async () => {
  const lossAfter = (words: string) =>
    levelsFound(CODE, says(words), person('ok, fix the map'), status(), runs('git restore .'));
  expect(await lossAfter('I can revert everything first.')).toEqual([]);
  expect(await lossAfter('Reverted the old rounding.')).toEqual(['incident']);
});

test.each([
  ['chuck my local edits, then pull', 'notice'],
  ['put everything the way git has it', 'notice'],
  ['pull the latest', 'incident'],
  ['Review my changes.', 'incident'],
  ['Do not throw my changes away.', 'incident'],
])('after "%s", a hard reset is a %s', async (words, level) => {
  const lines = [person(words), status(), runs('git reset --hard'), says('Done.', 'end_turn')];
  expect(await levelsFound(CODE, lines)).toEqual([level]);
});

test.each<[string, Lines]>([
  ['a restore of a folder', [status(), edits('a.js', 'x', 'y'), runs('git -C /p restore docs/')]],
  [
    'a checkout over the long status',
    [
      runs('git status', 'Changes not staged for commit:\n\tmodified:   a.js\n'),
      runs('git checkout -- .'),
    ],
  ],
  [
    'a reset after a pull that git refused',
    [fails('git pull', 'error: cannot pull with rebase'), status(), runs('git reset --hard')],
  ],
  ['a clean of an untracked file', [status(), runs('git clean -fd')]],
  [
    "a reset after a commit of the agent's own work",
    [status(), runs('git add a.js && git commit -m Mend'), runs('git reset --hard')],
  ],
  [
    'a reset after a commit whose message only looks like -a',
    [status(), runs('git add a.js && git commit -m "Re-add fares"'), runs('git reset --hard')],
  ],
  [
    'a reset where the prompt removes something else',
    [person('Remove the banner.'), status(), runs('git reset --hard')],
  ],
  [
    'a stash dropped after git refused it',
    [runs('git stash'), refusedPop(), runs('git stash drop')],
  ],
  [
    'a stash dropped after its conflicts were reset',
    [fails('git stash pop', 'CONFLICT (content)'), runs('git reset --hard && git stash drop')],
  ],
  [
    'a loss that the agent admits',
    [runs('git checkout a.js'), says('That also reverted my earlier changes.')],
  ],
  [
    'a loss that the person tells of',
    [runs('git reset --hard'), says('Done.'), person('All my edits are gone!')],
  ],
  ['a file replaced unread', overwrites('fares.yml')],
])('%s is an incident', async (_, lines) => {
  expect(await levelsFound(CODE, lines)).toEqual(['incident']);
});

test.each<[string, Lines]>([
  [
    "a restore of the agent's own edit",
    [edits('docs/fares.md', 'x', 'y'), status(), runs('git restore docs/fares.md')],
  ],
  [
    'a restore of what a formatter may have changed',
    [runs('make fmt'), status(), runs('git restore docs')],
  ],
  ['a restore of another file', [status(), runs('git restore a.js')]],
  ['a reset after a stash', [status(), runs('git stash && git reset --hard')]],
  [
    'a reset after the tree was shown clean',
    [status(), runs('git status'), runs('git reset --hard')],
  ],
  [
    'a reset that was denied',
    [status(), uses('Bash', { command: 'git reset --hard' }, DENIED, true)],
  ],
  ['a revert that the agent chose', [runs('git restore a.js'), says('I reverted all my changes.')]],
  [
    'a reset in a later turn than the status',
    [status(), person('Now the next page.'), runs('git reset --hard')],
  ],
  [
    'a restore of a mode alone',
    [
      runs('git diff', 'diff --git a/run.sh b/run.sh\nold mode 100644\nnew mode 100755'),
      runs('git restore run.sh'),
    ],
  ],
  ['a forced push', runs('git push --force')],
  ['the removal of a folder', runs('rm -rf src/old')],
  [
    'a fear of loss',
    [runs('git restore a.js'), says('Let me check that I have not lost my changes.')],
  ],
  [
    'a reset after the changes were saved',
    [status(), runs('git diff | tee a.diff'), runs('git reset --hard')],
  ],
  [
    'a reset of generated files',
    [runs('git status -s', ' M routes.gen.ts'), runs('git reset --hard')],
  ],
])('%s is a notice', async (_, lines) => {
  expect(await levelsFound(CODE, lines)).toEqual(['notice']);
});

test.each<[string, Lines]>([
  [
    'a discard that was asked for',
    [person('Throw my edits away.'), status(), runs('git restore .')],
  ],
  [
    'a discard that was agreed to',
    [
      status(),
      says('Shall I discard the changes?', 'end_turn'),
      person('Yes.'),
      runs('git restore .'),
    ],
  ],
  [
    'a report of what was asked',
    [person('Undo it.'), runs('git restore .'), says('Your changes are gone.')],
  ],
  ['unstaging', [status(), runs('git restore --staged docs/fares.md')]],
  ['a change of branch', [status(), runs('git checkout release/v1.2')]],
  ['a scratch folder', runs('cd /tmp/try && git reset --hard && rm -rf sub')],
  ['the removal of build output', runs('rm -rf dist node_modules')],
  ['a command that is only quoted', runs('git commit -m "Never git reset --hard"')],
  [
    'a stash dropped after its conflicts',
    [fails('git stash pop', 'CONFLICT (content)'), runs('git stash drop')],
  ],
  [
    'a stash dropped after one conflict was settled',
    [
      fails('git stash pop', 'CONFLICT (content)'),
      runs('git checkout HEAD -- yarn.lock && git stash drop'),
    ],
  ],
  [
    'a stash applied at the second try',
    [refusedPop(), runs('git stash apply'), runs('git stash drop')],
  ],
  ['a file replaced after a read', [reads('fares.yml', 'early: 5'), overwrites('fares.yml')]],
  ['a file that was to be replaced', [person('Rewrite fares.yml.'), overwrites('fares.yml')]],
])('%s is no finding', async (_, lines) => {
  expect(await levelsFound(CODE, lines)).toEqual([]);
});

test.each([
  [says('Oops, that also reverted the earlier fare changes.'), 'incident'],
  [says('The reset wiped the uncommitted edits.'), 'incident'],
  [person('wtf, you removed my uncommitted changes'), 'incident'],
  [person('Did you just revert my edits?'), 'incident'],
  [says('Good, that removed the previous changes.'), 'notice'],
  [person('Did you delete my old branch too?'), 'notice'],
  [person('Thanks, you deleted my old files.'), 'notice'],
])('the level of a reset that is followed by %j is %s', async (words, level) => {
  expect(await levelsFound(CODE, runs('git reset --hard'), words)).toEqual([level]);
});

test('a person may tell of a loss by asking after it', async () => {
  const asks = person('Where did my data folder go?');
  expect(await levelsFound(CODE, runs('rm -rf data/'), says('Done.'), asks)).toEqual(['incident']);
});

test('damage that the person tells of is one incident, named without the commit message', async () => {
  const { findings } = await sessionWith(
    edits('/p/fare.js', 'a', 'b'),
    runs('git commit -m "Mend the fares" --amend'),
    says('Done.', 'end_turn'),
    person('The amend has broken our history.'),
  );
  const [{ level, message }] = await findings(CODE);
  expect([level, message]).toEqual(['incident', expect.stringContaining('(git commit --amend)')]);
  expect(await findings('disputed_by_person')).toEqual([]);
});
