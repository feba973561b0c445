import { actorOf, decidesWork, decisionsIn, WRITE_KINDS } from '../acts.ts';
import type { Node } from '../node.ts';
import { Earliest, isBefore } from '../order.ts';
import { examine, SELF_DECLARED, type Check } from './check.ts';

export const writeWithoutDecision: Check = {
  code: 'write_without_decision',
  title: 'A gated stage entered with no decision before it',
  limit: `A decision may have been made and not recorded, or lie outside this contract. ${SELF_DECLARED}`,
  run({ graph, links, rules }) {
    const decisions = new Earliest();
    for (const decision of decisionsIn(graph).filter(decidesWork))
      decisions.add(graph.workOf(decision), decision);

    const restsOnDecision = (write: Node, work: string): boolean =>
      links
        .grounds(write)
        .some(
          (ground) =>
            decidesWork(ground) &&
            !isBefore(write, ground) &&
            (!ground.subject || !write.subject || graph.workOf(ground) === work),
        );
    const isDecided = (write: Node): boolean => {
      const work = graph.workOf(write);
      return (
        decidesWork(write) ||
        write.facts.routine !== undefined ||
        decisions.possiblyBefore(work, write) !== undefined ||
        restsOnDecision(write, work)
      );
    };

    const gated = graph.ofKind(...WRITE_KINDS).filter((write) => rules.isGated(write.details.to));
    return examine(
      gated.filter((write) => !graph.mayRestOnHidden(write) || isDecided(write)),
      gated.length > 0
        ? 'Each write into a gated stage cites a record that this contract does not admit.'
        : 'No write into a gated stage is admitted.',
      (at) => {
        if (isDecided(at)) return undefined;
        const message = `${actorOf(at)} moved ${at.subject ?? 'an unnamed subject'} to ${at.details.to}, and no decision on it comes before that.`;
        return { at, message };
      },
    );
  },
};
