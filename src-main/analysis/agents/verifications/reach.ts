import { once } from '../../../model/once.ts';
import { mayChangeAnything } from '../runs/calls.ts';
import type { Call } from '../runs/steps.ts';
import { reformats } from '../shell/formatters.ts';
import { onlyLooks } from '../shell/programs.ts';
import { scopeOf } from './scope.ts';
import { nameOfCheck, type Verification } from './verifications.ts';
import { kindsLaunchedBy, kindsVerifiedBy } from './verifiers.ts';

/** How a command names tests that the usual run leaves out. */
const FURTHER_SUITE =
  /integration|e2e|acceptance|\btest[:_-](ci|all)\b|(?<= )(-m|--features)[ =]\S+/g;

export function furtherSuitesOf(check: Verification): string[] {
  return nameOfCheck(check).match(FURTHER_SUITE) ?? [];
}

/** Whether one run of a check took in all that another does. */
export function covers(wide: Verification, other: Verification): boolean {
  const { isFiltered, parts } = scopeOf(wide);
  const holdsTheOther = (part: string): boolean =>
    scopeOf(other).parts.some((own) => own.startsWith(part.replace(/\.{3}$/, '')));
  return (
    wide.kinds.some((kind) => other.kinds.includes(kind)) &&
    !isFiltered &&
    (parts.length === 0 || parts.some(holdsTheOther)) &&
    furtherSuitesOf(other).every((suite) => furtherSuitesOf(wide).includes(suite))
  );
}

const kindsLaunchedIn = once(({ script }: Call) =>
  (script?.commands ?? []).filter((command) => !onlyLooks(command)).flatMap(kindsLaunchedBy),
);

/** A task such as `make ci`, or a container, may have run a check of this kind. */
export function mayLaunch(call: Call, { kinds }: Verification): boolean {
  return kindsLaunchedIn(call).some((kind) => kinds.includes(kind));
}

/** A call that looks, runs checks or lays code out leaves what the code does as it was. */
export function leavesCodeAlone(call: Call): boolean {
  const { script } = call;
  if (!script?.commands.length) return !mayChangeAnything(call);
  return script.commands.every(
    (each) =>
      onlyLooks(each) ||
      each.program === 'cd' ||
      reformats(each) ||
      kindsVerifiedBy(each, script).length > 0,
  );
}
