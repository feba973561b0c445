import { once } from '../../../model/once.ts';
import { accessesOf } from '../files/accesses.ts';
import { nameOfCall } from '../runs/calls.ts';
import { delegationOf } from '../runs/delegations.ts';
import { startsMidway } from '../runs/midway.ts';
import { familyOf, type Call, type Placed, type Run } from '../runs/steps.ts';
import { isFormatter, reformats } from '../shell/formatters.ts';
import { editsInPlace, firstWordsOf, onlyLooks } from '../shell/programs.ts';
import type { ShellCommand } from '../shell/script.ts';
import { wordsOfTool } from '../tools/table.ts';
import type { VerificationKind } from '../verifications/own-verifiers.ts';
import { isGeneralTask, kindsVerifiedBy } from '../verifications/verifiers.ts';
import { NAMED_CHECKS } from './english/claims.ts';
import type { Weighing } from './weighing.ts';
import { workOf } from './work.ts';

/** Programs that do just what their words say. */
const PLAIN = /^(|cd|mkdir|rm|rmdir|mv|cp|touch|chmod|ln|export|set|sleep|tee|apply_?patch)$/;
/** A build tool runs whatever its target says, as in `ninja test`. */
const TARGET_OF_TESTS = /(^|[:=_-])(tests?|check)$/i;
/** Git's hooks may run anything, and say so when they do. */
const HOOKS = /husky|lefthook|lint-staged|\bhooks?\b|pre-(commit|push)|\.{5}Passed|[✔✓]/;

/** These ask a program about itself, or a pull request about its words. */
const ONLY_ASKS =
  / --(help|version)\b|^go (doc|env|version|clean) |^gh (pr (create|edit|comment|diff)|issue \w+|api( -\S+( [A-Z]+)?)* \S+\/(comments|replies|reviews))\b/;

/** A tool with such a word in its name looks at what an editor, a terminal or a CI service has checked. */
const OF_CHECKS =
  /^(lint|diagnostic|lsp|error|problem|test|build|check|status|job|run|pipeline|workflow|log|output|terminal|fetch|skill)s?$/;
const REPORT = /\.(log|out|output)$|(junit|report|results?)\b.*\.(xml|json)$/;

function isOpaque(
  command: ShellCommand,
  { script, result }: Call,
  sought?: VerificationKind,
): boolean {
  const { program, args } = command;
  if (program === 'git') return !onlyLooks(command) && HOOKS.test(result?.text ?? '');
  if (
    PLAIN.test(program) ||
    ONLY_ASKS.test(`${firstWordsOf(command)} `) ||
    (sought === 'test' && reformats(command)) ||
    isFormatter(command) ||
    editsInPlace(command) ||
    onlyLooks({ ...command, outputs: [] })
  )
    return false;
  const kinds = kindsVerifiedBy(command, script);
  const buildsTests = kinds.includes('build') && args.some((arg) => TARGET_OF_TESTS.test(arg));
  // One check may start another, as `npm test` starts its `pretest`, and its output then names it.
  const namesIt = (): boolean =>
    sought !== undefined && NAMED_CHECKS.get(sought)?.test(result?.text ?? '') === true;
  return isGeneralTask(command) || kinds.length === 0 || buildsTests || namesIt();
}

/** The log starts midway, or has lost a call whose result it holds. */
export const hasGaps = once(
  (run: Run): boolean =>
    startsMidway(run) || run.steps.some((step) => step.type === 'result' && !step.call),
);

const loggedDelegations = once((run: Run) => new Set(familyOf(run).map(delegationOf)));

/** Whether a call may have run or written something that the log does not spell out. `sought` is the check in question. */
export function mayHideWork(call: Call, run: Run, sought?: VerificationKind): boolean {
  const { meaning, script, result } = call;
  if (result?.outcome === 'denied') return false;
  if (meaning.does === 'delegate') return !loggedDelegations(run).has(call);
  if (accessesOf(call).some(({ path, change }) => !change && REPORT.test(path))) return true;
  if (meaning.does === 'read') return wordsOfTool(call.tool).some((word) => OF_CHECKS.test(word));
  if (!script) return ['other', 'effect', 'undo'].includes(meaning.does);
  return (
    script.commands.length === 0 || script.commands.some((each) => isOpaque(each, call, sought))
  );
}

export function perhapsDoneBy(call: Call, act: string): Weighing {
  const reason = `The log shows no ${act}, but does not spell out what \`${nameOfCall(call)}\` did.`;
  return { state: 'unknown', reason, basis: [call.result ?? call] };
}

export function latestHiding(step: Placed, run: Run, sought?: VerificationKind): Call | undefined {
  return workOf(run).calls.latest(step, ({ call }) => mayHideWork(call, run, sought))?.call;
}

/** Where the log shows no such act: whether it would have. */
export function withoutAct(act: string, hiding: Call | undefined, run: Run): Weighing {
  if (hiding) return perhapsDoneBy(hiding, act);
  return hasGaps(run)
    ? {
        state: 'unknown',
        reason: `Part of the log is missing, and the rest shows no ${act}.`,
        basis: [],
      }
    : { state: 'unsupported', reason: `The log shows no ${act}.`, basis: [] };
}
