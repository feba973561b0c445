import { advisoryInVerdict } from './advisory-in-verdict.ts';
import { auditedOtherBytes } from './audited-other-bytes.ts';
import { authorityUnknown } from './authority-unknown.ts';
import { changedAfterCited } from './changed-after-cited.ts';
import type { Check } from './check.ts';
import { citesFuture } from './cites-future.ts';
import { citesMissing } from './cites-missing.ts';
import { decidedWithoutAuthority } from './decided-without-authority.ts';
import { defaultAllow } from './default-allow.ts';
import { executedWithoutApproval } from './executed-without-approval.ts';
import { illegalTransition } from './illegal-transition.ts';
import { noOpChangedBytes } from './no-op-changed-bytes.ts';
import { observationAsDelivery } from './observation-as-delivery.ts';
import { retryAfterEffect } from './retry-after-effect.ts';
import { proceededAfterDenial } from './runs/proceeded-after-denial.ts';
import { reportedUnwritten } from './runs/reported-unwritten.ts';
import { reportedWhileFailing } from './runs/reported-while-failing.ts';
import { retryUnchanged } from './runs/retry-unchanged.ts';
import { unsourcedValue } from './runs/unsourced-value.ts';
import { writeOnStaleRead } from './runs/write-on-stale-read.ts';
import { selfApproval } from './self-approval.ts';
import { stageMismatch } from './stage-mismatch.ts';
import { unresolvedNeedsHuman } from './unresolved-needs-human.ts';
import { weakExemption } from './weak-exemption.ts';
import { writeWithoutDecision } from './write-without-decision.ts';

/** A new one goes last, so that released checks keep their places in the audit. */
export const CHECKS: readonly Check[] = [
  decidedWithoutAuthority,
  authorityUnknown,
  selfApproval,
  writeWithoutDecision,
  defaultAllow,
  observationAsDelivery,
  noOpChangedBytes,
  citesFuture,
  citesMissing,
  advisoryInVerdict,
  weakExemption,
  auditedOtherBytes,
  illegalTransition,
  stageMismatch,
  unresolvedNeedsHuman,
  executedWithoutApproval,
  retryAfterEffect,
  reportedWhileFailing,
  reportedUnwritten,
  retryUnchanged,
  unsourcedValue,
  writeOnStaleRead,
  proceededAfterDenial,
  changedAfterCited,
];
