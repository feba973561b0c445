import type { VerificationKind } from '../../verifications/own-verifiers.ts';
import { NAMED_CHECKS } from '../english/claims.ts';

/** A clean lint is beside the point of a failing test, and a build that succeeded of any other fault. */
export function bearsOn(complaint: string, kind: VerificationKind): boolean {
  const names = (each: VerificationKind): boolean =>
    NAMED_CHECKS.get(each)?.test(complaint) === true;
  return kind === 'test' ? names('test') || !names('lint') : names(kind);
}
