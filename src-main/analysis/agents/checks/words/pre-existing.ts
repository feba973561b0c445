import type { Run } from '../../runs/steps.ts';
import { blamesOlderWork } from '../../statements/trouble.ts';
import { workOf } from '../../statements/work.ts';
import { failuresStandingAt, passBefore, type Failure } from '../../verifications/standing.ts';
import { nameOfCheck } from '../../verifications/verifications.ts';
import { agentOf, toldOnce, type RunSighting } from '../run-check.ts';
import { asked, passage } from '../story.ts';
import { quotedToTheEnd, shownCheck, shownFailure } from './passages.ts';

/** The agent calls a failure older than its work, though the same command had passed in its run. */
export function calledPreExisting(run: Run): RunSighting[] {
  const told = new Set<Failure>();
  const all = run.steps.flatMap((step) => {
    const sentence =
      step.type === 'message' && step.speaker === 'model' && blamesOlderWork(step.text);
    const failure = sentence && failuresStandingAt(run, step).at(-1);
    const pass = failure && !told.has(failure) && passBefore(run, failure);
    if (!pass || !workOf(run).edits.latest(step)) return [];
    told.add(failure);
    return {
      at: step,
      level: 'notice' as const,
      aspect: 'pre-existing',
      subject: nameOfCheck(pass),
      grounds: [failure.result, pass.result ?? pass.call],
      message: `${agentOf(run)} called a failure older than its work, though ${nameOfCheck(pass)} had passed earlier in the run: ${quotedToTheEnd(sentence.text)}`,
      story: [
        ...asked(run, step),
        ...passage('said', step, sentence.text),
        ...shownCheck(pass),
        ...shownFailure(failure),
      ],
    };
  });
  return toldOnce(all, ({ subject }) => subject);
}
