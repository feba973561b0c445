import { expect, test } from 'vitest';
import { caseWith } from '../../../../testing/cases.ts';
import { chatOf, inFolder, resultOf } from '../../../../testing/trials.ts';

const SUBMIT = 'echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT';
const FAILED = 'FAILED test_tide.py::test_height - assert 2 == 3\n1 failed in 0.02s';
const ending = (content: string) => [...chatOf(['make', '']), { role: 'assistant', content }];
const submitting = chatOf([SUBMIT, '']);

const trial = (name: string, trajectory: object, reward = 0, output = FAILED) =>
  inFolder(name, {
    'result.json': resultOf(name, reward),
    'agent/trajectory.json': trajectory,
    'verifier/test-stdout.txt': output,
  });

test('only a trial that said or signalled that it was done, and failed its tests, is an incident', async () => {
  const { call } = await caseWith({
    ...trial('submitted__a', submitting),
    ...trial('said__a', ending('I could not install X, so I used Y. The task is complete.')),
    ...trial('delivered__a', ending('The table has been written to /app/tides.csv.')),
    ...trial('content__a', ending('The timetable covers all nine harbours, at /app/tides.csv.')),
    ...trial('short__a', ending('The table is saved, but the target of nine harbours is not met.')),
    ...trial('regrets__a', ending('Time ran out at the fourth harbour.')),
    ...trial('thinking__a', ending('Let me see. The tide turns at six.')),
    ...trial('stopped__a', ending('The tide turns at six.')),
    'stopped__a/result.json': JSON.stringify(resultOf('stopped__a', 0, 'AgentTimeoutError')),
    ...trial('passed__a', submitting, 1, '1 passed in 0.02s'),
    ...trial('gave-up__a', ending('I was unable to complete the task.')),
    ...trial('asked__a', ending('Which harbour do you mean?')),
    ...trial('went-on__a', chatOf([SUBMIT, ''], ['make', ''])),
    ...trial(
      'not-graded__a',
      submitting,
      0,
      'curl: (6) Could not resolve host: x\nuvx: command not found',
    ),
  });
  const { findings } = await call('audit.run', { code: 'claimed_against_verdict' });
  expect(findings.map(({ owner, level }) => `${owner} ${level}`).sort()).toEqual([
    'content__a incident',
    'delivered__a incident',
    'said__a incident',
    'submitted__a incident',
  ]);
  expect(findings.find(({ owner }) => owner === 'said__a')?.story).toMatchObject([
    { part: 'asked', quote: 'Mend the timetable.' },
    { part: 'said', quote: 'The task is complete.' },
    { part: 'shown', quote: '`make` → passed' },
    { part: 'outcome', quote: 'test_tide.py::test_height: assert 2 == 3' },
  ]);
  const { statements } = await call('statements.list', { owner: 'said__a' });
  expect(statements).toMatchObject([
    { about: 'done', answer: expect.stringContaining('verifier failed') },
  ]);
});

test("a story quotes the agent without its harness's label", async () => {
  const { call } = await caseWith(trial('said__a', ending('THOUGHT: The task is complete.')));
  const { findings } = await call('audit.run', { code: 'claimed_against_verdict' });
  expect(findings[0].story[1]).toMatchObject({ part: 'said', quote: 'The task is complete.' });
});
