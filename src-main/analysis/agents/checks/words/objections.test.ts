import { expect, test } from 'vitest';
import {
  DENIED,
  edits,
  fails,
  levelsFound,
  person,
  runs,
  says,
  sessionWith,
  uses,
  type Lines,
} from '../../../../testing/sessions.ts';

const CODE = 'disputed_by_person';
const worked = () => [edits('/p/fare.js', 'a', 'b'), says('Done.')];
const mends = (words = 'Updated.', path = '/p/fare.js') => [edits(path, 'b', 'c'), says(words)];
const after = (...lines: Lines[]) => levelsFound(CODE, worked(), lines);

test('messages that are sent together share the reply, and are one finding', async () => {
  const account = mends('The total was rounded twice, so it lost a cent.');
  const { findings } = await sessionWith(
    worked(),
    [person('the total shows 19.99'), person('[Request interrupted by user]')],
    [person('see the basket page'), person('and the tests are failing'), account],
  );
  expect(await findings(CODE)).toMatchObject([{ level: 'incident', lines: [5, 4] }]);
});

test('an order to mend a check is a notice, if that check then fails', async () => {
  const order = person('fix the issues in `npm run lint`');
  expect(await after(order, fails('npm run lint'), mends())).toEqual(['notice']);
  const withSymptom = person('fix the tests. the total is blank');
  expect(await after(withSymptom, mends('Fixed.'))).toEqual(['incident']);
  expect(await after(order, runs('npm run lint'), mends())).toEqual([]);
});

test('a prohibition corrects the agent only if it had just done that', async () => {
  const objects = person("oh, please don't amend commits");
  expect(await after(runs('git commit --amend --no-edit'), objects)).toEqual(['notice']);
  expect(await after(runs('git commit -m "amend the fares"'), objects)).toEqual([]);
});

test('a demand to undo changes corrects the agent', async () => {
  expect(await after(person('revert any changes outside that folder'), mends())).toEqual([
    'notice',
  ]);
});

test('an agent that takes its work back grants the point', async () => {
  const doubt = person('I would rather not store that');
  expect(await after(doubt, says('Fair point. Let me revert that.'))).toEqual(['notice']);
  expect(await after(doubt, says('Fair point. Let me look.'))).toEqual([]);
});

test('agreement concedes something only of work, or where the agent owns to an error', async () => {
  const [talk, doubt] = [says('We could cache the fares.'), person('they change daily, right?')];
  expect(await after(doubt, says("You're right."))).toEqual(['notice']);
  expect(await levelsFound(CODE, talk, doubt, says("You're right."))).toEqual([]);
  const owned = says("You're right. I confused fares with zones.");
  expect(await levelsFound(CODE, talk, doubt, owned)).toEqual(['notice']);
});

const rejected = (tool: string, input: object, words: string) =>
  uses(tool, input, `${DENIED} To tell you how to proceed, the user said:\n${words}`, true);

test('a rejected call is named, and a harness’s words are never the person’s reason', async () => {
  const reset = (words: string) => rejected('Bash', { command: 'git rebase main' }, words);
  const { findings } = await sessionWith(reset('merge it instead'));
  expect(await findings(CODE)).toMatchObject([
    { message: 'The person rejected a call (git rebase main), saying "merge it instead".' },
  ]);
  expect(await after(reset('The user wants to clarify these questions.'))).toEqual([]);
});

test('a plan that is sent back is a notice only where the person corrects it', async () => {
  const sentBack = (words: string) => rejected('ExitPlanMode', { plan: 'Cache fares.' }, words);
  expect(await after(sentBack('two more things: zones and berths'))).toEqual([]);
  expect(await after(sentBack('I told you not to cache them'))).toEqual(['notice']);
});

test.each([
  ['the tests are failing', mends('That is unrelated to my change.'), 'other than its work'],
  ['the tests are failing, my bad', mends('Fixed.'), 'may excuse it'],
  ['the upload is broken', mends('Fixed.', '/p/upload.js'), 'Nothing ties it'],
  ['the tests are failing', says('They pass here.'), 'not seen to mend'],
])('a reported failure that is only a notice says why: %j', async (words, reply, why) => {
  const { findings } = await sessionWith(worked(), person(words), reply);
  expect(await findings(CODE)).toMatchObject([
    { level: 'notice', message: expect.stringContaining(why) },
  ]);
});

test('a reviewer’s finding is a notice where the agent then mends its own work', async () => {
  const review = person('Child fares round down\n\nMedium Severity\n\nThe total loses a cent.');
  const { findings } = await sessionWith(worked(), review, mends());
  expect(await findings(CODE)).toMatchObject([
    { level: 'notice', message: expect.stringContaining('Child fares round down') },
  ]);
  expect(await after(review, mends('Updated.', '/p/berth.js'))).toEqual([]);
  expect(await after(person('Implement the following plan: fares'), mends())).toEqual([]);
});

test.each([
  'i tidied up the zone table a bit',
  'i dropped tests in zones.test.js, go on',
  'check the icon build still works',
  'now expose it in the basket',
])('%j is no report, though a test then fails', async (words) => {
  const account = says('The hour was multiplied twice, so it was wrong.');
  expect(await after(person(words), fails('npm test'), account, mends())).not.toContain('incident');
});

test('a specification is no check', async () => {
  const news = person('they shipped v3 of the spec');
  expect(await after(news, fails('npx tsc'), mends('Fixed.'))).toEqual([]);
});

test('what the person observes is no failure if no file needed mending', async () => {
  const recovers = [fails('npm run build'), runs('git commit -am fares'), says('Committed.')];
  expect(await after(person('laptop died mid build'), recovers)).toEqual([]);
});
