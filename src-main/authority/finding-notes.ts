import { z } from 'zod';
import { entryKind, type Journal } from '../case/journal.ts';

/** Says that a person has seen a finding. It settles nothing, and the finding stays. */
export const findingAcknowledged = entryKind(
  'finding.acknowledge',
  z.object({ finding: z.string(), acknowledged: z.boolean() }),
);

export const findingAnnotated = entryKind(
  'finding.annotate',
  z.object({ finding: z.string(), text: z.string() }),
);

interface Signed {
  readonly by: string;
  readonly at: string;
}

export interface FindingNotes {
  acknowledged: Signed | null;
  readonly notes: (Signed & { readonly text: string })[];
}

/** Returns a function from a finding's id to what people have added to it. */
export function findingNotes(journal: Journal): (id: string) => FindingNotes {
  const byFinding = new Map<string, FindingNotes>();
  const notesOf = (id: string): FindingNotes =>
    byFinding.get(id) ?? { acknowledged: null, notes: [] };
  for (const entry of journal.read(findingAcknowledged, findingAnnotated)) {
    const added = notesOf(entry.payload.finding);
    const signed = { by: entry.actor, at: entry.at };
    if (entry.action === 'finding.annotate')
      added.notes.push({ ...signed, text: entry.payload.text });
    else added.acknowledged = entry.payload.acknowledged ? signed : null;
    byFinding.set(entry.payload.finding, added);
  }
  return notesOf;
}
