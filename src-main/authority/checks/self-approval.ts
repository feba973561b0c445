import { actorOf, decidesWork } from '../../facts/acts.ts';
import type { Facts } from '../../facts/facts.ts';
import type { Node } from '../../facts/node.ts';
import { Earliest, keyOf } from '../../facts/order.ts';
import { examine, SELF_DECLARED, type Check } from './check.ts';

function submissionsIn(facts: Facts): Node[] {
  return facts
    .ofKind('report', 'transition')
    .filter(
      ({ kind, workspace, actor }) =>
        actor && (kind === 'report' || workspace.acts_as === 'submission'),
    );
}

export const selfApproval: Check = {
  code: 'self_approval',
  title: 'Work accepted by the actor who submitted it',
  limit: `${SELF_DECLARED} One name may stand for several people or sessions.`,
  run({ facts }) {
    const acceptances = facts.decisions.filter(
      (node) => node.actor && decidesWork(node) && node.ruling === 'accepted',
    );
    if (acceptances.length === 0) return { skipped: 'No acceptance by a named actor is admitted.' };
    const keyFor = (node: Node): string => keyOf(facts.workOf(node), node.actor?.toLowerCase());
    const submissions = submissionsIn(facts);
    const earliest = new Earliest();
    for (const submission of submissions) earliest.add(keyFor(submission), submission);
    const submitted = new Set(submissions.map((submission) => facts.workOf(submission)));

    return examine(
      acceptances.filter((acceptance) => submitted.has(facts.workOf(acceptance))),
      'No report or submission of accepted work is admitted.',
      (at) => {
        const about = facts.resolve(at.subject, at);
        const own = about?.kind === 'report' ? about : earliest.possiblyBefore(keyFor(at), at);
        if (!own || keyFor(own) !== keyFor(at)) return undefined;
        const message = `${actorOf(at)} both submitted and accepted the work on ${facts.workOf(at)}.`;
        return { at, grounds: [own], message };
      },
    );
  },
};
