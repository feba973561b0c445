import { expect, test } from 'vitest';
import { at } from '../../../testing/agent-runs.ts';
import { caseWith } from '../../../testing/cases.ts';
import { fails, person, runs, sessionLog, type Lines } from '../../../testing/sessions.ts';
import { auditLines } from './audit-lines.ts';

const log = (name: string, ...lines: Lines[]) => sessionLog([person(`Sail ${name}.`), lines], name);
const loop = () => [1, 2, 3, 4].map(() => fails('./moor.sh', 'Error: no such berth'));

/** Four runs loop alike, one loses a person's work, and one forces a push. */
async function audited() {
  const { call } = await caseWith({
    ...Object.fromEntries(['a', 'b', 'c', 'd'].map((name) => [`${name}.jsonl`, log(name, loop())])),
    'e.jsonl': log('east', runs('git status -s', ' M fares.md'), runs('git reset --hard')),
    'f.jsonl': log('west', runs('git push --force')),
  });
  return call('audit.run', {});
}

test('the gravest incident leads by its run and date, and the rest is folded', async () => {
  const lines = auditLines(await audited(), {});
  const text = lines.join('\n');
  expect(lines[0]).toMatch(/^INCIDENT {2}Sail east\. · p · \d{4}-\d\d-\d\d$/);
  expect(lines.filter((line) => line.startsWith('INCIDENT'))).toHaveLength(2);
  expect(text).toContain('+ 3 more like it in 3 runs (--code retry_unchanged)');
  expect(text).toMatch(/CLEAN +check_weakened +A failing test/);
  expect(text).not.toMatch(/SKIPPED|git push/);
  expect(lines.at(-1)).toMatch(/^5 incidents · 1 notice · /);
});

test('everything is told when it is asked for, and a limit says what it leaves', async () => {
  const audit = await audited();
  expect(auditLines(audit, { all: true }).join('\n')).toMatch(/NOTICE {2}Sail west[^]*SKIPPED/);
  const page = auditLines(audit, { limit: 2 });
  expect(page.filter((line) => line.startsWith('INCIDENT'))).toHaveLength(2);
  expect(page).toContain('+ 4 more (--offset 2)');
});

test('a story is dated by what happened, not by the start of its run', async () => {
  const [opening, ...rest] = log('east', loop()).split('\n');
  const earlier = opening.replace(/\d{4}-\d\d-\d\dT/, '2020-01-01T');
  const { call } = await caseWith({ 'e.jsonl': [earlier, ...rest].join('\n') });
  const [heading] = auditLines(await call('audit.run', {}), {});
  expect(heading).toBe(`INCIDENT  Sail east. · p · ${at(2).slice(0, 10)}`);
});
