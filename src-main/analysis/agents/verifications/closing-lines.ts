import { stripVTControlCharacters } from 'node:util';
import { anyPatternOf } from '../any-pattern.ts';
import type { VerificationKind } from './own-verifiers.ts';
import { FAULTS, LINE_PREFIX, SUMMARIES } from './runners.ts';

/** How a runner sums up. Of several such lines on one package or task, its last one counts. */
export interface ClosingLine {
  /** `task`: a task runner's word on whatever it started. */
  readonly kind: VerificationKind | 'task';
  readonly line: string;
  readonly hasFailed: boolean;
}

const RUNNERS = Object.entries(SUMMARIES).flatMap(([kind, summaries]) =>
  summaries.map(([closing, failure]) => ({ kind: kind as ClosingLine['kind'], closing, failure })),
);

/** Nearly every line is no summary, and one test says so. */
const ANY_CLOSING = anyPatternOf(RUNNERS.map(({ closing }) => closing));

const LONGEST_LINE = 400;

export function linesOf(output: string): string[] {
  return (output.includes('\x1b') ? stripVTControlCharacters(output) : output)
    .split(/[\r\n]+/)
    .map((line) => line.trim().slice(0, LONGEST_LINE))
    .filter(Boolean);
}

const withoutPrefix = (line: string): string => line.replace(LINE_PREFIX, '');

/** The most telling first. */
export function closingLinesIn(output: string): ClosingLine[] {
  const last = new Map<string, { rank: number; closing: ClosingLine }>();
  for (const whole of linesOf(output)) {
    const prefix = LINE_PREFIX.exec(whole)?.[0] ?? '';
    const line = whole.slice(prefix.length);
    if (!ANY_CLOSING.test(line)) continue;
    RUNNERS.forEach(({ kind, closing, failure }, rank) => {
      const match = closing.exec(line);
      if (!match) return;
      // A log level tells no package from another.
      const part = [/^\[[A-Z]+\]/.test(prefix) ? '' : prefix, match.groups?.['part']];
      const found = { kind, line: line.replace(/^=+ | =+$/g, ''), hasFailed: failure.test(line) };
      last.set([rank, ...part].join(), { rank, closing: found });
    });
  }
  return [...last.values()].sort((a, b) => a.rank - b.rank).map(({ closing }) => closing);
}

const SIGNS = Object.entries(FAULTS).map(([kind, signs]) => ({
  kind: kind as VerificationKind,
  sign: anyPatternOf(signs),
}));
const ANY_SIGN = anyPatternOf(Object.values(FAULTS).flat());

/** What follows the last line on which a runner says that its tests passed. A test may log any error. */
export function sinceLastPass(output: string): string[] {
  const lines = linesOf(output);
  const isPass = (line: string): boolean =>
    closingLinesIn(line).some(({ kind, hasFailed }) => kind === 'test' && !hasFailed);
  return lines.slice(lines.findLastIndex(isPass) + 1);
}

/** For each kind of check, the first line that names a fault which no pass has followed. */
export function faultsIn(output: string): ClosingLine[] {
  if (!linesOf(output).some((line) => ANY_SIGN.test(withoutPrefix(line)))) return [];
  const lines = sinceLastPass(output).map(withoutPrefix);
  const passesOnRetry = (line: string, at: number): boolean =>
    line.startsWith('FAIL ') && lines.includes(line.replace('FAIL', 'PASS'), at);
  return SIGNS.flatMap(({ kind, sign }) => {
    const line = lines.find((each, at) => sign.test(each) && !passesOnRetry(each, at));
    return line === undefined ? [] : { kind, line, hasFailed: true };
  });
}

/** Lines that name one failing test or one error, the most telling sort first. */
const NAMED_ERRORS = [
  /^(FAILED|ERROR) \S+::|^--- FAIL: |^(FAIL|ERROR): \w/,
  /\berror(\[E\d+\]| TS\d+| CS\d+): /,
  /\b\w*(Error|Exception): \S|panicked at|\((\w+::)*\w+Error\)$/,
  /^\S+\.(go|py):\d+:\d+: \S/,
];
const COMPLAINTS = [
  /^(?!npm warn|Script error|Exit code)(.*\b)?(error|fatal|panic)\b.{4}/i,
  /\b(fail(ed|ure|ing)?|denied|refused|not found|no such|cannot|unable)\b/i,
];

function firstLike(patterns: readonly RegExp[], lines: readonly string[]): string | undefined {
  return patterns
    .values()
    .map((pattern) => lines.find((line) => pattern.test(line)))
    .find(Boolean)
    ?.replace(/^\[(.*)\]$|^E {3,}(.*)|^\S+\.rb:\d+:in \S+: (.*)/, '$1$2$3');
}

export function namedErrorIn(output: string): string | undefined {
  return firstLike(NAMED_ERRORS, linesOf(output).map(withoutPrefix));
}

/** The one line of a failure's output that says most: a runner's verdict, or else an error. */
export function failureLine(output: string): string {
  const lines = linesOf(output.replace(/<\/?tool_use_error>/g, ''));
  const verdict = closingLinesIn(output).find(
    ({ kind, hasFailed }) => hasFailed && kind === 'test',
  );
  return verdict?.line ?? firstLike([...NAMED_ERRORS, ...COMPLAINTS], lines) ?? lines.at(-1) ?? '';
}
