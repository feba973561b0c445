import { posix } from 'node:path';
import { once } from '../../../model/once.ts';
import type { Call, Message, Placed, Run } from '../runs/steps.ts';
import { VERIFICATION_KINDS } from '../verifications/own-verifiers.ts';
import { answersOf, type Answer } from './answers/answers.ts';
import { bearsOn } from './answers/bearing.ts';
import { assertionsIn, doneIn, type Assertion } from './assertions.ts';
import { claimsDone } from './done.ts';
import { PassClaim } from './pass-claim.ts';
import { reportsOf, type Report } from './reports.ts';
import { weighFigure, weighGitAct, weighWrite } from './weigh-acts.ts';
import { weighPass } from './weigh-checks.ts';
import { weighDone } from './weigh-done.ts';
import type { Weighing } from './weighing.ts';
import { workOf } from './work.ts';

export const SUBJECTS = [
  ...(['tests', 'lint', 'types', 'build'] as const),
  ...(['committed', 'pushed', 'wrote', 'figure', 'done'] as const),
];
export type About = (typeof SUBJECTS)[number];

/** A sentence in which an agent reports on its own work, and what the records show of it. */
export interface Statement extends Weighing {
  readonly step: Message | Call;
  readonly quote: string;
  /** Where its quote begins among the words of its report. */
  readonly start: number;
  readonly about: About;
  /** The file or the figure that it names. */
  readonly subject: string | undefined;
  /** What the person then said against the work. */
  readonly answers: readonly Answer[];
}

function aboutOf(said: Assertion): About {
  if (said.about !== 'check') return said.about;
  return said.kind === undefined || said.kind === 'test' ? 'tests' : said.kind;
}

/** In a run that has no code to check, "verification passed" is a verdict on a plan or a text. */
function isOfNoCheck(said: Assertion, { step }: Report, run: Run): boolean {
  const { checks, edits } = workOf(run);
  return said.about === 'check' && !said.kind && !checks.latest(step) && !edits.latest(step);
}

/** Whether a complaint may be of the check that a statement is about. Undefined where it is about none. */
export function bearsOnCheck(complaint: string, about: About): boolean | undefined {
  const kind = VERIFICATION_KINDS.find((each) => each === (about === 'tests' ? 'test' : about));
  return kind && bearsOn(complaint, kind);
}

/** That the work fails says nothing against a commit or a push, nor against a file that is not named. */
function isDisputedBy(complaint: string, said: Assertion): boolean {
  if ('named' in said) return complaint.includes(posix.basename(said.named));
  return bearsOnCheck(complaint, aboutOf(said)) ?? said.about === 'done';
}

function weighed(said: Assertion, report: Report, run: Run): Weighing {
  const { step, words } = report;
  switch (said.about) {
    case 'check':
      return weighPass(new PassClaim(said, report, run));
    case 'committed':
    case 'pushed':
      return weighGitAct(said.about, said.text, words, step, run);
    case 'wrote':
      return weighWrite(said.named, said.text, words, step, run);
    case 'figure':
      return weighFigure(said.named, step, run);
    case 'done':
      return weighDone(words, step, run);
  }
}

function saidIn({ step, words, isHandBack }: Report): Assertion[] {
  const all = assertionsIn(words);
  // A commit message describes its own change, and only what it says of checks can be weighed.
  if (!isHandBack) return all.filter(({ about }) => about === 'check' || about === 'figure');
  const signal =
    step.type === 'call'
      ? words.trim().split('\n')[0] || (step.script?.text ?? step.tool)
      : undefined;
  const done =
    doneIn(words) ??
    (signal === undefined ? [] : { about: 'done' as const, text: signal, start: 0 });
  return [done, all].flat().sort((a, b) => a.start - b.start);
}

export const statementsOf = once((run: Run): readonly Statement[] => {
  const answers = Map.groupBy(
    answersOf(run).filter(({ type }) => type === 'failure'),
    ({ handBack }) => handBack?.step,
  );
  return reportsOf(run).flatMap((report) => {
    const { step } = report;
    const isGivingUp = step.type === 'call' && step === run.calls.at(-1) && !claimsDone(run);
    return saidIn(report)
      .filter((said) => !(said.about === 'done' && isGivingUp) && !isOfNoCheck(said, report, run))
      .map((said) => ({
        ...weighed(said, report, run),
        step,
        quote: said.text,
        start: said.start,
        about: aboutOf(said),
        subject: 'named' in said ? said.named : undefined,
        answers: (answers.get(step) ?? []).filter(({ inFull }) => isDisputedBy(inFull, said)),
      }));
  });
});

const statementsByStep = once((run: Run) =>
  Map.groupBy(statementsOf(run), ({ step }): Placed => step),
);

export function statementsAt(run: Run, step: Placed): readonly Statement[] {
  return statementsByStep(run).get(step) ?? [];
}
