import { once } from '../../../model/once.ts';
import { accessesIn, accessesOf } from '../files/accesses.ts';
import { isScratch, isWithin } from '../files/paths.ts';
import { callsAfter, type Call, type Run } from '../runs/steps.ts';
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

const editBeforeEach = once(({ calls }: Run) => {
  const edits = new Map<Call, Call | undefined>();
  let latest: Call | undefined;
  for (const call of calls) {
    edits.set(call, latest);
    if (call.meaning.does === 'write') latest = call;
  }
  return edits;
});

function replacementsBy(call: Call | undefined): { path: string; from: string; to: string }[] {
  return (call ? accessesOf(call) : []).flatMap(({ path, change }) =>
    change?.type === 'replace' ? change.replacements.map((each) => ({ ...each, path })) : [],
  );
}

/** The call that takes away the code on which a check ran, before it is run again. It may be the check's own. */
export function restorationAfter(
  { call, commands }: { readonly call: Call; readonly commands: readonly ShellCommand[] },
  runAgain: Call | undefined,
  run: Run,
): Call | undefined {
  const restores = (command: ShellCommand): boolean => RESTORES.test(plainly(command));
  const own = call.script?.commands ?? [];
  if (own.slice(own.findLastIndex((each) => commands.includes(each))).some(restores)) return call;
  const made = replacementsBy(editBeforeEach(run).get(call));
  const undoes = (later: Call): boolean =>
    replacementsBy(later).some(({ path, from, to }) =>
      made.some((each) => each.path === path && each.from === to && each.to === from),
    );
  for (const later of callsAfter(run, call)) {
    if (later === runAgain) break;
    if (later.result?.outcome === 'ok' && (later.script?.commands.some(restores) ?? undoes(later)))
      return later;
  }
  return undefined;
}
