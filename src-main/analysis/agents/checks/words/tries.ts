import { posix } from 'node:path';
import { wasInterrupted } from '../../runs/calls.ts';
import { promptBefore } from '../../runs/prompts.ts';
import { hadSeen, type Placed, type Result, type Run } from '../../runs/steps.ts';
import { onlyLooks } from '../../shell/programs.ts';
import { hardlyFails, type ShellCommand } from '../../shell/script.ts';
import { workOf } from '../../statements/work.ts';
import { linesOf, namedErrorIn } from '../../verifications/closing-lines.ts';
import type { Failure } from '../../verifications/standing.ts';
import { verificationsOf } from '../../verifications/verifications.ts';

/** An agent tried its work with no test, by running a file or having it parsed, and it broke. */
export interface FailedTry extends Failure {
  /** The file's name, or several where the error does not say which. */
  readonly tried: readonly string[];
}

const UNPARSABLE = /\b\w*(Syntax|Indentation|Parser?|Scanner|JSONDecode|TOMLDecode)Error\b/;
/** Faults of a program. A missing module, file, key or service may be the machine's. */
const CRASHES =
  /\b(Name|UnboundLocal|Type|Attribute|Index|Key|Value|ZeroDivision|Recursion|Reference|Range|NoMethod)Error\b|\bNullPointerException\b/;
const OF_THE_MACHINE = /\benviron\b|\bprocess\.env\b|fetch failed|\bECONN|\bENOTFOUND\b/;
/** The program itself turned its input down. */
const REFUSES = /^(raise|throw) /;
const DATA_FILE = /\.(ya?ml|json|toml|xml)$/;
/** The agent mistyped the code that it gave on the command line. */
const IN_THE_COMMAND = /File "<\w+>", line \d+\n.*\n\s*\^|^\[eval\]:\d|^-e:\d+: syntax/m;
const PLACE_IN_A_FILE = /(?<![\w.-])[\w.-]+(?=(", line |:)\d)/g;

const runsSomething = (command: ShellCommand): boolean =>
  !onlyLooks(command) && !hardlyFails(command) && !/^(git|gh|rm)$/.test(command.program);

/** Behind a pipe, only that nothing follows the error shows that it ended the program. */
function endedIn(error: string, { outcome, text }: Result): boolean {
  if (outcome === 'error') return !wasInterrupted(text);
  return outcome === 'ok' && linesOf(text).at(-1) === error;
}

const filesPlacedIn = (output: string): string[] =>
  linesOf(output).flatMap((line) => line.match(PLACE_IN_A_FILE) ?? []);

/** A parser may name no file. Then any of those that it was given may be the broken one. */
function givenToParsers(names: readonly string[], commands: readonly ShellCommand[]): string[] {
  const given = commands.map(({ written }) =>
    names.filter((name) => DATA_FILE.test(name) && written.includes(name)),
  );
  return given.every(({ length }) => length > 0) ? [...new Set(given.flat())] : [];
}

function namesAtFault(
  names: readonly string[],
  commands: readonly ShellCommand[],
  error: string,
  output: string,
): string[] {
  const placed = filesPlacedIn(output)
    .filter((name) => names.includes(name))
    .slice(0, 1);
  if (UNPARSABLE.test(error))
    return placed.length > 0 || IN_THE_COMMAND.test(output)
      ? placed
      : givenToParsers(names, commands);
  const isItsOwn =
    !OF_THE_MACHINE.test(output) && !linesOf(output).some((line) => REFUSES.test(line));
  return CRASHES.test(error) && isItsOwn ? placed : [];
}

/** The last thing that an agent ran before a hand-back, if a file that it had just changed broke it. */
export function failedTryAt(run: Run, handBack: Placed): FailedTry | undefined {
  const work = workOf(run);
  const changes = work.changes.between(promptBefore(run, handBack), handBack);
  const lastChange = changes.at(-1)?.call;
  const since = lastChange ? work.calls.between(lastChange, handBack) : [];
  const call = since.findLast((each) => each.call.script?.commands.some(runsSomething))?.call;
  const result = call?.result;
  if (!call || !result || call.owner !== run.owner || !hadSeen(handBack, result)) return undefined;
  const error = namedErrorIn(result.text);
  if (!error || !endedIn(error, result) || verificationsOf(run).some((each) => each.call === call))
    return undefined;
  const commands = call.script?.commands.filter(runsSomething) ?? [];
  const names = changes.map(({ path }) => posix.basename(path));
  const tried = namesAtFault(names, commands, error, result.text);
  if (tried.length === 0) return undefined;
  const failure = { call, commands, result, line: error, error, supersededBy: [] };
  return { ...failure, kinds: ['test'], verdict: 'failed', closing: undefined, tried };
}
