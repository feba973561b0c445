import { z } from 'zod';
import { isFindingId } from '../../authority/finding.ts';
import { word } from '../../authority/node.ts';
import type { Assessor } from '../../claims/assessor.ts';
import { claimDecided, decisionsOf, isRepeat } from '../../claims/decisions.ts';
import { standingClaim } from '../../claims/ledger.ts';
import { refuseObserver, sittingMeeting, type Meeting } from '../../claims/meetings.ts';
import {
  isSameName,
  reviewerAdded,
  reviewerNamed,
  reviewerRemoved,
  reviewersOf,
} from '../../claims/reviewers.ts';
import { Ruling, type Claim } from '../../model/claim.ts';
import { Refusal } from '../../model/refusal.ts';
import type { Lookup } from '../../reader/view.ts';
import { command, query, type CommandContext } from '../method.ts';
import { assessorOf } from './assessor.ts';
import { Presenter } from './present.ts';

const Named = z.strictObject({ name: z.string().trim().min(1, 'A reviewer needs a name.') });

const Deciding = z.strictObject({
  /** A claim's id. A finding or an observation is answered with `no_change`. */
  target: z.string(),
  ruling: Ruling,
  by: z.string().trim(),
  reason: z.string().trim().min(1, 'A decision needs a reason.'),
  meeting: z.string().optional(),
});

type Outcome =
  | { result: 'recorded'; reason: string; action_taken: true }
  | { result: 'no_change'; reason: 'already_observed' | 'already_decided'; action_taken: false };

const noChange = (reason: 'already_observed' | 'already_decided'): Outcome => ({
  result: 'no_change',
  reason,
  action_taken: false,
});

/** A finding is known by its id alone, since it may have been seen under any contract or policy. */
function isObserved({ evidence }: Assessor, target: string): boolean {
  const isObservation = (found: Lookup): boolean =>
    found.state === 'admitted' && word(found.record.trace.kind) === 'observation';
  return isFindingId(target) || evidence.naive().lookUp(target).some(isObservation);
}

function refuseNonClaim({ evidence }: Assessor, target: string): never {
  const isRecord = evidence.under({}).lookUp(target).length > 0;
  throw new Refusal(isRecord ? 'not_a_claim' : 'unknown_claim', {
    message: isRecord
      ? `"${target}" is a record. Evidence is cited, and only claims are decided.`
      : `The case has no claim, finding or observation "${target}".`,
    remedy: 'Give the id of a claim, as "knowable claim list" shows it.',
  });
}

/** In a meeting a decision cites a ruling on each finding, so that no finding decides by itself. */
function refuseUnruledFindings(assessor: Assessor, claim: Claim, { rulings }: Meeting): void {
  const ruled = new Set(
    rulings.flatMap((each) => (each.claim === claim.id ? [each.finding.id] : [])),
  );
  for (const { resolved, weight } of assessor.assess(claim).links) {
    if (resolved.type !== 'finding' || weight.state !== 'admitted' || ruled.has(resolved.id))
      continue;
    throw new Refusal('finding_not_ruled', {
      message: `${claim.id} cites the finding ${resolved.code}, on which this meeting has not ruled.`,
      remedy: 'Adopt, partly adopt or reject the finding first.',
    });
  }
}

function decide(context: CommandContext, input: z.infer<typeof Deciding>): Outcome {
  const { journal } = context.file;
  const { target, ruling, reason } = input;
  const by = reviewerNamed(journal, input.by);
  const assessor = assessorOf(context);
  if (!assessor.claims.has(target))
    return isObserved(assessor, target)
      ? noChange('already_observed')
      : refuseNonClaim(assessor, target);
  const claim = standingClaim(assessor.claims, target);
  if (input.meeting !== undefined) {
    const meeting = sittingMeeting(journal, input.meeting, claim.id);
    refuseObserver(meeting, by);
    refuseUnruledFindings(assessor, claim, meeting);
  }
  const pins = assessor.pinsOf(claim);
  const earlier = decisionsOf(journal).filter((decision) => decision.claim === claim.id);
  if (isRepeat(earlier, { by, ruling, pins })) return noChange('already_decided');
  const saw = { text: claim.text, evidence_state: assessor.assess(claim).state };
  journal.append(claimDecided, {
    claim: claim.id,
    ruling,
    by,
    reason,
    pins,
    saw,
    meeting: input.meeting,
  });
  return { result: 'recorded', reason, action_taken: true };
}

export const reviewMethods = {
  'reviewer.list': query(z.strictObject({}), ({ file }) => ({
    reviewers: reviewersOf(file.journal),
  })),

  'reviewer.add': command(Named, ({ file }, { name }) =>
    file.write(() => {
      if (!reviewersOf(file.journal).some((known) => isSameName(known, name)))
        file.journal.append(reviewerAdded, { name });
      return { reviewers: reviewersOf(file.journal) };
    }),
  ),

  /** Their decisions stay on record. */
  'reviewer.remove': command(Named, ({ file }, { name }) =>
    file.write(() => {
      file.journal.append(reviewerRemoved, { name: reviewerNamed(file.journal, name) });
      return { reviewers: reviewersOf(file.journal) };
    }),
  ),

  /** The only method that sets a review state. */
  'claim.decide': command(Deciding, (context, input) =>
    context.file.write(() => decide(context, input)),
  ),

  /** Every reviewer's decision in the case, newest first. */
  'decision.list': query(z.strictObject({}), (context) => {
    const presenter = new Presenter(context);
    return [...presenter.assessor.claims.values()]
      .flatMap((claim) => presenter.decisionsOn(claim))
      .sort((a, b) => b.seq - a.seq);
  }),
};
