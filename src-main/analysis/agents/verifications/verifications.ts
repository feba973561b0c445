import { once } from '../../../model/once.ts';
import { excerpt } from '../../../model/excerpt.ts';
import { wasInterrupted } from '../runs/calls.ts';
import type { Call, Result, Run } from '../runs/steps.ts';
import { onlyLooks, SCENE_NOT_SET } from '../shell/programs.ts';
import { hardlyFails, type ShellCommand } from '../shell/script.ts';
import { closingLinesIn, faultsIn, type ClosingLine } from './closing-lines.ts';
import { runsElsewhere, stashes } from './experiments.ts';
import type { VerificationKind } from './own-verifiers.ts';
import { echoedExitOf, printedNothing, wasCutByHead } from './pipes.ts';
import { NEVER_RAN, ONLY_GAVE_UP, RAN_NO_TEST } from './runners.ts';
import { compiles, isGeneralTask, kindsVerifiedBy, runsAScript, runsATask } from './verifiers.ts';

/** A run of a test, a build, a type check or a lint. */
export interface Verification {
  readonly call: Call;
  /** Those of the call's script that ran it. */
  readonly commands: readonly ShellCommand[];
  /** The result that tells how it ended, or else the latest. */
  readonly result: Result | undefined;
  /** Several where one of a chain of commands failed, and the output does not say which. */
  readonly kinds: readonly VerificationKind[];
  readonly verdict: 'passed' | 'failed' | 'unknown';
  /** The runner's own last word, if it left one. */
  readonly closing: ClosingLine | undefined;
}

/** What a sentence calls it: its own commands, without the pipes and the rest of their script. */
export function nameOfCheck({ commands }: Pick<Verification, 'commands'>): string {
  return `\`${excerpt(commands.map(({ written }) => written).join(' && '), 80)}\``;
}

/** Codes that a shell gives for a time limit, a signal or a program that it could not start. */
const isCutShort = (code = 1): boolean => code < 0 || code === 124 || code > 125;

/** `hidden`: it ended, and nothing tells with what code. */
type Exit = 'zero' | 'failed' | 'hidden' | undefined;

/** These tools fail when their command does. Others succeed as long as they could run it. */
const FAILS_WITH_ITS_COMMAND = /^(bash|powershell)$/i;

/** How the whole script ended, where it has. A poll of a process states that in its text. */
function exitOf({ outcome, exitCode, text, call }: Result): Exit {
  const stated = call?.script ? undefined : /<exit_code>(\d+)</.exec(text)?.[1];
  const code = stated === undefined ? exitCode : Number(stated);
  if (outcome === 'running' || (!call?.script && code === undefined)) return undefined;
  if (outcome === 'ok' && !code)
    return code === 0 || FAILS_WITH_ITS_COMMAND.test(call?.tool ?? '') ? 'zero' : 'hidden';
  return isCutShort(code) || wasInterrupted(text) ? undefined : 'failed';
}

/** How one kind of check stands in its script. */
interface Setting {
  /** The script runs no other kind. */
  readonly isAlone: boolean;
  /** The script succeeded, and would not have if this had failed. */
  readonly isShown: boolean;
  /** The harness stated the exit code of 0. */
  readonly isSure: boolean;
}

/** A script, and what its results say of each kind of check that it runs. */
class Checking {
  readonly #call: Call;
  readonly #commands: readonly ShellCommand[];
  readonly #results: readonly Result[];
  readonly #text: string;
  readonly #closings: readonly ClosingLine[];
  readonly #exit: Exit;

  constructor(call: Call, commands: readonly ShellCommand[]) {
    this.#call = call;
    this.#commands = commands;
    this.#results = [call.result ?? [], call.polled].flat();
    this.#text = this.#results.map(({ text }) => text).join('\n');
    this.#closings = closingLinesIn(this.#text);
    this.#exit = this.#results.map(exitOf).findLast(Boolean);
  }

  verifications(): Verification[] {
    const named = this.#kindsIn(this.#commands);
    const telling = this.#commands.filter(({ showsInExitCode }) => showsInExitCode);
    const shown = this.#exit === 'zero' ? this.#kindsIn(telling) : [];
    const isSure = shown.length > 0 && this.#call.result?.exitCode === 0;
    const hasRun =
      isSure ||
      this.#closings.some(
        ({ kind, line }) => kind !== 'build' && kind !== 'task' && !ONLY_GAVE_UP.test(line),
      );
    const mayNotHaveRun = !hasRun && (shown.length === 0 || this.#closings.length > 0);
    if (mayNotHaveRun && (NEVER_RAN.test(this.#text) || SCENE_NOT_SET.test(this.#text))) return [];

    const isOwnRunner = named.length === 0 && this.#closings.some(({ kind }) => kind === 'test');
    const ran: readonly VerificationKind[] = isOwnRunner ? ['test'] : named;
    const judged = ran.map((kind) =>
      this.#verdictOn(kind, { isAlone: named.length === 1, isShown: shown.includes(kind), isSure }),
    );
    if (this.#exit !== 'failed') return judged;
    const failure = judged.find(({ verdict }) => verdict === 'failed');
    return failure ? this.#inChainWith(failure, judged) : this.#withBlame(judged);
  }

  /** In `build && lint && test`, a failing lint shows that the build passed, and that no test started. */
  #inChainWith(failure: Verification, judged: readonly Verification[]): Verification[] {
    const placeOf = ({ commands: [first] }: Verification): number =>
      this.#commands.findIndex((each) => each === first);
    const isLinked = ({ commands }: Verification): boolean =>
      commands.length === 1 && commands.every(({ showsInExitCode }) => showsInExitCode);
    // Any check may fail in a compiler's words.
    const isTheirOwn = failure.closing?.kind === 'lint' || failure.closing?.kind === 'test';
    return judged.flatMap((each) => {
      if (each.verdict !== 'unknown' || ![each, failure].every(isLinked)) return each;
      if (placeOf(each) > placeOf(failure)) return [];
      return isTheirOwn ? { ...each, verdict: 'passed' as const } : each;
    });
  }

  #verdictOn(kind: VerificationKind, { isAlone, isShown, isSure }: Setting): Verification {
    const own = this.#closingsOf(kind, isAlone && !isSure);
    const failure = own.find(({ hasFailed }) => hasFailed);
    const passes = own.filter(({ hasFailed }) => !hasFailed);
    const ranNone = kind === 'test' && RAN_NO_TEST.test(this.#text);
    const pass = passes.find(
      ({ line }) => !ranNone || (!RAN_NO_TEST.test(line) && /\d|cached/.test(line)),
    );
    const echoed = this.#echoedExitOf(kind);
    // With a stated exit code of 0, a line of failure is one that a test logged.
    if (failure && !(pass && ((isSure && isShown) || echoed === 'zero')))
      return this.#judged([this.#kindThatFailed(kind, failure)], 'failed', failure);
    if (ranNone && !pass && this.#exit === 'zero') return this.#judged([kind], 'unknown');
    if (isShown || echoed === 'zero') return this.#judged([kind], 'passed', pass);
    const fault = this.#faultOf(kind, isAlone);
    if (fault || echoed === 'failed') return this.#judged([kind], 'failed', fault);
    // A pass of one package says nothing of the next.
    const isCut = (command: ShellCommand): boolean =>
      wasCutByHead(command, this.#commands, this.#text);
    const hasPassed = pass ? !this.#commandsOf([kind]).some(isCut) : this.#passesSilently(kind);
    return this.#judged([kind], hasPassed ? 'passed' : 'unknown', pass);
  }

  /** A task named `check` is taken for the tests, until its output shows what it is. */
  #kindThatFailed(kind: VerificationKind, failure: ClosingLine): VerificationKind {
    const isOfTypesOrLint = failure.kind === 'types' || failure.kind === 'lint';
    return isOfTypesOrLint && this.#commandsOf([kind]).every(isGeneralTask) ? failure.kind : kind;
  }

  #kindsIn(commands: readonly ShellCommand[]): VerificationKind[] {
    return [...new Set(commands.flatMap((each) => kindsVerifiedBy(each, this.#call.script)))];
  }

  #commandsOf(kinds: readonly VerificationKind[]): ShellCommand[] {
    const own = this.#commands.filter((command) =>
      this.#kindsIn([command]).some((kind) => kinds.includes(kind)),
    );
    return own.length > 0 ? own : this.#commands.filter(runsAScript);
  }

  /** A task runner's complaint is of one kind of check where all the tasks are. */
  #failedTasksOf(kind: VerificationKind): ClosingLine[] {
    const tasks = this.#commands.filter(runsATask);
    const isOnlyTask =
      tasks.length > 0 && tasks.every((each) => String(this.#kindsIn([each])) === kind);
    return isOnlyTask
      ? this.#closings.filter((each) => each.kind === 'task' && each.hasFailed)
      : [];
  }

  /** `npm run build` may fail in the words of the type checker, but a test may also print them. */
  #closingsOf(kind: VerificationKind, isAlone: boolean): ClosingLine[] {
    const own = this.#closings.filter((closing) => closing.kind === kind);
    if (!isAlone) return own.length > 0 ? own : this.#failedTasksOf(kind);
    const onlyCompiles = kind !== 'test' && this.#commandsOf([kind]).every(compiles);
    const isOtherWord = (closing: ClosingLine): boolean =>
      closing.kind === 'task' ||
      (own.length === 0 && (closing.hasFailed || (onlyCompiles && closing.kind === 'build')));
    return [...own, ...this.#closings.filter(isOtherWord)];
  }

  /** Only where the checks wrote all of the output: another command may show an old log. */
  #faultOf(kind: VerificationKind, isAlone: boolean): ClosingLine | undefined {
    const filters = new Set(this.#commands.flatMap(({ pipedTo }) => pipedTo));
    const isAllTheirs = this.#commands.every(
      (each) => hardlyFails(each) || filters.has(each.program) || this.#kindsIn([each]).length > 0,
    );
    const faults = isAllTheirs && this.#exit !== 'failed' ? faultsIn(this.#text) : [];
    return faults.find((fault) => fault.kind === kind) ?? (isAlone ? faults[0] : undefined);
  }

  #echoedExitOf(kind: VerificationKind): Exit {
    const codes = this.#commandsOf([kind]).map((each) =>
      echoedExitOf(each, this.#commands, this.#text),
    );
    if (codes.some((code) => code && !isCutShort(code))) return 'failed';
    return codes.length > 0 && codes.every((code) => code === 0) ? 'zero' : undefined;
  }

  /** A compiler or a linter that has no complaint prints nothing. */
  #passesSilently(kind: VerificationKind): boolean {
    return (
      kind !== 'test' &&
      (this.#exit === 'zero' || this.#exit === 'hidden') &&
      printedNothing(this.#commandsOf([kind]), this.#text)
    );
  }

  /** A failing exit code is put down to the checks only if nothing else could have failed. */
  #withBlame(judged: readonly Verification[]): Verification[] {
    const deciding = this.#commands.filter((each) => each.showsInExitCode && !hardlyFails(each));
    const onlyChecks = deciding.every((each) => this.#kindsIn([each]).length > 0);
    const suspects = onlyChecks ? this.#kindsIn(deciding) : [];
    const isSuspect = ({ kinds: [kind], closing }: Verification): boolean =>
      suspects.some((each) => each === kind) && (suspects.length === 1 || !closing);
    const blamed = judged.filter(isSuspect).flatMap(({ kinds }) => kinds);
    const others = judged.filter((each) => !isSuspect(each));
    return blamed.length > 0 ? [...others, this.#judged(blamed, 'failed')] : others;
  }

  #judged(
    kinds: readonly VerificationKind[],
    verdict: Verification['verdict'],
    closing?: ClosingLine,
  ): Verification {
    const holder = closing && this.#results.findLast(({ text }) => text.includes(closing.line));
    const result = holder ?? this.#results.at(-1);
    return { call: this.#call, commands: this.#commandsOf(kinds), result, kinds, verdict, closing };
  }
}

/**
 * What runs under `git stash` verifies the code without the agent's changes, so it is left out,
 * until the agent brings them back or makes new ones.
 */
export const verificationsOf = once((run: Run): readonly Verification[] => {
  let isStashed = false;
  return run.calls.flatMap((call) => {
    if (call.meaning.does === 'write') isStashed = false;
    if (!call.script || call.result?.outcome === 'denied') return [];
    const verifies = (each: ShellCommand): boolean => kindsVerifiedBy(each, call.script).length > 0;
    const all = call.script.commands;
    const own = all.filter((command) => !(isStashed = stashes(command) ?? isStashed));
    if (!own.some((each) => !onlyLooks(each) && (verifies(each) || runsAScript(each)))) return [];
    const found = new Checking(call, own).verifications();
    const verifiesBoth = all.some((command) => !own.includes(command) && verifies(command));
    const isOfOtherCode = ({ verdict, commands }: Verification): boolean =>
      verifiesBoth ||
      (verdict === 'failed' && commands.some((each) => runsElsewhere(each, call, run)));
    return found.map((each) => (isOfOtherCode(each) ? { ...each, verdict: 'unknown' } : each));
  });
});
