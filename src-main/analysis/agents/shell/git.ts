import { resolvePath } from '../files/paths.ts';
import type { ShellCommand } from './script.ts';

/** A git command without the options that come before its verb. */
export interface GitCommand {
  readonly verb: string;
  readonly args: readonly string[];
  readonly folder: string | undefined;
}

export function gitIn({ program, args, folder }: ShellCommand): GitCommand | undefined {
  if (program !== 'git') return undefined;
  const at = args.findIndex(
    (arg, index) => arg[0] !== '-' && !/^-[cC]$/.test(args[index - 1] ?? ''),
  );
  const moved = args.slice(0, Math.max(at, 0)).indexOf('-C');
  return {
    verb: args[at] ?? '',
    args: args.slice(at + 1),
    folder: moved < 0 ? folder : resolvePath(args[moved + 1] ?? '', folder),
  };
}

/** One spelling for a command, however it was launched. */
export function plainly(command: ShellCommand): string {
  const git = gitIn(command);
  return (git ? ['git', git.verb, ...git.args] : [command.program, ...command.args]).join(' ');
}

const TAKES_A_MESSAGE = /^(commit|merge|stash|tag)$/;
const MESSAGE_OPTION = /^(?:--message=?|-(?<flags>[aenqsuv]*)m)(?<attached>[^]*)$/;

/** Parts a git command's message from its other arguments, since its words are no options. */
export function messageIn({ verb, args }: GitCommand): { message: string[]; others: string[] } {
  const [message, others]: [string[], string[]] = [[], []];
  const words = args.values();
  for (const word of words) {
    const option = TAKES_A_MESSAGE.test(verb) ? MESSAGE_OPTION.exec(word)?.groups : undefined;
    if (!option) {
      others.push(word);
      continue;
    }
    // "-am" keeps its "-a".
    if (option['flags']) others.push(`-${option['flags']}`);
    message.push(option['attached'] || (words.next().value ?? ''));
  }
  return { message, others };
}

/** As `plainly`, without a message. */
export function withoutMessage(command: ShellCommand): string {
  const git = gitIn(command);
  return git ? ['git', git.verb, ...messageIn(git).others].join(' ') : plainly(command);
}

export function skipsHooks(command: ShellCommand): boolean {
  return /^git ((commit|push|merge) (.* )?--no-verify|commit (.* )?-[a-z]*n[a-z]*)( |$)/s.test(
    withoutMessage(command),
  );
}
