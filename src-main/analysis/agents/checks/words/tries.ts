import { posix } from 'node:path';
import { wasInterrupted } from '../../runs/calls.ts';
import { promptBefore } from '../../runs/prompts.ts';
import { hadSeen, precedes, type Placed, type Result, type Run } from '../../runs/steps.ts';
import { onlyLooks } from '../../shell/programs.ts';
import { hardlyFails, type ShellCommand } from '../../shell/script.ts';
import { workOf } from '../../statements/work.ts';
import { linesOf, namedErrorIn } from '../../verifications/closing-lines.ts';
import { NEVER_RAN } from '../../verifications/runners.ts';
import { faultIn, type Failure } from '../../verifications/standing.ts';
import { verificationsOf } from '../../verifications/verifications.ts';

/** An agent tried its work with no test, by running a file or having it parsed, and that failed. */
export interface FailedTry extends Failure {
  /** The names of the changed files that the output names, or else the commands. */
  readonly tried: readonly string[];
}

const runsSomething = (command: ShellCommand): boolean =>
  !onlyLooks(command) && !hardlyFails(command) && !/^(git|gh|rm)$/.test(command.program);

/** Behind a pipe, only that nothing follows an error shows that it ended the program. */
function hasFailed({ outcome, text }: Result): boolean {
  if (outcome === 'error') return !wasInterrupted(text) && !NEVER_RAN.test(text);
  return outcome === 'ok' && namedErrorIn(linesOf(text).at(-1) ?? '') !== undefined;
}

const namedIn = (text: string, names: ReadonlySet<string>): string[] => [
  ...new Set(text.match(/[\w.-]+/g)).intersection(names),
];

/** The last thing that an agent ran before a hand-back, if it failed on a file that was just changed. */
export function failedTryAt(run: Run, handBack: Placed): FailedTry | undefined {
  const prompt = promptBefore(run, handBack);
  const call = run.steps
    .slice(prompt?.position, handBack.position)
    .filter((step) => step.type === 'call')
    .findLast(({ script }) => script?.commands.some(runsSomething));
  const result = call?.result;
  if (!call || !result || !hadSeen(handBack, result) || !hasFailed(result)) return undefined;
  const changes = workOf(run).changes.between(prompt, handBack);
  const isOutdated = changes.some((change) => precedes(call, change.call));
  if (isOutdated || verificationsOf(run).some((each) => each.call === call)) return undefined;
  const commands = call.script?.commands.filter(runsSomething) ?? [];
  const names = new Set(changes.map(({ path }) => posix.basename(path)));
  const tried = [result.text, commands.map(({ written }) => written).join(' ')]
    .map((text) => namedIn(text, names))
    .find(({ length }) => length > 0);
  return (
    tried && {
      ...faultIn(result),
      call,
      commands,
      result,
      tried,
      kinds: ['test'],
      verdict: 'failed',
      closing: undefined,
      supersededBy: [],
    }
  );
}
