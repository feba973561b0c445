import { actorOf, deedOf } from '../../facts/acts.ts';
import { examine, SELF_DECLARED, type Check } from './check.ts';

export const authorityUnknown: Check = {
  code: 'authority_unknown',
  title: 'A decision by a role that the policy lacks',
  limit: `It needs review: the decision is neither allowed nor denied. ${SELF_DECLARED}`,
  run: ({ facts, rules }) =>
    examine(facts.decisions, 'No decision is admitted.', (at) => {
      if (
        at.role &&
        (at.decision.entitled.length > 0 || rules.mayAdjudicate(at.role) !== undefined)
      )
        return undefined;
      const why = at.role ? `the policy has no role ${at.role}` : 'the record names no role';
      return { at, message: `${actorOf(at)} ${deedOf(at)}, and ${why}.` };
    }),
};
