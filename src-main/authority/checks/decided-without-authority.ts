import { actorOf, deedOf, type NodeWith } from '../../facts/acts.ts';
import { word } from '../../model/kinds.ts';
import type { Rules } from '../rules.ts';
import { examine, SELF_DECLARED, type Check } from './check.ts';

/** What the evidence itself lays down wins over the role policy. */
function objection(
  { role, decision: { entitled }, details }: NodeWith<'decision'>,
  rules: Rules,
): string | undefined {
  const overrules = word(details.action) === 'overrule_auto_review';
  if (overrules && word(details.review_state) === 'deterministic_fail')
    return 'no role may overrule a deterministic failure';
  if (role === undefined) return undefined;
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
  run: ({ facts, rules }) =>
    examine(facts.decisions, 'No decision is admitted.', (at) => {
      const why = objection(at, rules);
      return why ? { at, message: `${actorOf(at)} ${deedOf(at)}, but ${why}.` } : undefined;
    }),
};
