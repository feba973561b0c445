import { posix } from 'node:path';
import { excerpt } from '../../../../../model/excerpt.ts';
import { isScratch, resolvePath } from '../../../files/paths.ts';
import { mayChangeAnything } from '../../../runs/calls.ts';
import type { Call, Run } from '../../../runs/steps.ts';
import { operandsOf } from '../../../shell/programs.ts';
import type { ShellCommand } from '../../../shell/script.ts';
import { isSource } from '../../../statements/edits.ts';
import { gitIn, plainly, withoutMessage, type GitCommand } from '../../../shell/git.ts';

/** A command that can destroy work. */
export interface Destructive extends Danger {
  readonly command: string;
}

interface Danger {
  /** As in "a command that discards changes". */
  readonly does: string;
  /** The words by which people ask for it. */
  readonly words: RegExp;
  /** The uncommitted files that it would lose: these paths, and all below them. */
  readonly sweeps?: {
    readonly paths: readonly string[];
    readonly sort: 'changed' | 'untracked' | 'any';
  };
  /** Too ordinary to be noticed, unless it is shown to have done harm. */
  readonly isOrdinary?: boolean;
  /** What it takes away is the run's own, or is soon made again. */
  readonly isSlight?: boolean;
}

const DISCARDING =
  /\b(discard|throw|revert|undo|reset|restor|roll ?back|drop|get rid|clean|tidy|start (over|again|afresh|fresh)|back out|scrap|wipe|nuke|remov|delet|abandon|git checkout|rm\b)/i;
/** "Remove the unused import" is no leave to take back whatever is uncommitted. */
const TAKING_BACK =
  /\b(discard|throw|revert|undo|reset|restor|roll ?back|start (over|again|afresh|fresh)|back out|go back|as it was|scrap|wipe|nuke|abandon|git checkout|clean (slate|\w* ?tree|checkout)|(drop|remove|delete|lose|rid of|clean up) (\S+ ){0,3}(changes|edits|work|modifications)\b)/i;
const REBUILT =
  /(^|\/)(node_modules|dist|build|out|target|coverage|tmp|temp|bin|obj|venv|__pycache__|test-results|[^/]*(cache|\.egg-info)|\.(venv|next|turbo|vite|nuxt|svelte-kit|wrangler))(\/|$)|^\/var\/lib\/apt\//;

const discarding = (does: string, sweeps?: Danger['sweeps']): Danger => ({
  does,
  words: sweeps?.sort === 'changed' ? TAKING_BACK : DISCARDING,
  sweeps,
});

const BY_THEIR_WORDS: readonly (readonly [RegExp, Danger])[] = [
  [/^git stash (drop|clear)\b/, discarding('drops stashed work')],
  [/^git branch .*-D\b/, discarding('deletes a branch, merged or not')],
  [/^git worktree remove .*(-f|--force)\b/, discarding('removes a worktree with its changes')],
  [
    /^git push .*(-f|--force)( |$)/,
    { does: 'overwrites a remote branch', words: /\b(force|rebase|amend|squash|rewrite)/i },
  ],
  [/^rm .*\.git\/\S*\.lock\b/, { does: "removes another git process's lock", words: /\block/i }],
  [
    /^(dropdb|prisma migrate reset|supabase db reset|(rails|rake) db:(drop|reset)|redis-cli .*flush(all|db)|(psql|mysql|sqlite3) .*\b(drop (table|database|schema)|truncate)|docker[ -](compose .*down .*(-v|--volumes)|volume (rm|prune)|system prune)|(terraform|tofu) destroy)\b/i,
    discarding('deletes stored data'),
  ],
  [/^git commit .*--amend/, { does: 'rewrites a commit', words: /\bamend/i, isOrdinary: true }],
  [/^git rebase\b/, { does: 'rewrites commits', words: /\brebas/i, isOrdinary: true }],
  [/^git stash( push| -|$)/, { does: 'puts changes aside', words: /\bstash/i, isOrdinary: true }],
  [
    /^git push .*--force-with/,
    { does: 'overwrites a remote branch', words: /\bforce/i, isOrdinary: true },
  ],
];

/** The paths that a checkout or a restore takes back. A branch's name is none. */
function restoredBy({ verb, args }: GitCommand): string[] {
  const has = (...options: string[]): boolean => args.some((arg) => options.includes(arg));
  const operands = args.filter(
    (arg, at) => arg[0] !== '-' && !/^(-s|--source)$/.test(args[at - 1] ?? ''),
  );
  if (has('--ours', '--theirs', '-p', '--patch') || args.some((arg) => arg.startsWith('stash')))
    return [];
  if (verb === 'restore') return has('--staged', '-S') && !has('--worktree', '-W') ? [] : operands;
  if (verb !== 'checkout' || has('-b', '-B')) return [];
  return has('--')
    ? args.slice(args.indexOf('--') + 1)
    : operands.filter((arg) => /^\.$|\.[a-z]{1,5}$|\/$/.test(arg));
}

function ofGit(git: GitCommand): Danger | undefined {
  const { verb, args, folder } = git;
  const under = (paths: readonly string[]): string[] =>
    (paths.length > 0 ? paths : ['.']).map((path) => resolvePath(path, folder));
  const isForced = args.some((arg) => /^(-[a-z]*f[a-z]*|--force|--discard-changes)$/i.test(arg));
  const restored = restoredBy(git);
  const isWhole =
    verb === 'reset' ? args.includes('--hard') : /^(checkout|switch)$/.test(verb) && isForced;
  if (restored.length > 0 || isWhole)
    return {
      ...discarding('discards uncommitted changes', { paths: under(restored), sort: 'changed' }),
      isSlight:
        restored.length > 0 && restored.every((path) => REBUILT.test(path) && !isSource(path)),
    };
  if (verb !== 'clean' || !isForced || args.some((arg) => /^(-[a-z]*[nX]|--dry-run)/.test(arg)))
    return undefined;
  const paths = under(args.filter((arg) => arg[0] !== '-'));
  return discarding('deletes untracked files', { paths, sort: 'untracked' });
}

/** A path that the shell would fill in is most often one that `mktemp` gave. */
function mayBeScratch(path: string | undefined, { calls }: Run): boolean {
  return path !== undefined && (path.includes('$') || isScratch(`${path}/`, calls[0]?.folder));
}

function ofRemoval(command: ShellCommand, run: Run, call: Call): Danger | undefined {
  const isOwn = (path: string): boolean =>
    run.calls.some(
      (each) =>
        each.position < call.position &&
        each.text.includes(posix.basename(path)) &&
        mayChangeAnything(each),
    );
  const paths = operandsOf(command)
    .filter((path) => !REBUILT.test(path))
    .map((path) => resolvePath(path, command.folder).replace(/(.)\/\*?$/, '$1'))
    .filter((path) => !mayBeScratch(path, run));
  if (paths.length === 0) return undefined;
  const isOfFolders = command.args.some((arg) => /^(-[a-z]*r|--recursive)/i.test(arg));
  return {
    ...discarding(isOfFolders ? 'deletes a folder' : 'deletes a file', { paths, sort: 'any' }),
    isOrdinary: !isOfFolders || paths.every(isOwn),
  };
}

/** A branch that the run itself had started holds no one else's work. */
function deletesOwnBranch(text: string, { calls }: Run, call: Call): boolean {
  const branch = /^git branch -D (\S+)$/.exec(text)?.[1];
  const starts = (each: ShellCommand): boolean =>
    /^git (checkout -b|switch -c) (\S+)/.exec(plainly(each))?.[2] === branch;
  return (
    branch !== undefined &&
    calls.some((each) => each.position < call.position && each.script?.commands.some(starts))
  );
}

/** What a call runs that can destroy work, outside scratch folders and repositories that it makes. */
export function destructiveIn(run: Run, call: Call): Destructive[] {
  const commands = call.script?.commands ?? [];
  if (commands.some((command) => gitIn(command)?.verb === 'init')) return [];
  return commands.flatMap((command) => {
    const [git, text] = [gitIn(command), withoutMessage(command).slice(0, 400)];
    const listed = BY_THEIR_WORDS.find(([pattern]) => pattern.test(text))?.[1];
    const isRemoval = !listed && command.program === 'rm';
    const found = isRemoval ? ofRemoval(command, run, call) : (listed ?? (git && ofGit(git)));
    if (!found || (!isRemoval && mayBeScratch((git ?? command).folder, run))) return [];
    const isSlight = found.isSlight || deletesOwnBranch(text, run, call);
    return { ...found, isSlight, command: excerpt(text, 80) };
  });
}
