import { basename } from 'node:path';
import { z } from 'zod';
import type { Journal } from '../../case/journal.ts';
import { claimsOf, standingClaim } from '../../claims/ledger.ts';
import {
  Attendee,
  attendeeJoined,
  attendeeNamed,
  Disposition,
  findingRuled,
  meetingClosed,
  meetingNamed,
  meetingOpened,
  meetingsOf,
  refuseObserver,
  RemarkKind,
  remarkMade,
  sittingMeeting,
  type MinutedClaim,
} from '../../claims/meetings.ts';
import { markdownOf } from '../../claims/minutes/markdown.ts';
import { outlineOf } from '../../claims/minutes/outline.ts';
import { pageOf } from '../../claims/minutes/page.ts';
import { isSameName, reviewerNamed } from '../../claims/reviewers.ts';
import { Refusal } from '../../model/refusal.ts';
import { command, query } from '../method.ts';
import { assessorOf } from './assessor.ts';
import { Presenter, type ShownClaim } from './present.ts';

const Words = z.string().trim().min(1);
const InMeeting = z.strictObject({ meeting: z.string() });

/** Attending as a reviewer grants nothing: the case must already name that reviewer. */
function admitted(
  journal: Journal,
  present: readonly Attendee[],
  { name, role }: Attendee,
): Attendee {
  if (present.some((other) => isSameName(other.name, name))) {
    throw new Refusal('already_attending', {
      message: `"${name}" is among the attendees twice.`,
      remedy: 'Give each person one role, and namesakes a fuller name.',
    });
  }
  return { name: role === 'reviewer' ? reviewerNamed(journal, name) : name, role };
}

function minuted(claim: ShownClaim): MinutedClaim {
  const links = claim.links.map(({ relation, evidence, label, detail, state, rejection, why }) => ({
    relation,
    evidence,
    label: [label === evidence ? '' : label, detail].filter(Boolean).join(': '),
    standing: [state, rejection?.replaceAll('_', ' ') ?? why].filter(Boolean).join(': '),
  }));
  return { ...claim, links, inForce: claim.decisions.at(-1) };
}

export const meetingMethods = {
  'meeting.list': query(z.strictObject({}), ({ file }) =>
    meetingsOf(file.journal).map(({ id, title, at, agenda, decisions, closed }) => ({
      id,
      title,
      at,
      claims: agenda.length,
      decided: new Set(decisions.map(({ claim }) => claim)).size,
      closed_at: closed?.at ?? null,
    })),
  ),

  /** Each claim is seen under its own contract. */
  'meeting.get': query(InMeeting, (context, input) => {
    const { closed, ...meeting } = meetingNamed(context.file.journal, input.meeting);
    const presenter = new Presenter(context);
    const claims = meeting.agenda.map((id) => presenter.claim(id));
    return { ...meeting, claims, closed: closed && { at: closed.at, head: closed.head } };
  }),

  'meeting.open': command(
    z.strictObject({ title: Words, attendees: z.array(Attendee), agenda: z.array(z.string()) }),
    ({ file }, { title, attendees: invited, agenda }) =>
      file.write(() => {
        const { journal } = file;
        const claims = claimsOf(journal);
        for (const id of agenda) standingClaim(claims, id);
        const attendees = invited.map((each, at) => admitted(journal, invited.slice(0, at), each));
        if (agenda.length === 0 || !attendees.some(({ role }) => role === 'reviewer')) {
          throw new Refusal('meeting_incomplete', {
            message: 'A meeting needs a claim on its agenda and a reviewer among its attendees.',
            remedy: 'Add what is missing, and open it again.',
          });
        }
        const meeting = `M${meetingsOf(journal).length + 1}`;
        journal.append(meetingOpened, { meeting, title, attendees, agenda: [...new Set(agenda)] });
        return { id: meeting };
      }),
  ),

  'meeting.join': command(InMeeting.extend(Attendee.shape), ({ file }, { meeting, ...attendee }) =>
    file.write(() => {
      const { attendees } = sittingMeeting(file.journal, meeting);
      const joined = admitted(file.journal, attendees, attendee);
      file.journal.append(attendeeJoined, { meeting, ...joined });
      return joined;
    }),
  ),

  'meeting.ruleOnFinding': command(
    InMeeting.extend({
      claim: z.string(),
      finding: z.string(),
      disposition: Disposition,
      by: z.string().trim(),
      reason: z.string().trim().default(''),
    }),
    (context, input) =>
      context.file.write(() => {
        const { journal } = context.file;
        const meeting = sittingMeeting(journal, input.meeting, input.claim);
        const by = reviewerNamed(journal, input.by);
        refuseObserver(meeting, by);
        const assessor = assessorOf(context);
        const finding = assessor
          .resolve(standingClaim(assessor.claims, input.claim))
          .flatMap(({ resolved }) => (resolved.type === 'finding' ? [resolved] : []))
          .find(({ id }) => id === input.finding);
        if (!finding) {
          throw new Refusal('finding_not_cited', {
            message: `${input.claim} cites no finding "${input.finding}".`,
            remedy: 'Link the finding to the claim first.',
          });
        }
        const inForce = meeting.rulings.findLast(
          (ruling) => ruling.claim === input.claim && ruling.finding.id === finding.id,
        );
        if (inForce?.disposition === input.disposition && inForce.by === by)
          return { result: 'no_change', action_taken: false } as const;
        journal.append(findingRuled, { ...input, finding, by });
        return { result: 'recorded', action_taken: true } as const;
      }),
  ),

  /** Any attendee may comment or dissent. An action may be given to anyone. */
  'meeting.remark': command(
    InMeeting.extend({ claim: z.string(), kind: RemarkKind, by: Words, text: Words }),
    ({ file }, remark) =>
      file.write(() => {
        const meeting = sittingMeeting(file.journal, remark.meeting, remark.claim);
        const by = remark.kind === 'action' ? remark.by : attendeeNamed(meeting, remark.by).name;
        return { seq: file.journal.append(remarkMade, { ...remark, by }) };
      }),
  ),

  'meeting.close': command(InMeeting, (context, { meeting }) =>
    context.file.write(() => {
      const { journal } = context.file;
      const presenter = new Presenter(context);
      const claims = sittingMeeting(journal, meeting).agenda.map((id) =>
        minuted(presenter.claim(id)),
      );
      const head = journal.head();
      journal.append(meetingClosed, { meeting, head, claims });
      return { head };
    }),
  ),

  /** Made from the journal alone, so they read the same whenever they are asked for. */
  'meeting.minutes': query(InMeeting, ({ file }, input) => {
    const { closed, ...meeting } = meetingNamed(file.journal, input.meeting);
    if (!closed) {
      throw new Refusal('meeting_not_closed', {
        message: `The meeting "${meeting.title}" is still in session, so it has no minutes yet.`,
        remedy: 'Close it first.',
      });
    }
    const blocks = outlineOf({ ...meeting, closed }, basename(file.path, '.knowable'));
    const html = pageOf(`Minutes: ${meeting.title}`, blocks);
    return { head: closed.head, blocks, markdown: markdownOf(blocks), html };
  }),
};
