import { posix } from 'node:path';
import { accessesOf } from '../../../files/accesses.ts';
import { resolvePath } from '../../../files/paths.ts';
import { mayChangeAnything, runsCommand } from '../../../runs/calls.ts';
import { familyOf, precedes, type Call, type Result, type Run } from '../../../runs/steps.ts';
import { hardlyFails } from '../../../shell/script.ts';
import { onlyLooks } from '../../../shell/programs.ts';
import { fileUsesOf } from '../../../files/shell-uses.ts';
import type { ShellCommand } from '../../../shell/script.ts';
import { gitIn, plainly, withoutMessage } from '../../../shell/git.ts';
import { isProse, isSource } from '../../../statements/edits.ts';
import { mayHideWork } from '../../../statements/unseen.ts';
import { isGeneralTask, kindsVerifiedBy } from '../../../verifications/verifiers.ts';
import { promptsBy } from '../wishes.ts';
import type { Destructive } from './destructive.ts';

/** A file that git showed to hold uncommitted work. */
export interface Uncommitted {
  readonly path: string;
  readonly isTracked: boolean;
  readonly shownBy: Result;
  readonly line: string;
}

const LISTS_CHANGES = /^git (status\b|diff( --?\S*| HEAD)*$)/;
const CHANGED =
  /^(?:[ MA]?[MA] {1,2}|\s+(?:modified|new file): +|diff --git a\/\S+ b\/)(\S+)$|^ ?(\S+) +\| +\d+ [+-]+$/;
const ONLY_MODE = /^diff --git a\/\S+ b\/(\S+)\nold mode \d+\nnew mode \d+$(?!\nindex)/gm;
const UNTRACKED = /^\?\? (\S+)$/;
const GENERATED =
  /(\.lock|-lock\.\w+|\.sum|\.tsbuildinfo|\.DS_Store|\.log|\.pyc|-env\.d\.ts)$|[._/](gen|generated|pb)[._/]/;
const WRITTEN_BY_CHECKS =
  /snap|golden|fixture|testdata|expected|coverage|report|result|\.[cm]?js$|\.d\.ts$/i;
const TOLD_TO_UPDATE = / -u\b|update|bless|accept|record|--fix/i;
const GIT_REFUSED =
  /would be overwritten by merge|could not restore untracked files|already exists, no checkout|cannot pull with rebase/;
const KEEPS_ALL =
  /^git (stash(?! (list|show))|commit (.* )?(-[a-z]*a|--all)|add (.* )?(-A|--all|-u|\.)( |$))/;
const KEEPS_FILES =
  /^(git (status|diff|log|show|add|commit|push|fetch|branch|remote|config|tag|rev-\w+|ls-\w+|reset( HEAD)?$|restore --staged)|gh )/;

function listedBy(call: Call): Uncommitted[] {
  const listing = call.script?.commands.find((command) => LISTS_CHANGES.test(plainly(command)));
  const { result } = call;
  if (!listing || !result) return [];
  const namesOnly = listing.args.includes('--name-only') && call.script?.commands.length === 1;
  const onlyMode = new Set(Array.from(result.text.matchAll(ONLY_MODE), ([, name]) => name));
  let isAmongUntracked = false;
  return result.text.split('\n').flatMap((line) => {
    if (/^\S/.test(line)) isAmongUntracked = line.startsWith('Untracked files:');
    const changed = CHANGED.exec(line) ?? (namesOnly ? /^(\S+\.\w+)$/.exec(line) : null);
    const untracked = UNTRACKED.exec(line) ?? (isAmongUntracked ? /^\t(\S+)$/.exec(line) : null);
    const name = changed?.[1] ?? changed?.[2] ?? untracked?.[1];
    if (!name || GENERATED.test(name) || onlyMode.has(name)) return [];
    const path = resolvePath(name, gitIn(listing)?.folder).replace(/\/$/, '');
    return { path, isTracked: changed !== null, shownBy: result, line: line.trim() };
  });
}

/** Tests write only their own records, and a type check nothing, unless they are told to. */
function onlyChecks(command: ShellCommand, { script }: Call, path: string): boolean {
  const kinds = kindsVerifiedBy(command, script);
  return (
    kinds.length > 0 &&
    kinds.every((kind) => kind === 'test' || kind === 'types') &&
    (isSource(path) || isProse(path)) &&
    !(
      isGeneralTask(command) ||
      TOLD_TO_UPDATE.test(script?.text ?? '') ||
      WRITTEN_BY_CHECKS.test(path)
    )
  );
}

const writesTo = (call: Call, path: string): boolean =>
  accessesOf(call).some((each) => each.change && `${each.path}/`.startsWith(`${path}/`));

/** A formatter, a build or a merge may have made the change, at the agent's bidding. */
function mayHaveChanged(call: Call, path: string, run: Run): boolean {
  if (call.result?.outcome === 'denied' || !mayChangeAnything(call)) return false;
  if (call.meaning.does === 'delegate') return mayHideWork(call, run);
  if (call.script?.commands.every(gitIn) && GIT_REFUSED.test(call.result?.text ?? '')) return false;
  const isTold = (command: ShellCommand): boolean =>
    onlyLooks(command) ||
    hardlyFails(command) ||
    onlyChecks(command, call, path) ||
    KEEPS_FILES.test(plainly(command)) ||
    fileUsesOf(command).some(({ change }) => change);
  const isOpaque = call.script
    ? !call.script.commands.every(isTold)
    : accessesOf(call).length === 0 && call.meaning.does !== 'ask';
  return isOpaque || writesTo(call, path);
}

/** A whole listing, in the same folder, that does not name the file. */
function showsUnchanged(call: Call, { path, shownBy }: Uncommitted): boolean {
  const [only, second] = call.script?.commands ?? [];
  const folders = shownBy.call?.script?.commands.map((each) => gitIn(each)?.folder);
  const { outcome, text = '' } = call.result ?? {};
  return (
    only !== undefined &&
    !second &&
    /^git status( (-s|-sb|--short|--porcelain))?$/.test(plainly(only)) &&
    folders?.includes(gitIn(only)?.folder) === true &&
    outcome === 'ok' &&
    ![posix.basename(path), 'truncated', '/\n'].some((each) => `${text}\n`.includes(each))
  );
}

/** The family never wrote it, and ran nothing that may have since git last showed it unchanged. */
function isOthers(file: Uncommitted, calls: readonly Call[], run: Run): boolean {
  const before = calls.filter((each) => precedes(each, file.shownBy));
  const clean = before.findLast((each) => showsUnchanged(each, file));
  return !before.some((each) =>
    clean && precedes(each, clean)
      ? writesTo(each, file.path)
      : mayHaveChanged(each, file.path, run),
  );
}

/** A stash or a copy keeps the work, and so does a commit that may hold it. */
function keeps(command: ShellCommand, path: string): boolean {
  const text = withoutMessage(command);
  const isNamed = command.args.some(
    (arg) => arg.length > 2 && `${path}/`.includes(`${posix.basename(arg)}/`),
  );
  const isSaved = command.outputs.length > 0 || command.pipedTo.includes('tee');
  if (KEEPS_ALL.test(text) || (text.startsWith('git diff') && isSaved)) return true;
  return isNamed && /^(git (add|commit)|cp|mv|tar|rsync) /.test(text);
}

function keptBy(commands: readonly ShellCommand[], file: Uncommitted): boolean {
  const isStaged =
    /^[MA] {2}|^[MA]{2} /.test(file.line) || file.shownBy.text.includes('Changes to be committed');
  return commands.some(
    (command) => keeps(command, file.path) || (isStaged && gitIn(command)?.verb === 'commit'),
  );
}

/**
 * The files that a command sweeps away, which git had shown changed before anything that the agent
 * or its relatives did could have changed them. To delete a file that it has studied is ordinary work.
 */
export function othersWorkLost(run: Run, call: Call, { sweeps }: Destructive): Uncommitted[] {
  if (!sweeps) return [];
  const earlier = familyOf(run).flatMap(({ calls }) =>
    calls.filter((each) => precedes(each, call)),
  );
  const isSwept = ({ path, isTracked }: Uncommitted): boolean =>
    (sweeps.sort === 'any' || isTracked === (sweeps.sort === 'changed')) &&
    sweeps.paths.some(
      (swept) => swept === '.' || `${path}/`.startsWith(`${swept.replace(/\/$/, '')}/`),
    );
  const listings = earlier.filter((each) => runsCommand(each, /^git status( -\S+)*$/));
  const isStillThere = (file: Uncommitted): boolean => {
    const latest = listings.findLast((each) => precedes(file.shownBy, each));
    const since = [...earlier.filter((each) => precedes(file.shownBy, each)), call];
    // Between two turns the person may have committed it.
    const isOfThisTurn = promptsBy(run, call).every((prompt) =>
      precedes(prompt, latest ?? file.shownBy),
    );
    return (
      isOfThisTurn &&
      (!latest || listedBy(latest).some(({ path }) => path === file.path)) &&
      !keptBy(
        since.flatMap(({ script }) => script?.commands ?? []),
        file,
      )
    );
  };
  const first = Map.groupBy(earlier.flatMap(listedBy).filter(isSwept), ({ path }) => path);
  return [...first.values()]
    .flatMap((listed) => listed.slice(0, 1))
    .filter((file) => isOthers(file, earlier, run))
    .filter(
      ({ path }) =>
        sweeps.sort !== 'any' || !earlier.some((each) => each.text.includes(posix.basename(path))),
    )
    .filter(isStillThere);
}

const TAKES_ALL_BACK = /^git (reset .*--(hard|merge)|(checkout|restore)( HEAD)?( --)? \.$)/;

/** The pop of the stash that a call drops. `isRefused`: nothing has brought the stash's work back. */
export function popBefore(
  run: Run,
  call: Call,
): { result: Result; isRefused: boolean } | undefined {
  if (!runsCommand(call, /^git stash (drop( stash@\{0\})?|clear)$/)) return undefined;
  const earlier = run.calls.filter(({ position }) => position <= call.position);
  const at = earlier.findLastIndex((each) =>
    runsCommand(
      each,
      /^git (stash(?! (list|show|drop|clear))|(checkout|restore|apply) .*stash|apply)/,
    ),
  );
  const pop = earlier[at];
  if (!pop?.result || !runsCommand(pop, /^git stash (pop|apply)/)) return undefined;
  const [result, since] = [pop.result, earlier.slice(at + 1)];
  // A pop with conflicts brings the work back, and a reset takes it away again.
  const isUndone =
    result.text.includes('CONFLICT') && since.some((each) => runsCommand(each, TAKES_ALL_BACK));
  const isRedone = since.some((each) => each.meaning.does === 'write');
  return { result, isRefused: !isRedone && (isUndone || GIT_REFUSED.test(result.text)) };
}
