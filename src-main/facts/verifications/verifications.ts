import { once, type Call, type Result, type Run } from '../runs/steps.ts';
import { hardlyFails, onlyLooks, SCENE_NOT_SET } from '../shell/programs.ts';
import type { ShellCommand } from '../shell/script.ts';
import { closingLinesIn, neverRan, type ClosingLine } from './closing-lines.ts';
import { compiles, kindVerifiedBy, runsAScript, type VerificationKind } from './verifiers.ts';

/** A run of a test, a build, a type check or a lint. */
export interface Verification {
  readonly call: Call;
  /** The result that tells how it ended, or else the latest. */
  readonly result: Result | undefined;
  /** Several where one of a chain of commands failed, and the output does not say which. */
  readonly kinds: readonly VerificationKind[];
  readonly verdict: 'passed' | 'failed' | 'unknown';
  /** The runner's own last word, if it left one. */
  readonly closing: ClosingLine | undefined;
}

/** Codes that a shell gives for a time limit, a signal or a program that it could not start. */
const isCutShort = (code = 1): boolean => code < 0 || code === 124 || code > 125;

/** How the whole script ended, where it has. A poll of a process states that in its text. */
function exitOf({ outcome, exitCode, text, call }: Result): 'zero' | 'failed' | undefined {
  const stated = call?.script ? undefined : /<exit_code>(\d+)</.exec(text)?.[1];
  const code = stated === undefined ? exitCode : Number(stated);
  if (outcome === 'running' || (!call?.script && code === undefined)) return undefined;
  if (outcome === 'ok' && !code) return 'zero';
  return isCutShort(code) ? undefined : 'failed';
}

function kindsIn(commands: readonly ShellCommand[]): VerificationKind[] {
  return [...new Set(commands.flatMap((command) => kindVerifiedBy(command) ?? []))];
}

/** The kinds that a failing exit code may be put down to: none if anything else could have failed. */
function suspectsIn(commands: readonly ShellCommand[]): VerificationKind[] {
  const deciding = commands.filter((command) => command.showsInExitCode && !hardlyFails(command));
  return deciding.every(kindVerifiedBy) ? kindsIn(deciding) : [];
}

function verificationsIn(call: Call, commands: readonly ShellCommand[]): Verification[] {
  const named = kindsIn(commands);
  if ((named.length === 0 && !commands.some(runsAScript)) || call.result?.outcome === 'denied')
    return [];
  const results = [call.result ?? [], call.polled].flat();
  const output = results.map(({ text }) => text).join('\n');
  const closings = closingLinesIn(output);
  const isSummedUp = closings.some(({ kind, hasFailed }) => hasFailed && kind !== 'build');
  if (!isSummedUp && (neverRan(output) || SCENE_NOT_SET.test(output))) return [];
  const last = results.at(-1);
  const exit = last && exitOf(last);
  const judged = (
    kinds: readonly VerificationKind[],
    verdict: Verification['verdict'],
    closing?: ClosingLine,
  ): Verification => {
    const holder = closing && results.findLast(({ text }) => text.includes(closing.line));
    return { call, result: holder ?? last, kinds, verdict, closing };
  };

  const ran =
    named.length > 0 || !closings.some(({ kind }) => kind === 'test') ? named : ['test' as const];
  // `npm run build` may fail in the words of the type checker.
  const closingsOf = (kind: VerificationKind): ClosingLine[] =>
    closings.filter((closing) => closing.kind === kind || named.length === 1);
  const hasNamedFailure = ran.some((kind) => closingsOf(kind).some(({ hasFailed }) => hasFailed));
  const suspects = exit === 'failed' && !hasNamedFailure ? suspectsIn(commands) : [];
  const blamed = suspects.filter((kind) => suspects.length === 1 || closingsOf(kind).length === 0);
  const shown = kindsIn(commands.filter(({ showsInExitCode }) => showsInExitCode));
  const others = ran
    .filter((kind) => !blamed.includes(kind))
    .map((kind) => {
      const own = closingsOf(kind);
      const failure = own.find(({ hasFailed }) => hasFailed);
      if (failure) return judged([kind], 'failed', failure);
      const hasPassed = own.length > 0 || (exit === 'zero' && shown.includes(kind));
      return judged([kind], hasPassed ? 'passed' : 'unknown', own[0]);
    });
  return blamed.length > 0 ? [...others, judged(blamed, 'failed')] : others;
}

/** Undefined for a command that neither puts the agent's changes aside nor brings them back. */
function stashes({ program, args: [verb, action = 'push'] }: ShellCommand): boolean | undefined {
  if (program !== 'git' || verb !== 'stash' || ['list', 'show'].includes(action)) return undefined;
  return !['pop', 'apply', 'drop'].includes(action);
}

/** What runs under `git stash` verifies the code without the agent's changes, so it is left out. */
export const verificationsOf = once((run: Run): readonly Verification[] => {
  let isStashed = false;
  return run.calls.flatMap((call) => {
    const all = call.script?.commands ?? [];
    const own = all.filter((command) => !(isStashed = stashes(command) ?? isStashed));
    const verifiesBoth = all.some((command) => !own.includes(command) && kindVerifiedBy(command));
    const found = own.every(onlyLooks) ? [] : verificationsIn(call, own);
    return verifiesBoth ? found.map((each) => ({ ...each, verdict: 'unknown' as const })) : found;
  });
});

/** Whether a later call takes the place of a failed verification, whatever it then showed. */
export function supersedes(
  call: Call,
  verifications: readonly Verification[],
  failure: Verification,
): boolean {
  const sharesKind = ({ kinds }: Verification): boolean =>
    kinds.some((kind) => failure.kinds.includes(kind));
  if (verifications.some(sharesKind)) return true;
  const hasPassed = (kind: VerificationKind): boolean =>
    verifications.some(({ kinds, verdict }) => verdict === 'passed' && kinds.includes(kind));
  if (failure.kinds.includes('types') && hasPassed('build')) return true;
  if (failure.closing?.kind === 'types' && failure.kinds.includes('build') && hasPassed('types'))
    return true;
  const programs = failure.call.script?.commands.map(({ program }) => program) ?? [];
  const hasCompiled =
    call.result?.outcome === 'ok' &&
    verifications.every(({ verdict }) => verdict !== 'failed') &&
    call.script?.commands.some((each) => compiles(each) && programs.includes(each.program));
  const runsTestsToo = hasPassed('build') && programs.some((each) => /^(mvn|gradle)/.test(each));
  const isOfCompiling = failure.kinds.some((kind) => kind === 'build' || kind === 'types');
  return Boolean(hasCompiled) && (isOfCompiling || runsTestsToo);
}
