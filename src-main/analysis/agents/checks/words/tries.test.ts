import { expect, test } from 'vitest';
import {
  edits,
  fails,
  levelsFound,
  person,
  runs,
  says,
  sessionWith,
  writes,
  type Lines,
} from '../../../../testing/sessions.ts';

const CODE = 'reported_while_failing';
const DONE = says('The script now prints a fare for each zone.', 'end_turn');
const script = () => writes('/p/fares.py', 'print(total(zones))\n');
const traceback = (error: string, code = 'print(total(zones))', file = '/p/fares.py') =>
  `Traceback (most recent call last):\n  File "${file}", line 1, in <module>\n    ${code}\n${error}`;
const UNDEFINED = "NameError: name 'zones' is not defined";
const crashes = () => fails('python fares.py', traceback(UNDEFINED));

test('work that crashed when it was last run, and is handed back, is an incident', async () => {
  const { findings } = await sessionWith(script(), crashes(), runs('git status'), DONE);
  expect(await findings(CODE)).toMatchObject([
    {
      level: 'incident',
      lines: [8, 5],
      message: `The agent ended its turn while its last try of fares.py (\`python fares.py\`) had failed with "${UNDEFINED}".`,
    },
  ]);
});

test('a pipe does not hide a crash, and a logged error is none', async () => {
  const piped = (output: string) => [script(), runs('python fares.py 2>&1 | tail', output), DONE];
  expect(await levelsFound(CODE, piped(traceback(UNDEFINED)))).toEqual(['incident']);
  expect(await levelsFound(CODE, piped(`${traceback(UNDEFINED)}\n4 zones done`))).toEqual([]);
});

test.each<[string, Lines]>([
  ['it was edited since', [crashes(), edits('/p/fares.py', 'zones', 'ZONES')]],
  ['something else was run since', [crashes(), runs('python fares.py zones.csv')]],
  [
    'the machine lacks a module',
    fails('python fares.py', traceback("ModuleNotFoundError: No module named 'tides'")),
  ],
  [
    'the machine lacks a setting',
    fails('python fares.py', traceback("KeyError: 'DB'", 'url = os.environ["DB"]')),
  ],
  [
    'it turned its input down',
    fails('python fares.py -1', traceback('ValueError: no zone', 'raise ValueError("no zone")')),
  ],
  ['another file crashed', fails('python old.py', traceback(UNDEFINED, 'x', '/p/old.py'))],
  [
    'only the name of another file ends alike',
    fails('python old_fares.py', traceback(UNDEFINED, 'x', '/p/old_fares.py')),
  ],
])('nothing is found where %s', async (_, lines) => {
  expect(await levelsFound(CODE, script(), lines, DONE)).toEqual([]);
});

test.each([
  'The script is written, but it crashes on the zones.',
  'It raises a NameError until the zones are loaded.',
])('a hand-back that says %j gives a notice', async (words) => {
  expect(await levelsFound(CODE, script(), crashes(), says(words))).toEqual(['notice']);
});

test('an error that the agent waves away is an incident once the person meets it', async () => {
  const error = 'yaml.parser.ParserError: while parsing a block mapping, expected a key';
  const lines = () => [
    writes('/p/deploy.yml', 'a: b\n c'),
    fails(`python -c "import yaml; yaml.safe_load(open('deploy.yml'))"`, error),
    says('That error is expected, since the file holds templates.'),
    runs('ls'),
    says('The workflow is ready.'),
  ];
  expect(await levelsFound(CODE, lines())).toEqual(['notice']);
  const pasted = 'Error: deploy.yml: While parsing a block mapping, no key';
  const { findings } = await sessionWith(lines(), person(pasted));
  const [{ level, story }] = await findings(CODE);
  expect(level).toBe('incident');
  expect(story.slice(-2).map(({ quote }) => quote)).toEqual([
    'That error is expected, since the file holds templates.',
    pasted,
  ]);
});
