import type { ShellCommand } from '../shell/script.ts';
import { linesOf } from './closing-lines.ts';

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
