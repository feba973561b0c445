import { firstWordsOf } from './programs.ts';
import type { ShellCommand } from './script.ts';

const FORMATTER =
  /^(prettier|black|isort|gofmt|goimports|rustfmt|(biome|cargo|dart|deno|go|mix|ruff) (fmt|format)) /;
const PRINTS_UNLESS_TOLD = /^(prettier|gofmt|goimports|biome) /;
const LINTER_THAT_FIXES = /^(eslint|ruff|biome) /;
const TOLD_TO_WRITE = / (-w|--write|--fix)\b/;
const ONLY_CHECKS = / --(check|diff)\b/;
const FORMATTING_TASK = /^\w+ (run )?(format|fmt|fix|lint:fix)(?!\S*check)\b/;

const wordsOf = (command: ShellCommand): string => `${firstWordsOf(command)} `;

/** A program that lays code out, and does nothing else. */
export const isFormatter = (command: ShellCommand): boolean => FORMATTER.test(wordsOf(command));

/** A formatter, a linter or a project's task that rewrites code where it lies. */
export function reformats(command: ShellCommand): boolean {
  const words = wordsOf(command);
  if (ONLY_CHECKS.test(words)) return false;
  if (!FORMATTER.test(words))
    return (
      FORMATTING_TASK.test(words) || (LINTER_THAT_FIXES.test(words) && TOLD_TO_WRITE.test(words))
    );
  return !PRINTS_UNLESS_TOLD.test(words) || TOLD_TO_WRITE.test(words);
}
