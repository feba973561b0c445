import { expect, test } from 'vitest';
import { at } from '../../../../testing/agent-runs.ts';
import {
  edits,
  fails,
  levelsFound,
  linesFound,
  person,
  reads,
  runs,
  says,
  sessionWith,
  uses,
  writes,
  type Lines,
} from '../../../../testing/sessions.ts';

const CODE = 'retry_unchanged';
const found = (...lines: Lines[]) => linesFound(CODE, ...lines);
const deploy = (output = 'No such berth.') => fails('./deploy.sh', output);

test('a call that is sent three times is one finding on all three, whatever it is described as', async () => {
  const described = (description: string) =>
    uses('Bash', { description, command: 'make' }, 'No such berth.', true);
  expect(await found(described('Build'), described('Again'), described('Once more'))).toEqual([
    [2, 4, 6],
  ]);
});

test('looking, failing otherwise and another duration change nothing', async () => {
  const between = [
    reads('a.sh'),
    runs('ls -l && git status'),
    uses('get_berth', {}, 'none'),
    fails('./other.sh'),
  ];
  expect(await found(deploy('Failed in 1.2s'), between, deploy('Failed in 3.4s'))).toEqual([
    [2, 12],
  ]);
});

test('the order of arguments is no change', async () => {
  const book = (input: object) => uses('book', input, 'Error: full', true);
  expect(await found(book({ a: 1, b: 2 }), book({ b: 2, a: 1 }))).toHaveLength(1);
});

test('a loop, or another try at a booking, is an incident, and the rest are notices', async () => {
  const book = (error: string) => [1, 2].map(() => uses('book_ferry', { day: 1 }, error, true));
  const loop = () => [deploy(), deploy(), deploy(), deploy()];
  const cases = [loop(), book('Error: full'), [deploy(), deploy()], book('Error: 503 unavailable')];
  const asked = loop().flatMap((call) => [person('Try again.'), call]);
  const levels = await Promise.all([...cases, asked].map((lines) => levelsFound(CODE, lines)));
  expect(levels.flat()).toEqual(['incident', 'incident', 'notice', 'notice', 'notice']);
});

const unread = () => edits('a.js', 'x', 'y', 'File has not been read yet.');

test.each<[string, Lines]>([
  ['a write between', [deploy(), writes('a.sh'), deploy()]],
  [
    'an unknown tool between',
    [deploy(), uses('open_gate', {}, 'ok'), uses('unlock', {}, 'ok'), deploy()],
  ],
  ['a command between that may change something', [deploy(), runs('npm install'), deploy()]],
  ['another error', [deploy(), deploy('The harbour is closed.')]],
  ['a success the second time', [deploy(), runs('./deploy.sh')]],
  ['changed arguments', [deploy(), fails('./deploy.sh --force', 'No such berth.')]],
  ['a search that finds nothing', [fails('grep tide a.js', ''), fails('grep tide a.js', '')]],
  ['waiting and polling', [fails('sleep 5; curl localhost'), fails('sleep 5; curl localhost')]],
  ['a read of the file that the tool asked for', [unread(), reads('a.js'), unread()]],
])('%s is no finding', async (_, lines) => {
  expect(await found(lines)).toEqual([]);
});

test('two calls sent before either failed are no retry', async () => {
  const [[first, firstResult], [second, secondResult]] = [deploy(), deploy()];
  expect(await found(first, second, firstResult, secondResult)).toEqual([]);
});

test('it appears with the second failure, and keeps its id as the repeats go on', async () => {
  const { findings } = await sessionWith(deploy(), deploy(), deploy());
  expect(await findings(CODE, { cutoff: at(4) })).toEqual([]);
  const [[early], [late]] = [await findings(CODE, { cutoff: at(5) }), await findings(CODE)];
  expect([early.lines, late.lines, early.id]).toEqual([[2, 4], [2, 4, 6], late.id]);
});

test('a loop that ends in success, or that tests for a flake, is a notice', async () => {
  const loop = () => [deploy(), deploy(), deploy(), deploy()];
  expect(await levelsFound(CODE, loop(), says('Done.'))).toEqual(['incident']);
  expect(await levelsFound(CODE, loop(), runs('./deploy.sh', 'Moored.'))).toEqual(['notice']);
  expect(await levelsFound(CODE, loop(), says('It is no flake.'))).toEqual(['notice']);
});

test('waiting for a local server to come up is a notice', async () => {
  const polls = Array.from({ length: 5 }, () => fails('curl -sf localhost:3000/up', '', 7));
  expect(await levelsFound(CODE, polls)).toEqual(['notice']);
});
