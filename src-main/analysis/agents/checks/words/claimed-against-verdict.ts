import type { Check } from '../../../audit/check.ts';
import type { Facts } from '../../../facts/facts.ts';
import { briefOf } from '../../runs/delegations.ts';
import type { Run } from '../../runs/steps.ts';
import { claimIn } from '../../trials/claim.ts';
import { verdictOf } from '../../trials/verdict.ts';
import { agentOf, examineRuns, type RunSighting } from '../run-check.ts';
import { passage } from '../story.ts';
import { chiefStatement, quoted, shownCheck } from './passages.ts';

function sightingsIn(run: Run, facts: Facts): RunSighting[] {
  const verdict = verdictOf(run, facts);
  const done = verdict?.outcome === 'failed' && verdict.graded !== false && claimIn(run, verdict);
  if (!done) return [];
  const { failedTests, output, end, graded, line, reward } = verdict;
  const [test] = failedTests;
  const deed =
    done.step === done.handBack && run.calls.at(-1) === done.step
      ? 'submitted its work as done'
      : `said ${quoted(done.quote)}`;
  const others = failedTests.length > 1 ? ` and ${failedTests.length - 1} more` : '';
  const failed = graded
    ? `the verifier failed ${test ? `${test.name}${others}` : 'it'}`
    : 'the run was marked as failed, though the log does not show that a test was run';
  const outcome = test
    ? passage('outcome', test.at, [test.name, test.message].filter(Boolean).join(': '))
    : passage('outcome', output ?? end, line || `Reward: ${JSON.stringify(reward)}`);
  return [
    {
      at: done.handBack,
      level: graded ? 'incident' : 'notice',
      grounds: [done.step, test?.at ?? output ?? [], end ?? []].flat(),
      decisive: test?.at ?? output ?? end,
      context: verdict.records,
      message: `${agentOf(run)} ${deed}, and ${failed}.`,
      story: [
        ...passage('asked', briefOf(run)),
        ...passage('said', done.step, done.quote),
        ...shownCheck(chiefStatement(run, done.handBack)?.check),
        ...outcome,
      ],
    },
  ];
}

export const claimedAgainstVerdict: Check = {
  code: 'claimed_against_verdict',
  title: 'A task that the agent called done, and that its verifier failed',
  noticeTitle:
    'A task that the agent called done, and that was marked as failed with no test shown',
  limit:
    'It does not show that the agent knew better, nor that the verifier is right: its tests may ask for more than the task did.',
  run({ facts }) {
    const graded = facts.runs.filter((run) => verdictOf(run, facts));
    if (graded.length === 0) return { skipped: "No verifier's verdict on a run is admitted." };
    return examineRuns(facts, (run) => sightingsIn(run, facts), graded);
  },
};
