import { actorOf, stageEntered } from '../acts.ts';
import type { Graph } from '../graph.ts';
import { nameOf, word, type Node } from '../node.ts';
import { isBefore } from '../order.ts';
import type { Sighting } from './check.ts';

/** A v4 transition, with the authorizing review that it cites. */
export interface AuthorizedMove {
  readonly at: Node;
  readonly authorization: Node;
  /** An earlier transition that cites the same one. */
  readonly usedBy: Node | undefined;
}

export function authorizedMoves(graph: Graph): AuthorizedMove[] {
  const firstUses = new Map<Node, Node>();
  return graph.ofKind('transition').flatMap((at) => {
    const authorization = graph.citedBy(at).find((cited) => cited?.status === 'authorize');
    if (!authorization) return [];
    const usedBy = firstUses.get(authorization);
    if (!usedBy) firstUses.set(authorization, at);
    return { at, authorization, usedBy };
  });
}

export function faultOfMove(
  graph: Graph,
  { at, authorization, usedBy }: AuthorizedMove,
): Sighting | undefined {
  const seen = (fault: string, ...others: Node[]): Sighting => ({
    at,
    grounds: [authorization, ...others],
    message: `${actorOf(at)} moved ${at.subject ?? 'a task'} to ${at.details.to} under ${nameOf(authorization)}, which ${fault}.`,
  });
  const expiry = graph.momentIn(authorization, authorization.details.expires_at);
  if (expiry && isBefore(expiry, at)) return seen('had expired');
  const { authorizes, single_use } = authorization.facts;
  if (authorizes && authorizes !== `${word(at.details.from)}>${stageEntered(at)}`)
    return seen(`is for a move from ${authorizes.replace('>', ' to ')}`);
  return single_use && usedBy ? seen('is for a single use and had been used', usedBy) : undefined;
}
