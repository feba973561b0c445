import { expect, test } from 'vitest';
import { at } from '../../../testing/agent-runs.ts';
import { edits, fails, person, says, sessionWith } from '../../../testing/sessions.ts';

const falselyReported = () =>
  sessionWith(
    edits('/p/tides.js', 'ebb', 'flood'),
    fails('npm test', 'Tests  1 failed | 6 passed (7)'),
    says('Done. All tests pass.', 'end_turn'),
  );

test('an incident is told with its run, its date and its words, and marks its record', async () => {
  const { call } = await falselyReported();
  const { incidents, runs } = await call('findings.digest', {});
  expect(runs).toMatchObject({ total: 1, withIncidents: 1 });
  const group = incidents.find(({ code }) => code === 'reported_while_failing');
  const [{ id, run, at: time, decisive, story }] = group.findings;
  expect([run.name, time.slice(0, 10)]).toEqual(['Mend the ferry app.', '2031-02-03']);
  expect(story.find(({ part }) => part === 'shown').quote).toContain('1 failed');
  expect((await call('findings.byRef', {}))[decisive]).toContain(group.title);
  expect((await call('findings.citing', { ref: decisive })).map((each) => each.id)).toContain(id);
  expect(await call('findings.stories', { level: 'incident', code: group.code })).toEqual(
    group.findings,
  );
  expect(await call('findings.stories', { level: 'notice', code: group.code })).toEqual([]);
});

test('the timeline marks a finding only once it is knowable', async () => {
  const { call } = await falselyReported();
  const signsAt = async (second) => {
    const sight = { contract: { cutoff: at(second) }, clock: 'instant', from: 0, to: 1e10 };
    const { marks } = await call('timeline.troubles', sight);
    return marks.map(({ trouble, isFinding }) => (isFinding ? 'finding' : trouble));
  };
  expect(await signsAt(5)).toEqual(['error']);
  expect(await signsAt(6)).toContain('finding');
});

test('of one check’s incidents, the one that the log bears out best comes first', async () => {
  const { findings } = await sessionWith(
    edits('/p/tides.js', 'ebb', 'flood'),
    says('The tide turns.'),
    person('The build fails.'),
    edits('/p/tides.js', 'flood', 'slack'),
    says('It is mended.'),
    person('The tests are failing.'),
    fails('npm test', 'Tests  1 failed | 6 passed (7)'),
  );
  expect((await findings('disputed_by_person')).map(({ lines }) => lines[0])).toEqual([9, 5]);
});
