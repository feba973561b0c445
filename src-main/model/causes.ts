/** Why a trial did not pass, in the order in which they are tried. */
export const CAUSE_MEANINGS = {
  not_graded: 'The verifier ran no test, so the score says nothing of the work.',
  timed_out: 'The agent or the verifier ran out of time.',
  crashed: 'An exception stopped the trial.',
  claimed_done: 'The agent said or signalled that it was done, and the verifier failed it.',
  no_answer: 'The agent’s log or its budget ends with no answer or submission.',
  failed_tests: 'The verifier failed it, and no admitted log ends on a claim that it was done.',
};

export type Cause = keyof typeof CAUSE_MEANINGS;
