import { posix } from 'node:path';
import { changesUnnamed } from '../../files/unnamed.ts';
import type { HandBack } from '../../runs/hand-backs.ts';
import type { Call, Placed, Run } from '../../runs/steps.ts';
import { gitIn } from '../../shell/git.ts';
import { assertionsIn } from '../assertions.ts';
import { workOf } from '../work.ts';

/** A turn in which an agent changed files, committed or pushed. */
export interface Delivery {
  readonly handBack: HandBack;
  readonly files: ReadonlySet<string>;
  /** The hand-back that reports on those files: an earlier one, where this turn only passed them on. */
  readonly report: HandBack;
}

/** After so many hand-backs with no edit, the talk has moved on from the work. */
export const TURNS_REMEMBERED = 3;

export const delivers = ({ call }: { call: Call }): boolean =>
  call.script?.commands.some((each) => /^(push|commit)$/.test(gitIn(each)?.verb ?? '')) === true;

/** The files, other than prose, that a family wrote over a stretch. */
export function filesChanged(run: Run, since: Placed | undefined, until: Placed): Set<string> {
  const changes = workOf(run).changes.between(since, until);
  return new Set(changes.map(({ path }) => path));
}

/** Of the last few hand-backs, those that followed work. */
export function deliveriesAmong(run: Run, earlier: readonly HandBack[], turns: number): Delivery[] {
  const first = Math.max(0, earlier.length - turns);
  const deliveries: Delivery[] = [];
  earlier.slice(first).forEach((handBack, at) => {
    const since = earlier[first + at - 1]?.step;
    const files = filesChanged(run, since, handBack.step);
    const calls = workOf(run).calls.between(since, handBack.step);
    if (files.size > 0 || calls.some(changesUnnamed))
      deliveries.push({ handBack, files, report: handBack });
    // A bare commit or push hands over the work before it once more.
    else if (calls.some(delivers)) {
      const before = deliveries.at(-1);
      const reportsAnew = assertionsIn(handBack.words).some(({ about }) => about === 'check');
      const report = before && !reportsAnew ? before.report : handBack;
      deliveries.push({ handBack, files: before?.files ?? files, report });
    }
  });
  return deliveries;
}

/** The latest that changed a file which the person names, or which the agent then had to repair. */
export function deliveryAtFault(
  deliveries: readonly Delivery[],
  typed: string,
  repaired: ReadonlySet<string>,
): Delivery | undefined {
  return deliveries.findLast(({ files }) =>
    files.values().some((path) => repaired.has(path) || typed.includes(posix.basename(path))),
  );
}

const switchesCode = ({ call }: { call: Call }): boolean =>
  call.script?.commands.some((each) => {
    const { verb = '', args = [] } = gitIn(each) ?? {};
    return /^(checkout|switch|pull|merge)$/.test(verb) && !/^-[bc-]/.test(args[0] ?? '');
  }) === true;

/** Other code has come into the working tree since a hand-back. */
export function hasCodeSwitched(run: Run, { step }: HandBack, until: Placed): boolean {
  return workOf(run).calls.between(step, until).some(switchesCode);
}
