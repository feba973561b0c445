import { findingAcknowledged, findingAnnotated } from '../../authority/finding-notes.ts';
import { linkAsserted, linkWithdrawn } from '../../facts/asserted-links.ts';
import { policySet } from '../../facts/policy.ts';
import { wording } from './wording.ts';

export const authorityWordings = [
  wording(policySet, () => 'Changed the authority policy'),
  wording(
    linkAsserted,
    ({ from, to, reason }) => `Asserted a link from ${from} to ${to}: ${reason}`,
  ),
  wording(linkWithdrawn, ({ from, to }) => `Withdrew the link from ${from} to ${to}`),
  wording(
    findingAcknowledged,
    ({ finding, acknowledged }) =>
      `${acknowledged ? 'Acknowledged' : 'Reopened'} the finding ${finding}`,
  ),
  wording(findingAnnotated, ({ finding }) => `Wrote a note on the finding ${finding}`),
];
