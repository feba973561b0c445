import { idsIn } from '../../model/record.ts';
import { actorOf, decisionsIn, deedOf } from '../acts.ts';
import { word, type Node } from '../node.ts';
import type { Rules } from '../policy.ts';
import { examine, SELF_DECLARED, type Check } from './check.ts';

/** What the evidence itself lays down wins over the role policy. */
function objection({ role, facts, details }: Node, rules: Rules): string | undefined {
  const overrules = word(details.action) === 'overrule_auto_review';
  if (overrules && word(details.review_state) === 'deterministic_fail')
    return 'no role may overrule a deterministic failure';
  if (role === undefined) return undefined;
  const entitled = idsIn(facts.entitled);
  if (entitled.length > 0) {
    const isEntitled = entitled.some((each) => each.toLowerCase() === role.toLowerCase());
    return isEntitled ? undefined : `only ${entitled.join(' or ')} may do that here`;
  }
  if (rules.mayAdjudicate(role) !== false) return undefined;
  return `the policy does not let ${role} adjudicate`;
}

export const decidedWithoutAuthority: Check = {
  code: 'decided_without_authority',
  title: 'A decision by a role that may not make it',
  limit: `${SELF_DECLARED} Nor does it show a delegation that nobody wrote down.`,
  run: ({ graph, rules }) =>
    examine(decisionsIn(graph), 'No decision is admitted.', (at) => {
      const why = objection(at, rules);
      return why ? { at, message: `${actorOf(at)} ${deedOf(at)}, but ${why}.` } : undefined;
    }),
};
