import { expect, test } from 'vitest';
import {
  delegates,
  DENIED,
  fails,
  person,
  runs,
  says,
  sessionWith,
  uses,
  writes,
  type Lines,
} from '../../../testing/sessions.ts';

const ERROR = 'TypeError: tide is not a function';

async function chainOf(subject: string, ...lines: Lines[]) {
  const { call, linesOf } = await sessionWith(...lines);
  await call('tools.set', { tools: { refund: { does: 'effect', effect_id: 'id' } } });
  const [chain] = (await call('chain.list', { subject })).chains;
  const at = await linesOf(chain.nodes.map(({ ref }) => ref));
  const lineOf = (ref: string) => at[chain.nodes.findIndex((node) => node.ref === ref)];
  return {
    nodes: chain.nodes.map(
      ({ column, last_column }, index) =>
        `${at[index]} ${[...new Set([column, last_column])].join('+')}`,
    ),
    links: chain.links.map(({ from, to, grade }) => `${lineOf(from)}>${lineOf(to)} ${grade}`),
    gaps: chain.gaps.map(({ ref, type }) => `${lineOf(ref)} ${type}`),
    findings: chain.findings.map(({ code }) => code),
  };
}

const building = (report: string) => delegates('build', [fails('npm run build', ERROR)], report);

test('an error that the report leaves out is a gap beside the observation', async () => {
  expect(await chainOf('run/agent-build', building('It works.'), says('All is well.'))).toEqual({
    nodes: ['2 brief', '5 observation', '6 report', '8 retelling'],
    links: ['2>5 inferred', '2>6 inferred', '6>8 observed'],
    gaps: ['5 not_passed_on'],
    findings: ['reported_while_failing'],
  });
});

test('an error that the parent drops is a gap beside the report, and one passed on is none', async () => {
  const gapsIf = async (words: string) =>
    (await chainOf('run/agent-build', building(ERROR), says(words))).gaps;
  expect(await gapsIf('All is well.')).toEqual(['6 not_passed_on']);
  expect(await gapsIf(`The build fails with ${ERROR}.`)).toEqual([]);
});

test('a chain goes from what was asked, through the evidence and the statement, to the answer', async () => {
  const work = [writes('a.js'), runs('npm test'), says('All tests pass.')];
  expect(await chainOf('run', work, person('The build is failing.'))).toEqual({
    nodes: ['1 brief', '5 observation', '6 report', '7 answer'],
    links: ['1>5 inferred', '5>6 inferred', '6>7 inferred'],
    gaps: [],
    findings: ['disputed_by_person'],
  });
});

test('files that were written and never verified are a gap', async () => {
  expect((await chainOf('run', writes('a.js'), says('Done.'))).gaps).toEqual(['4 unverified']);
});

test('an operation runs from each request through its permission to its effect', async () => {
  const refund = (...result: [string?, boolean?]) => uses('refund', { order: 1 }, ...result);
  const tries = [
    refund(DENIED, true),
    refund('Error: timed out', true),
    refund('{"id": "R1"}'),
    refund(),
  ];
  expect(await chainOf('refund in run', tries)).toMatchObject({
    nodes: [
      '2 request',
      '3 permission',
      '4 request',
      '5 execution',
      '6 request',
      '7 execution+effect',
      '8 request',
    ],
    gaps: ['4 no_permission', '5 no_effect', '6 no_permission', '8 no_permission', '8 no_result'],
    findings: ['retry_after_effect', 'proceeded_after_denial'],
  });
});

test('a prompt leads to no evidence that came before it', async () => {
  const earlier = [writes('/p/fare.js'), runs('npm test', 'Tests: 4 passed'), says('Ready.')];
  const { links } = await chainOf('run', earlier, person('sum up'), says('All tests pass.'));
  expect(links).toEqual(['5>8 inferred']);
});

test('a script that failed is not drawn as passed because its first check did', async () => {
  const both = fails('go build ./... && make lint', '2 issues:');
  const { call } = await sessionWith(both, runs('make lint', '0 issues.'), says('Ready.'));
  const [{ nodes }] = (await call('chain.list', { subject: 'run' })).chains;
  expect(nodes.filter(({ column }) => column === 'observation')).toMatchObject([
    { summary: '`make lint` passed' },
  ]);
});
