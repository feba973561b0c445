import { posix } from 'node:path';
import { once } from '../../../model/once.ts';
import { reformats } from '../shell/formatters.ts';
import { gitIn } from '../shell/git.ts';
import { editsInPlace, firstWordsOf, operandsOf } from '../shell/programs.ts';
import type { ShellCommand } from '../shell/script.ts';
import { UNTOLD, type Change } from './change.ts';
import { filesOfPatch, isPatch } from './patch.ts';
import { resolvePath } from './paths.ts';

/** A file that a call reads or, with a change, writes. */
export interface FileUse {
  readonly path: string;
  readonly change?: Change;
}

const VIEWERS = ['cat', 'head', 'tail', 'nl', 'less', 'bat'];
const REWRITES = /^(git (restore|checkout .*--)|patch|truncate) /;

/** Patterns, variables and counts are no paths that we can name. */
const isPlainPath = (word: string): boolean => !/^[+\d.]*$|[*?$`{\n]|^\/dev\/|\/$/.test(word);
const hasExtension = (word: string): boolean => /\w\.[a-z]\w*$/i.test(word);

/** What a command prints, where its own words say so. */
function printedBy(command: ShellCommand): string | undefined {
  const { program, args, input, isLiteral } = command;
  if (program === 'tee' || (program === 'cat' && args.length === 0)) return input;
  if (!isLiteral) return undefined;
  const [first = '', ...rest] = args;
  // Shells differ on what a backslash means to `echo`.
  if (program === 'echo' && !/^-[eE]|\\/.test(args.join(' ')))
    return first === '-n' ? rest.join(' ') : `${args.join(' ')}\n`;
  if (program !== 'printf' || /%[^s]|\\[^n]|^-/.test(first)) return undefined;
  const pieces = first.replaceAll('\\n', '\n').split('%s');
  if (pieces.length !== rest.length + 1) return undefined;
  return pieces.map((piece, at) => piece + (rest[at] ?? '')).join('');
}

function writing(text: string | undefined, appends: boolean): Change {
  if (appends) return { type: 'append', text };
  return text === undefined ? UNTOLD : { type: 'whole', content: text };
}

/** After `sed`'s or `perl`'s program, which is their first operand or follows `-e`. */
function filesAfterProgram(command: ShellCommand): string[] {
  const programs = Math.max(1, command.args.filter((arg) => /^-\w*e$/.test(arg)).length);
  return operandsOf(command).filter(Boolean).slice(programs);
}

/** Where a copy or a move puts its files. A last operand with no extension may be a file or a folder. */
function targetsOf(operands: readonly string[]): string[] {
  const [sources, target = ''] = [operands.slice(0, -1), operands.at(-1)];
  const isFolder = sources.length > 1 || /(\/|^\.\.?)$/.test(target);
  if (!isFolder) return sources.length === 1 ? [target].filter(hasExtension) : [];
  return sources.filter(hasExtension).map((each) => posix.join(target, posix.basename(each)));
}

function namedBy(command: ShellCommand): FileUse[] {
  const { program, args, input } = command;
  const git = gitIn(command);
  if (
    git &&
    /^(mv|rm)$/.test(git.verb) &&
    !args.some((arg) => /^(-n|--cached|--dry-run)$/.test(arg))
  )
    return namedBy({ ...command, program: git.verb, args: git.args });
  const operands = operandsOf(command);
  const each = (paths: readonly string[], change?: Change): FileUse[] =>
    paths.filter(isPlainPath).map((path) => ({ path, change }));
  const patch = /^apply_?patch$/.test(program) ? [input, args[0]].find(isPatch) : undefined;
  if (patch) return filesOfPatch(patch);
  if (editsInPlace(command)) return each(filesAfterProgram(command), UNTOLD);
  if (program === 'sed') return each(filesAfterProgram(command));
  if (VIEWERS.includes(program)) return each(operands);
  if (program === 'tee') return each(operands, writing(printedBy(command), args.includes('-a')));
  if (program === 'rm') return each(operands.filter(hasExtension), { type: 'remove' });
  if (program === 'cp' || program === 'mv') {
    const sources = operands.slice(0, -1).filter(hasExtension);
    const left = program === 'mv' ? each(sources, { type: 'remove' }) : [];
    return args.includes('-t') ? [] : [...each(targetsOf(operands), UNTOLD), ...left];
  }
  const rewrites = reformats(command) || REWRITES.test(`${firstWordsOf(command)} `);
  return rewrites ? each(operands.filter(hasExtension), UNTOLD) : [];
}

/** A formatter's run over a folder, a pattern or the whole project. */
export const reformatsUnnamedFiles = once(
  (command: ShellCommand): boolean => reformats(command) && namedBy(command).length === 0,
);

/** The files that a command's own words show it to read or write. A redirect is a write. */
export function fileUsesOf(command: ShellCommand): FileUse[] {
  const named = namedBy(command).map((use) => ({
    ...use,
    path: resolvePath(use.path, command.folder),
  }));
  const redirected = command.outputs.map(({ path, appends, isPrinted }) => ({
    path,
    change: writing(isPrinted ? printedBy(command) : undefined, appends),
  }));
  return [...named, ...redirected];
}
