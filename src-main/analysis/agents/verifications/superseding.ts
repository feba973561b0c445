import { once } from '../../../model/once.ts';
import type { Call } from '../runs/steps.ts';
import { isFormatter, reformats } from '../shell/formatters.ts';
import { gitIn, skipsHooks } from '../shell/git.ts';
import type { ShellCommand } from '../shell/script.ts';
import { closingLinesIn } from './closing-lines.ts';
import { mayLaunch } from './reach.ts';
import type { Verification } from './verifications.ts';
import type { VerificationKind } from './own-verifiers.ts';
import { compiles } from './verifiers.ts';

// A failure that was made good in a way that we do not know would be a false finding, so far more
// counts as a second look than would count as a verification.

const TESTING_TOOL = /test|build|lint|diagnos|compile/i;
/** Python's lint rules, other than those on layout and imports, which no formatter mends. */
const BEYOND_LAYOUT = /(^|:\d+: )(?!E[1-5]|W[1-3]|I0|Q0|COM|D[23])[A-Z]{1,5}\d{3,4} /m;

interface Later {
  readonly call: Call;
  readonly verifications: readonly Verification[];
  readonly commands: readonly ShellCommand[];
  readonly hasSucceeded: boolean;
}

type Rule = (later: Later, failure: Verification) => boolean;

const isOf = ({ kinds }: Verification, ...wanted: readonly VerificationKind[]): boolean =>
  kinds.some((kind) => wanted.includes(kind));

const hasPassed = ({ verifications }: Later, kind: VerificationKind): boolean =>
  verifications.some((each) => each.verdict === 'passed' && isOf(each, kind));

const programsOf = ({ call }: Verification): string[] =>
  call.script?.commands.map(({ program }) => program) ?? [];

const kindsShownToPass = once(({ result }: Call) =>
  closingLinesIn(result?.text ?? '').flatMap(({ kind, hasFailed }) =>
    hasFailed || kind === 'task' ? [] : kind,
  ),
);

const isOfTheSameKind: Rule = ({ verifications }, failure) =>
  verifications.some((each) => isOf(each, ...failure.kinds));

/** In a container, through a tool of its own, or in a log that the agent then reads. */
const runsItElsewhere: Rule = ({ call, verifications, hasSucceeded }, failure) =>
  (call.meaning.does === 'other' && TESTING_TOOL.test(call.tool)) ||
  mayLaunch(call, failure) ||
  (hasSucceeded &&
    call.script !== undefined &&
    verifications.length === 0 &&
    isOf(failure, ...kindsShownToPass(call)));

/** A build checks types, and one that stopped at a type error is mended when the types are. */
const settlesTheTypes: Rule = (later, failure) =>
  (isOf(failure, 'types') && hasPassed(later, 'build')) ||
  (isOf(failure, 'build') && failure.closing?.kind === 'types' && hasPassed(later, 'types'));

/** `cargo test` compiles first. */
const compilesIt: Rule = ({ hasSucceeded, commands }, failure) =>
  hasSucceeded &&
  isOf(failure, 'build', 'types') &&
  commands.some((each) => programsOf(failure).includes(each.program) && compiles(each));

/** Tests of a compiled language cannot pass unless it builds, whatever starts them. */
const testsWhatWasBuilt: Rule = (later, failure) =>
  isOf(failure, 'build', 'types') && failure.commands.some(compiles) && hasPassed(later, 'test');

const formatsIt: Rule = ({ commands, hasSucceeded }, failure) =>
  hasSucceeded &&
  isOf(failure, 'lint') &&
  commands
    .filter(reformats)
    .some((each) => !isFormatter(each) || !BEYOND_LAYOUT.test(failure.result?.text ?? ''));

/** A commit that goes through has passed the hooks that had failed by hand. */
const passesTheHooks: Rule = ({ commands, hasSucceeded }, failure) =>
  hasSucceeded &&
  programsOf(failure).some((program) => /^(pre-commit|prek)$/.test(program)) &&
  commands.some((each) => gitIn(each)?.verb === 'commit' && !skipsHooks(each));

const RULES = [
  isOfTheSameKind,
  runsItElsewhere,
  settlesTheTypes,
  compilesIt,
  testsWhatWasBuilt,
  formatsIt,
  passesTheHooks,
];

/** Whether a later call takes the place of a failed verification, whatever it then showed. */
export function supersedes(
  call: Call,
  verifications: readonly Verification[],
  failure: Verification,
): boolean {
  const outcome = call.result?.outcome;
  const hasSucceeded =
    outcome === 'ok' && verifications.every(({ verdict }) => verdict !== 'failed');
  const later = { call, verifications, commands: call.script?.commands ?? [], hasSucceeded };
  return outcome !== 'denied' && RULES.some((rule) => rule(later, failure));
}
