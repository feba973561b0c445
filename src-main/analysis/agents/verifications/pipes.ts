import type { ShellCommand } from '../shell/script.ts';
import { linesOf } from './closing-lines.ts';

// What a script's pipes leave of a command's output, and of its exit code.

/** Pipes that pass on the start or the end of an output, and so leave some trace of a failure. */
const CUTTING = ['head', 'tail', 'cat', 'tee', 'select-object'];
const LINES_OF_HEAD = 10;
/** What a harness, or a package manager naming its script, writes around any output. */
const FRAMING =
  /^(>|\$|Chunk ID:|Wall time|Process exited|Exit code|Original token count:|Output:|\(.* no output\)).*/gm;

/** The output is empty, and no filter or file can have taken it. */
export function printedNothing(commands: readonly ShellCommand[], output: string): boolean {
  const showsAll = ({ pipedTo, outputs }: ShellCommand): boolean =>
    outputs.length === 0 && pipedTo.every((program) => CUTTING.includes(program));
  return commands.every(showsAll) && output.replace(FRAMING, '').trim() === '';
}

export function wasCutByHead(
  command: ShellCommand,
  commands: readonly ShellCommand[],
  output: string,
): boolean {
  if (!command.pipedTo.includes('head')) return false;
  const head = commands.slice(commands.indexOf(command)).find(({ program }) => program === 'head');
  const kept = Number(/\d+/.exec(head?.args.join(' ') ?? '')?.[0] ?? LINES_OF_HEAD);
  return output.replace(/\n$/, '').split('\n').length >= kept;
}

/** The exit code that a script printed for one of its commands, as in `tsc; echo "exit: $?"`. */
export function echoedExitOf(
  command: ShellCommand,
  commands: readonly ShellCommand[],
  output: string,
): number | undefined {
  const { pipedTo, isSureToRun } = command;
  const echo = commands[commands.indexOf(command) + pipedTo.length + 1];
  if (!isSureToRun || echo?.program !== 'echo') return undefined;
  const variable = pipedTo.length > 0 ? '${PIPESTATUS[0]}' : '$?';
  const [before = '', after] = echo.args.join(' ').trim().split(variable);
  if (after === undefined) return undefined;
  const codes = linesOf(output)
    .filter((line) => line.startsWith(before) && line.endsWith(after))
    .map((line) => line.slice(before.length, line.length - after.length))
    .filter((code) => /^\d{1,3}$/.test(code));
  // Several such lines could each be of another command.
  return codes.length === 1 ? Number(codes[0]) : undefined;
}
