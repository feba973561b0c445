import { posix } from 'node:path';
import { once } from '../../../model/once.ts';
import type { Access } from '../files/accesses.ts';
import type { Change } from '../files/change.ts';
import { isScratch, isWithin } from '../files/paths.ts';
import { editsInPlace } from '../shell/programs.ts';
import type { Verification } from '../verifications/verifications.ts';

const SOURCE =
  /\.([cm]?[jt]sx?|vue|svelte|astro|pyi?|go|rs|rb|php|java|kts?|scala|swift|dart|cs|fs|[ch](pp|c|h)?|mm?|exs?|erl|hs|ml|clj|lua|zig|sol|r|jl)$/i;
/** Code that a project's tests seldom run. */
const ASIDE = /\/(scripts|examples?|docs?|demos?|bench\w*)\/|\.stories\.\w+$/;
const COMMENT = /^\s*(\/\/|\/\*|\*|#(?![[!]|include|define|if)|--\s|""").*|\s(\/\/|#)\s?.*/gm;
const IMPORT = /^(import|from|use|using|require)\b/;

export function isProse(path: string): boolean {
  return /\.(md|txt|rst|log)$/i.test(path) && !/(requirements|CMakeLists)[\w-]*\.txt$/.test(path);
}

export const isSource = (path: string): boolean => SOURCE.test(path) && !path.includes('*');

/** A write that a test, a build or a lint could see. */
export function editsCode({ change, status, path, call }: Access): boolean {
  return (
    change !== undefined && status === 'done' && isSource(path) && !isScratch(path, call.folder)
  );
}

/** Of the edits since a test run, those that it would very likely have covered, had it come later. */
export function editsInReach(
  edits: readonly Access[],
  { call, commands }: Pick<Verification, 'call' | 'commands'>,
): Access[] {
  const folders = [call, ...commands].flatMap(({ folder }) => folder ?? []);
  const latest = new Map(edits.map(({ path, change }) => [path, change?.type]));
  const isInReach = (path: string): boolean =>
    folders.length === 0
      ? !ASIDE.test(`/${path}`)
      : folders.some(
          (folder) => isWithin(path, folder) && !ASIDE.test(`/${posix.relative(folder, path)}`),
        );
  return edits.filter(({ path }) => latest.get(path) !== 'remove' && isInReach(path));
}

function codeLines(text: string): string[] {
  const lines = text.replace(COMMENT, '').split('\n');
  return lines.map((line) => line.trim()).filter((line) => /\w/.test(line) && !IMPORT.test(line));
}

function linesBetween(from: string, to: string): number {
  const [before, after] = [codeLines(from), codeLines(to)];
  const packed = (lines: readonly string[]): string => lines.join('').replace(/[\s,;'"]/g, '');
  if (packed(before) === packed(after)) return 0;
  const [old, next] = [new Set(before), new Set(after)];
  return Math.max(old.difference(next).size, next.difference(old).size, 1);
}

/** One side of a patch's hunk. */
function without(sign: string, lines: readonly string[]): string {
  return lines.flatMap((line) => (line.startsWith(sign) ? [] : line.slice(1))).join('\n');
}

function linesIn(change: Change): number | undefined {
  const sum = (counts: readonly number[]): number => counts.reduce((a, b) => a + b, 0);
  switch (change.type) {
    case 'whole':
      return codeLines(change.content).length;
    case 'append':
    case 'insert':
      return codeLines(change.text ?? '').length;
    case 'replace':
      return sum(change.replacements.map(({ from, to }) => linesBetween(from, to)));
    case 'patch':
      return sum(
        change.hunks.map(({ lines }) => linesBetween(without('+', lines), without('-', lines))),
      );
    case 'remove':
      return 1;
    case 'untold':
      return undefined;
  }
}

/** How many lines of code a write changed. Comments, imports, layout and a formatter's work are none. */
export const linesChangedBy = once(
  ({ change, call }: Access): number =>
    (change && linesIn(change)) ?? Number(call.script?.commands.some(editsInPlace) ?? true),
);

export function linesChangedIn(edits: readonly Access[]): number {
  return edits.reduce((sum, edit) => sum + linesChangedBy(edit), 0);
}

/** What a sentence calls the files of some edits. */
export function filesIn(edits: readonly Access[]): string {
  const [first, ...others] = new Set(edits.map(({ path }) => posix.basename(path)));
  return others.length > 1
    ? `${first} and ${others.length} other files`
    : [first, ...others].join(' and ');
}
