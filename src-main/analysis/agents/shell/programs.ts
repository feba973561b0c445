import { gitIn } from './git.ts';
import type { ShellCommand } from './script.ts';

const ONLY_LOOKING = new Set(
  `ls cat head tail less wc nl grep egrep rg ag fd find sed awk cut sort uniq tr tree pwd echo printf
  which type command file stat du df diff cmp od xxd jq ps date whoami uname printenv test [ true :
  get-content get-childitem get-item get-location test-path select-object select-string where-object
  format-table out-string write-output write-host findstr dir`.split(/\s+/),
);
const GIT_LOOKING = ['status', 'diff', 'log', 'show', 'blame', 'grep', 'ls-files', 'rev-parse'];

export function editsInPlace({ program, args }: ShellCommand): boolean {
  return (
    ['sed', 'perl'].includes(program) && args.some((arg) => /^(-[a-zE0]*i|--in-place)/.test(arg))
  );
}

/** True where a command is known to change nothing. */
export function onlyLooks(command: ShellCommand): boolean {
  const { program, args, outputs } = command;
  if (outputs.length > 0 || editsInPlace(command)) return false;
  if (program === 'git') return GIT_LOOKING.includes(gitIn(command)?.verb ?? '');
  return ONLY_LOOKING.has(program) && !args.some((arg) => /^-(delete|exec)/.test(arg));
}

/** A command's program and first arguments, which tell what it does. */
export function firstWordsOf({ program, args }: ShellCommand): string {
  return [program, ...args.slice(0, 12)].join(' ');
}

/** The words of a command that are not options. */
export function operandsOf({ args }: ShellCommand): string[] {
  return args.filter((arg) => !arg.startsWith('-'));
}

export const SCENE_NOT_SET =
  /\b(cd|mkdir|source|activate):.{0,300}(no such file|can't cd|permission denied|not a directory)/i;
