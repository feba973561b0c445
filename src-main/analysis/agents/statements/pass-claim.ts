import type { Access } from '../files/accesses.ts';
import type { Placed, Run } from '../runs/steps.ts';
import { CHECK_TITLES, type VerificationKind } from '../verifications/own-verifiers.ts';
import type { Verification } from '../verifications/verifications.ts';
import { compiles, isGeneralTask } from '../verifications/verifiers.ts';
import type { Assertion, PassAssertion } from './assertions.ts';
import { isInAnotherLanguage } from './prose.ts';
import type { Report } from './reports.ts';
import { BROKE_ON_PURPOSE, UNCHECKED } from './english/trouble.ts';
import { troubleIn } from './trouble.ts';
import { workOf, type Work } from './work.ts';

/** A pass of these shows as much as a pass of the check itself. */
const IMPLIED_BY: Record<VerificationKind, readonly VerificationKind[]> = {
  test: [],
  lint: [],
  types: ['build'],
  build: ['types', 'test'],
};

/** A statement that a check went well, in its place among a family's work. */
export class PassClaim {
  readonly said: Assertion & PassAssertion;
  readonly words: string;
  readonly step: Placed;
  readonly run: Run;
  readonly work: Work;
  /** What a sentence calls a run of its check. */
  readonly title: string;
  #mayBeQualified: boolean | undefined;

  constructor(said: Assertion & PassAssertion, { words, step }: Report, run: Run) {
    this.said = said;
    this.words = words;
    this.step = step;
    this.run = run;
    this.work = workOf(run);
    this.title = said.kind ? CHECK_TITLES[said.kind] : 'check';
  }

  /** The same message tells that such a check failed or was not run, or cannot be read whole. */
  get mayBeQualified(): boolean {
    return (this.#mayBeQualified ??=
      troubleIn(this.words, this.said.kind) !== undefined ||
      [BROKE_ON_PURPOSE, UNCHECKED].some((each) => each.test(this.words)) ||
      isInAnotherLanguage(this.words));
  }

  /** Whether a run of a check bears on it. */
  restsOn({ kinds, verdict, commands }: Verification): boolean {
    const { kind } = this.said;
    if (kind === undefined || (kinds.length === 1 && kinds.includes(kind))) return true;
    const isImplied =
      kinds.some((each) => IMPLIED_BY[kind].includes(each)) ||
      commands.some((each) => isGeneralTask(each) || (kind === 'types' && compiles(each)));
    return verdict === 'passed' && isImplied;
  }

  editsSince({ call }: Verification): Access[] {
    return this.work.edits.between(call, this.step).filter((edit) => edit.call !== call);
  }

  /** The runs that bear on it, since a step. */
  checksSince(since: Placed | undefined): Verification[] {
    return this.work.checks.between(since, this.step).filter((each) => this.restsOn(each));
  }
}
