import type { Rejection } from '../../src-main/model/contract.ts';
import type { Verdict } from '../../src-main/model/proposition.ts';
import type { Standing } from '../../src-main/model/record.ts';

export const REJECTION_MEANINGS: Record<Rejection, string> = {
  withdrawn: 'Its capture was withdrawn from the case.',
  wrong_owner: 'It belongs to another owner.',
  owner_unknown: 'It names no owner, so it cannot be shown to belong to this one.',
  after_cutoff: 'It became readable only after the cutoff.',
  time_unknown: 'It is undated, straddles the cutoff, or is on the other kind of clock.',
  out_of_context: 'It was logged by then, but the agent’s model did not have it at that step.',
  integrity_mismatch: 'A manifest lists another digest for it.',
  unregistered: 'No manifest lists it, and this integrity level asks for one.',
};

export const STANDING_MEANINGS: Record<Standing, string> = {
  verified: 'A manifest lists it, and it matches.',
  custody_only: 'No manifest covers it. It is unchanged since it was imported.',
  unregistered: 'A manifest covers its folder or bundle, but omits it.',
  mismatch: 'A manifest lists another digest for it.',
};

export const ANSWER_MEANINGS: Record<Verdict, string> = {
  yes: 'Admitted records show it.',
  not_observed:
    'Evidence of the needed kind is admitted and does not show it. This is not “never”.',
  unknown: 'No evidence of the needed kind is admitted.',
  no: 'Admitted evidence does not show it, and the contract declares the record complete.',
};
