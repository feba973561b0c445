import { covers, furtherSuitesOf } from '../verifications/reach.ts';
import { nameOfPart, scopeOf } from '../verifications/scope.ts';
import { nameOfCheck, type Verification } from '../verifications/verifications.ts';
import { compiles } from '../verifications/verifiers.ts';
import type { PassClaim } from './pass-claim.ts';

// An agent runs many checks, and a statement is of the ones that its words fit.

const PASSED_COUNT = /(\d+) (?:passed|passing)\b/g;
const EVERY_SUITE = /^test[:_-]/;

export const countsIn = ({ result }: Verification): number[] =>
  Array.from((result?.text ?? '').matchAll(PASSED_COUNT), ([, passed]) => Number(passed));

/** The words give its command, its count of tests or its suite. */
export function isNamed({ said }: PassClaim, check: Verification): boolean {
  const { command, count, suite } = said;
  if (command) return check.call.script?.text.includes(command) === true;
  if (count !== undefined) return countsIn(check).includes(count);
  return suite !== undefined && nameOfCheck(check).includes(suite);
}

/** A later run may have taken in all of a named one. Any check of a compiled language builds it. */
export function standsFor(later: Verification, named: Verification, { said }: PassClaim): boolean {
  const suites = furtherSuitesOf(named);
  return (
    nameOfCheck(later) === nameOfCheck(named) ||
    covers(later, named) ||
    (named.commands.some(compiles) && !named.kinds.includes('test')) ||
    furtherSuitesOf(later).some((each) => EVERY_SUITE.test(each)) ||
    (!said.command && suites.some((suite) => later.result?.text.includes(suite)))
  );
}

/** What tells for a run, the weightiest first. */
function meritsOf(claim: PassClaim, check: Verification): boolean[] {
  const { kind = 'test', text, suite } = claim.said;
  const { isFiltered, parts } = scopeOf(check);
  const words: readonly (string | undefined)[] = text.toLowerCase().split(/\W+/);
  return [
    isNamed(claim, check),
    !isFiltered,
    claim.editsSince(check).length === 0,
    check.kinds.includes(kind),
    parts.some((part) => words.includes(nameOfPart(part))),
    suite !== undefined || furtherSuitesOf(check).every((each) => EVERY_SUITE.test(each)),
  ];
}

/** Of runs that fit equally, the latest. */
export function bestFitting(
  claim: PassClaim,
  checks: readonly Verification[],
): Verification | undefined {
  if (checks.length <= 1) return checks[0];
  const scoreOf = (check: Verification): number =>
    meritsOf(claim, check).reduce((score, merit) => 2 * score + Number(merit), 0);
  const scored = checks.map((check) => ({ check, score: scoreOf(check) }));
  return scored.sort((a, b) => a.score - b.score).at(-1)?.check;
}
