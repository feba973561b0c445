import { actorOf, decidesWork, decisionsIn, outcomeOf } from '../acts.ts';
import type { Graph } from '../graph.ts';
import type { Node } from '../node.ts';
import { Earliest, keyOf } from '../order.ts';
import { examine, SELF_DECLARED, type Check } from './check.ts';

function submissionsIn(graph: Graph): Node[] {
  return graph
    .ofKind('report', 'transition')
    .filter(
      ({ kind, facts, actor }) => actor && (kind === 'report' || facts.acts_as === 'submission'),
    );
}

export const selfApproval: Check = {
  code: 'self_approval',
  title: 'Work accepted by the actor who submitted it',
  limit: `${SELF_DECLARED} One name may stand for several people or sessions.`,
  run({ graph }) {
    const acceptances = decisionsIn(graph).filter(
      (node) => node.actor && decidesWork(node) && outcomeOf(node) === 'accepted',
    );
    if (acceptances.length === 0) return { skipped: 'No acceptance by a named actor is admitted.' };
    const keyFor = (node: Node): string => keyOf(graph.workOf(node), node.actor?.toLowerCase());
    const submissions = submissionsIn(graph);
    const earliest = new Earliest();
    for (const submission of submissions) earliest.add(keyFor(submission), submission);
    const submitted = new Set(submissions.map((submission) => graph.workOf(submission)));

    return examine(
      acceptances.filter((acceptance) => submitted.has(graph.workOf(acceptance))),
      'No report or submission of accepted work is admitted.',
      (at) => {
        const about = graph.resolve(at.subject, at);
        const own = about?.kind === 'report' ? about : earliest.possiblyBefore(keyFor(at), at);
        if (!own || keyFor(own) !== keyFor(at)) return undefined;
        const message = `${actorOf(at)} both submitted and accepted the work on ${graph.workOf(at)}.`;
        return { at, grounds: [own], message };
      },
    );
  },
};
