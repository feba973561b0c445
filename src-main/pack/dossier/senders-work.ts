import { z } from 'zod';
import { notesOf } from '../../claims/annotations/notes.ts';
import { assertedLinks } from '../../facts/asserted-links.ts';
import { policyOf, POWERS } from '../../facts/policy.ts';
import { answerOf } from '../../facts/questions/answer.ts';
import {
  BUILT_IN_PROPOSITIONS,
  NamedProposition,
  savedPropositions,
} from '../../facts/questions/propositions.ts';
import { assertedTimes } from '../../reader/asserted-times.ts';
import type { PackContext } from '../request.ts';
import type { Scope } from '../scope/scope.ts';

const Signed = z.object({ operator: z.string(), at: z.string() });

/** What the sender added to the evidence, and findings and answers depend on: `context.json`. */
export const SendersWork = z.object({
  policy: z.object({
    roles: z.array(z.object({ role: z.string(), powers: z.array(z.enum(POWERS)) })),
    gated_stages: z.array(z.string()),
  }),
  propositions: z.array(NamedProposition),
  links: z.array(Signed.extend({ from: z.string(), to: z.string(), reason: z.string() })),
  notes: z.array(Signed.extend({ refs: z.array(z.string()), text: z.string() })),
});
export type SendersWork = z.infer<typeof SendersWork>;

/** An operator that is one word is an account on the sender's machine, and does not leave it. */
export function sentOperator(operator: string): string {
  return operator.includes(' ') ? operator : '[ACCOUNT-DROPPED]';
}

/** A question tells of what stays behind if it names it, or if only that shows what it asks for. */
function tellsOfOutside(saved: NamedProposition, { evidence }: PackContext, scope: Scope): boolean {
  const { boundary } = scope;
  if (!boundary.isPartial) return false;
  const refs = saved.proposition.evidence.flatMap(({ filter }) => filter.refs ?? []);
  if (!refs.every(boundary.holds) || boundary.outsiderIn(JSON.stringify(saved))) return true;
  const [whole, packed] = [evidence.naive(), boundary.view].map((view) =>
    answerOf(view, saved.proposition),
  );
  return whole?.answer === 'yes' && !packed?.count;
}

export function workFor(context: PackContext, scope: Scope): SendersWork {
  const { journal } = context.file;
  const { boundary } = scope;
  const { roles, gated_stages } = policyOf(journal);
  const timeNotes = [...assertedTimes(journal)].map(([ref, { payload, actor, at }]) => ({
    refs: [ref],
    text: `Its time was asserted: ${payload.reason}`,
    by: actor,
    at,
  }));
  return {
    policy: {
      roles: Object.entries(roles).map(([role, powers]) => ({ role, powers })),
      gated_stages,
    },
    propositions: savedPropositions(journal).filter(
      (saved) => !BUILT_IN_PROPOSITIONS.includes(saved) && !tellsOfOutside(saved, context, scope),
    ),
    links: assertedLinks(journal)
      .filter(({ from, to }) => boundary.holds(from) && boundary.holds(to))
      .map(({ from, to, reason, by, at }) => ({
        from,
        to,
        reason: boundary.guarded(reason),
        operator: sentOperator(by),
        at,
      })),
    notes: [...notesOf(journal), ...timeNotes]
      .filter(({ refs, text }) => refs.every(boundary.holds) && !boundary.outsiderIn(text))
      .map(({ refs, text, by, at }) => ({ refs: [...refs], text, operator: sentOperator(by), at })),
  };
}
