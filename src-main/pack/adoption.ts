import { z } from 'zod';
import { capturesOf } from '../case/captures.ts';
import { entryKind, type WritableJournal } from '../case/journal.ts';
import { notesOf, noteWritten } from '../claims/annotations/notes.ts';
import { assertedLinks, linkAsserted } from '../facts/asserted-links.ts';
import { Policy, policyOf, policySet } from '../facts/policy.ts';
import { propositionSaved, savedPropositions } from '../facts/questions/propositions.ts';
import { sha256Of } from '../model/bytes.ts';
import type { SendersWork } from './dossier/senders-work.ts';

/** How a pack fared when it was imported, and what was taken from it. */
export const packReceived = entryKind(
  'pack.receive',
  z.object({
    capture: z.int(),
    root: z.string(),
    verified: z.boolean(),
    fingerprint: z.string().nullable(),
    summary: z.string(),
  }),
);

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const senderOf = (operator: string): string =>
  operator.startsWith('[') ? 'the sender' : `${operator} (sender)`;

/** A policy judges all of a case, so only a case that holds nothing else takes the sender's. */
function adoptPolicy(
  journal: WritableJournal,
  { roles, gated_stages }: SendersWork['policy'],
): string[] {
  const powersByRole = Object.fromEntries(roles.map(({ role, powers }) => [role, powers]));
  const sent = Policy.safeParse({ roles: powersByRole, gated_stages }).data;
  if (isSame(sent, policyOf(journal))) return [];
  if (!sent || journal.newestOf(policySet) > 0 || capturesOf(journal).length > 1) {
    return [
      "The sender's role policy (in data/context.json) differs from this case's, which stays in force, so findings may differ.",
    ];
  }
  journal.append(policySet, sent);
  return ["The sender's role policy is now this case's."];
}

function adoptPropositions(journal: WritableJournal, sent: SendersWork['propositions']): string[] {
  return sent.flatMap((question) => {
    const held = new Map(savedPropositions(journal).map((each) => [each.name, each.proposition]));
    let name = question.name;
    for (let copy = 2; held.has(name); copy++) {
      if (isSame(held.get(name), question.proposition)) return [];
      name = `${question.name}-${copy}`;
    }
    journal.append(propositionSaved, { ...question, name });
    return name === question.name
      ? []
      : [
          `The sender's question "${question.name}" differs from this case's, and is saved as "${name}".`,
        ];
  });
}

/** Adds what the sender brought to the evidence, and replaces nothing. Returns what to tell the user. */
export function adoptWork(journal: WritableJournal, work: SendersWork): string[] {
  const linked = new Set(assertedLinks(journal).map(({ from, to }) => `${from} ${to}`));
  for (const { from, to, reason, operator } of work.links)
    if (!linked.has(`${from} ${to}`))
      journal.append(linkAsserted, { from, to, reason }, senderOf(operator));
  const noted = new Set(notesOf(journal).map(({ id }) => id));
  for (const { refs, text, operator } of work.notes) {
    const id = sha256Of(JSON.stringify([refs, text])).slice(0, 16);
    if (!noted.has(id)) journal.append(noteWritten, { id, refs, text }, senderOf(operator));
  }
  return [...adoptPolicy(journal, work.policy), ...adoptPropositions(journal, work.propositions)];
}
