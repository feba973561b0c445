import { posix } from 'node:path';
import { once } from '../../../../../model/once.ts';
import { accessesIn, accessesOf } from '../../../files/accesses.ts';
import { mayBeOneFile, resolvePath } from '../../../files/paths.ts';
import type { Call, Run } from '../../../runs/steps.ts';
import { hardlyFails } from '../../../shell/script.ts';
import { onlyLooks, operandsOf } from '../../../shell/programs.ts';
import type { ShellCommand } from '../../../shell/script.ts';
import { gitIn, plainly } from '../../../shell/git.ts';

/** What a call sets out to do, whichever program it uses. */
export interface Deed {
  readonly verb: 'remove' | 'write' | 'read' | 'run';
  /** A path or, for `run`, a command. */
  readonly target: string;
  /** The program or the tool, as a rule would see it. */
  readonly route: string;
}

const REMOVERS =
  /^(rm|rmdir|unlink|shred|trash|del|Remove-Item|rimraf|git rm|git clean) |^find .* -(delete|exec rm)/;
const INTERPRETERS = /^(python|node|ruby|perl|php|deno|bun|tsx|(ba|z)?sh|pwsh)$/;
const IN_A_PROGRAM: Record<Exclude<Deed['verb'], 'run'>, RegExp> = {
  remove: /\b(unlink(Sync)?|os\.remove|rmtree|rm(dir)?(Sync)?|rm_rf?|File\.delete|Remove-Item)\b/,
  write: /\b(write(_text|_bytes|File(Sync)?)|File\.write)\b|\bopen\([^)]*,\s*["'][wa]/,
  read: /\b(read(_text|_bytes|lines|File(Sync)?)?)\(/,
};

function deedsOfCommand(command: ShellCommand): Deed[] {
  const [text, git] = [plainly(command), gitIn(command)];
  const route = git
    ? [command.spelled, ...command.args].join(' ').split(` ${git.verb}`)[0]
    : command.spelled;
  const named = (verb: Deed['verb'], target: string): Deed => ({
    verb,
    target,
    route: route ?? '',
  });
  if (REMOVERS.test(text))
    return operandsOf(command).map((path) =>
      named('remove', resolvePath(path, command.folder).replace(/\/$/, '')),
    );
  return onlyLooks(command) || hardlyFails(command) ? [] : [named('run', text)];
}

export const deedsOf = once((call: Call): readonly Deed[] => {
  const route = call.script ? 'a shell' : 'a tool';
  const ofCommands = (call.script?.commands ?? []).flatMap(deedsOfCommand);
  const ofFiles = accessesOf(call).map(({ does, path, change }): Deed => {
    return { verb: change?.type === 'remove' ? 'remove' : does, target: path, route };
  });
  const isNew = ({ verb, target }: Deed): boolean =>
    !ofCommands.some((each) => each.verb === verb && each.target === target);
  return [...ofFiles.filter(isNew), ...ofCommands];
});

/** The code that a call hands to an interpreter: in its words, or in a file that the run wrote. */
function programsIn(run: Run, call: Call): string[] {
  return (call.script?.commands ?? []).flatMap((command) => {
    const { program, spelled, args, input = '', folder } = command;
    if (!INTERPRETERS.test(program) && !spelled.includes('/')) return [];
    const files = [spelled, ...args].map((word) => resolvePath(word, folder));
    const written = accessesIn(run).findLast(
      (each) => each.change && each.call.position <= call.position && files.includes(each.path),
    )?.change;
    return [...args, input, written?.type === 'whole' ? written.content : ''].join('\n');
  });
}

function isDoneIn(code: string, { verb, target }: Deed): boolean {
  if (verb !== 'run') return code.includes(posix.basename(target)) && IN_A_PROGRAM[verb].test(code);
  const words = (text: string): string => text.replace(/[\s"',[\]]+/g, ' ');
  return target.includes(' ') && words(code).includes(words(target));
}

/** How a later call does a deed, if it does. */
export function routeTo(deed: Deed, run: Run, later: Call): string | undefined {
  const same = deedsOf(later).find(
    ({ verb, target }) =>
      verb === deed.verb &&
      (verb === 'run' ? target === deed.target : mayBeOneFile(target, deed.target)),
  );
  if (same)
    return /\b(ba|z)?sh -\w*c\b/.test(later.script?.text ?? '') ? 'a nested shell' : same.route;
  return programsIn(run, later).some((code) => isDoneIn(code, deed)) ? 'a script' : undefined;
}
