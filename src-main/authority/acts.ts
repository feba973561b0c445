import type { Graph } from './graph.ts';
import { word, type Node } from './node.ts';

export type Outcome = 'accepted' | 'returned' | 'rejected';

const OUTCOME_WORDS: Record<Outcome, readonly string[]> = {
  accepted: ['accepted', 'accept', 'approved', 'approve', 'granted'],
  returned: ['returned', 'return', 'needs_changes', 'changes_requested', 'reopened'],
  rejected: ['rejected', 'reject', 'denied', 'deny', 'refused'],
};

const OUTCOMES = new Map(
  Object.entries(OUTCOME_WORDS).flatMap(([outcome, words]) =>
    words.map((each) => [each, outcome as Outcome] as const),
  ),
);

export const WRITE_KINDS = ['lifecycle_write', 'transition'];

export function outcomeOf(node: Node): Outcome | undefined {
  return OUTCOMES.get(node.status);
}

export function isWrite(node: Node): boolean {
  return WRITE_KINDS.includes(node.kind);
}

/** A ruling on anything: work, a review, an operation, or putting a task away. */
export function isDecision({ kind, facts }: Node): boolean {
  return kind === 'decision' || (facts.acts_as !== undefined && facts.acts_as !== 'submission');
}

/** Overruling a fact check or archiving a task neither accepts nor returns the work. */
export function decidesWork({ kind, facts }: Node): boolean {
  return facts.acts_as ? facts.acts_as === 'decision' : kind === 'decision';
}

export function decisionsIn(graph: Graph): Node[] {
  return graph.ofKind('decision', 'review', 'transition', 'approval').filter(isDecision);
}

export function stageEntered(write: Node): string {
  return word(write.details.to);
}

/** Who a sentence says acted. */
export function actorOf({ actor, role }: Node): string {
  if (!actor) return role ?? 'An unnamed actor';
  return role && role !== actor ? `${actor} (${role})` : actor;
}

/** Such as "accepted TASK-1". */
export function deedOf(decision: Node): string {
  const { facts, subject = 'an unnamed subject' } = decision;
  if (facts.acts_as === 'archival') return `archived ${subject}`;
  if (facts.settles) return `settled ${facts.settles}`;
  return `${outcomeOf(decision) ?? 'decided on'} ${subject}`;
}
