import type { z } from 'zod';
import { linkAsserted, linkWithdrawn } from '../../authority/asserted-links.ts';
import { findingAcknowledged, findingAnnotated } from '../../authority/finding-notes.ts';
import { policySet } from '../../authority/policy.ts';
import { captureImported, indexRebuilt, settingsChanged } from '../../case/captures.ts';
import { caseCreated } from '../../case/case-file.ts';
import type { EntryKind, StoredEntry } from '../../case/journal.ts';
import { noteWritten } from '../../claims/annotations/notes.ts';
import { viewRemoved, viewSaved } from '../../claims/annotations/saved-views.ts';
import { claimDecided } from '../../claims/decisions.ts';
import { draftKept } from '../../claims/drafts.ts';
import * as ledger from '../../claims/ledger.ts';
import * as meetings from '../../claims/meetings.ts';
import { reviewerAdded, reviewerRemoved } from '../../claims/reviewers.ts';
import { packExported } from '../../pack/export.ts';
import { profileRemoved, profileSaved } from '../../pack/profiles.ts';
import { packReceived } from '../../pack/adoption.ts';
import { timeAsserted } from '../../reader/asserted-times.ts';
import { propositionRemoved, propositionSaved } from '../../reader/propositions.ts';
import { tagAdded, tagRemoved } from '../../reader/tags.ts';

type Wording = readonly [action: string, say: (payload: unknown) => string];

function wording<Schema extends z.ZodType>(
  kind: EntryKind<string, Schema>,
  say: (payload: z.output<Schema>) => string,
): Wording {
  return [kind.action, (payload) => say(kind.payload.parse(payload))];
}

const counted = (items: readonly unknown[], noun: string): string =>
  `${items.length.toLocaleString('en')} ${noun}${items.length === 1 ? '' : 's'}`;

/** They name what was touched and never quote evidence, which a contract may reject. */
const WORDINGS = new Map([
  wording(caseCreated, () => 'Created the case'),
  wording(captureImported, ({ name, files }) => `Imported ${counted(files, 'file')} as "${name}"`),
  wording(
    settingsChanged,
    ({ capture, path }) =>
      `Changed the import settings of ${path ?? 'all files'} (imported in entry ${capture})`,
  ),
  wording(indexRebuilt, () => 'Rebuilt the index'),
  wording(timeAsserted, ({ ref, time, reason }) =>
    time === null
      ? `Withdrew the asserted time of ${ref}: ${reason}`
      : `Asserted that ${ref} became readable at ${time}: ${reason}`,
  ),
  wording(propositionSaved, ({ name }) => `Saved the proposition "${name}"`),
  wording(propositionRemoved, ({ name }) => `Removed the proposition "${name}"`),
  wording(tagAdded, ({ tag, refs }) => `Tagged ${counted(refs, 'record')} "${tag}"`),
  wording(tagRemoved, ({ tag, refs }) => `Took the tag "${tag}" off ${counted(refs, 'record')}`),
  wording(noteWritten, ({ refs, text }) =>
    text ? `Wrote a note on ${counted(refs, 'record')}` : 'Removed a note',
  ),
  wording(viewSaved, ({ name }) => `Saved the view "${name}"`),
  wording(viewRemoved, ({ name }) => `Removed the view "${name}"`),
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
  wording(reviewerAdded, ({ name }) => `Added the reviewer ${name}`),
  wording(reviewerRemoved, ({ name }) => `Removed the reviewer ${name}`),
  wording(draftKept, ({ text }) => (text ? 'Kept a draft' : 'Cleared a draft')),
  wording(
    ledger.claimAdded,
    ({ id, from }) => `Added the claim ${id}${from ? ` from ${from.path}` : ''}`,
  ),
  wording(ledger.claimEdited, ({ id }) => `Edited the claim ${id}`),
  wording(
    ledger.claimLinked,
    ({ id, link }) => `Linked evidence to the claim ${id} (${link.relation})`,
  ),
  wording(ledger.claimUnlinked, ({ id }) => `Removed a link from the claim ${id}`),
  wording(ledger.claimWithdrawn, ({ id }) => `Withdrew the claim ${id}`),
  wording(ledger.claimExtended, ({ id, from }) => `Extended the claim ${id} from ${from.path}`),
  wording(ledger.claimUndone, ({ id }) => `Undid the last change to the claim ${id}`),
  wording(
    claimDecided,
    ({ by, ruling, claim, reason }) => `${by} ${ruling} the claim ${claim}: ${reason}`,
  ),
  wording(
    meetings.meetingOpened,
    ({ meeting, title }) => `Opened the meeting ${meeting}, "${title}"`,
  ),
  wording(meetings.attendeeJoined, ({ meeting, name }) => `${name} joined the meeting ${meeting}`),
  wording(
    meetings.findingRuled,
    ({ by, disposition, finding, claim }) =>
      `${by} ${disposition.replace('_', ' ')} the finding ${finding.id} for the claim ${claim}`,
  ),
  wording(
    meetings.remarkMade,
    ({ kind, by, claim }) => `Minuted a remark (${kind}, ${by}) on the claim ${claim}`,
  ),
  wording(meetings.meetingClosed, ({ meeting }) => `Closed the meeting ${meeting}`),
  wording(profileSaved, ({ name }) => `Saved the redaction profile "${name}"`),
  wording(profileRemoved, ({ name }) => `Removed the redaction profile "${name}"`),
  wording(
    packExported,
    ({ path, sha256, fingerprint }) =>
      `Exported ${fingerprint ? 'a signed' : 'a'} pack to ${path}, with the SHA-256 ${sha256}`,
  ),
  wording(
    packReceived,
    ({ capture, verified }) =>
      `Received a pack that ${verified ? 'verified' : 'did not verify'} (imported in entry ${capture})`,
  ),
]);

/** An action from a later version, or one without a wording, is shown by its name. */
export function inWords({ action, payload }: StoredEntry): string {
  try {
    return WORDINGS.get(action)?.(JSON.parse(payload)) ?? action;
  } catch {
    return `${action}, which cannot be read. Verify the case.`;
  }
}
