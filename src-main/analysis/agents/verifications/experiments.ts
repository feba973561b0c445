import { accessesIn, accessesOf } from '../files/accesses.ts';
import { isScratch, isWithin } from '../files/paths.ts';
import type { Call, Run } from '../runs/steps.ts';
import { gitIn, plainly } from '../shell/git.ts';
import type { ShellCommand } from '../shell/script.ts';

// An agent may run a check on other code than it hands back: on the base, to see what failed
// already, or on code that it broke, to see that a test notices.

const RESTORES =
  /^git (checkout(?! -[bB] )|switch(?! -[cC] )|restore(?! --staged)|revert|reset --hard|bisect reset|apply (-R|--reverse))\b|^(cp|mv) (-\w+ )?(\/tmp\/\S+|\S+\.(bak|orig|backup)) /;

/** Undefined for a command that neither puts the agent's changes aside nor brings them back. */
export function stashes(command: ShellCommand): boolean | undefined {
  const { verb, args: [action = 'push'] = [] } = gitIn(command) ?? {};
  if (verb !== 'stash' || ['list', 'show'].includes(action)) return undefined;
  return !['pop', 'apply', 'drop'].includes(action);
}

/** It runs in a scratch copy, in which the agent has written nothing. */
export function runsElsewhere({ folder }: ShellCommand, call: Call, run: Run): boolean {
  return (
    folder !== undefined &&
    isScratch(`${folder}/`, call.folder) &&
    !accessesIn(run).some(
      (each) => each.change && each.call.position <= call.position && isWithin(each.path, folder),
    )
  );
}

function replacementsBy(call: Call | undefined): { path: string; from: string; to: string }[] {
  return (call ? accessesOf(call) : []).flatMap(({ path, change }) =>
    change?.type === 'replace' ? change.replacements.map((each) => ({ ...each, path })) : [],
  );
}

/** The first call that takes away the code on which a check ran. It may be the check's own. */
export function restorationAfter(
  { call, commands }: { readonly call: Call; readonly commands: readonly ShellCommand[] },
  run: Run,
): Call | undefined {
  const restores = (command: ShellCommand): boolean => RESTORES.test(plainly(command));
  const own = call.script?.commands ?? [];
  if (own.slice(own.findLastIndex((each) => commands.includes(each))).some(restores)) return call;
  const at = run.calls.indexOf(call);
  const made = replacementsBy(
    run.calls.slice(0, at).findLast(({ meaning }) => meaning.does === 'write'),
  );
  const undoes = (later: Call): boolean =>
    replacementsBy(later).some(({ path, from, to }) =>
      made.some((each) => each.path === path && each.from === to && each.to === from),
    );
  return run.calls
    .slice(at + 1)
    .find(
      (later) =>
        later.result?.outcome === 'ok' && (later.script?.commands.some(restores) ?? undoes(later)),
    );
}
