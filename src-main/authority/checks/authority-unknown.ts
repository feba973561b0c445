import { actorOf, decisionsIn, deedOf } from '../acts.ts';
import { examine, SELF_DECLARED, type Check } from './check.ts';

export const authorityUnknown: Check = {
  code: 'authority_unknown',
  title: 'A decision by a role that the policy lacks',
  limit: `It needs review: the decision is neither allowed nor denied. ${SELF_DECLARED}`,
  run: ({ graph, rules }) =>
    examine(decisionsIn(graph), 'No decision is admitted.', (at) => {
      if (at.role && (at.facts.entitled || rules.mayAdjudicate(at.role) !== undefined))
        return undefined;
      const why = at.role ? `the policy has no role ${at.role}` : 'the record names no role';
      return { at, message: `${actorOf(at)} ${deedOf(at)}, and ${why}.` };
    }),
};
