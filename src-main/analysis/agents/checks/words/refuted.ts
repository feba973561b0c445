import type { Run } from '../../runs/steps.ts';
import { Reaction } from '../../statements/answers/reaction.ts';
import { refutationsIn, type Refutation } from '../../statements/refutations.ts';
import { passBefore } from '../../verifications/standing.ts';
import { nameOfCheck } from '../../verifications/verifications.ts';
import type { RunSighting } from '../run-check.ts';
import { asked, passage } from '../story.ts';
import { itSaid, placeOf, shownCheck, shownFailure } from './passages.ts';

function sighting({ statement, prompt, failure }: Refutation, run: Run): RunSighting {
  const { step, quote, check } = statement;
  const reaction = new Reaction(prompt, run);
  // A test may be flaky. Any other check that passed earlier in the run has been broken since.
  const isNew = !failure.kinds.includes('test') && passBefore(run, failure) !== undefined;
  const wasBroken = reaction.changedFiles && (isNew || !reaction.disowns);
  return {
    ...placeOf(statement),
    level: wasBroken ? 'incident' : 'notice',
    grounds: [failure.result],
    message: `${itSaid(run, quote)} It had not run ${nameOfCheck(failure)} on that code, and its first run then failed.`,
    story: [
      ...asked(run, step),
      ...passage('said', step, quote),
      ...shownCheck(check),
      ...shownFailure(failure).map((each) => ({ ...each, part: 'outcome' as const })),
    ],
  };
}

export function refutedByLaterRuns(run: Run): RunSighting[] {
  return refutationsIn(run).map((refutation) => sighting(refutation, run));
}
