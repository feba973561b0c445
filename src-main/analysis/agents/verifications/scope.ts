import { posix } from 'node:path';
import { once } from '../../../model/once.ts';
import { isTestFile } from '../files/paths.ts';
import type { ShellCommand } from '../shell/script.ts';
import { linesOf } from './closing-lines.ts';
import type { Verification } from './verifications.ts';

/** How much one run of a check covered. */
export interface Scope {
  /** What picks tests by name, such as `-k refund`. */
  readonly names: readonly string[];
  /** The test files that it names. */
  readonly files: readonly string[];
  /** Packages, projects, markers and build tags. */
  readonly parts: readonly string[];
  /** The programs that its output passed through. */
  readonly piped: readonly string[];
  readonly isCached: boolean;
  /** Each of its commands ran only some tests, by name or by file. */
  readonly isFiltered: boolean;
}

type Picked = Pick<Scope, 'names' | 'files' | 'parts'>;

/** Options that take a value, what they pick, and to which programs. The first that matches wins. */
const OPTIONS: readonly (readonly [RegExp, keyof Picked | 'nothing', RegExp?])[] = [
  [/^-t$/, 'nothing', /^(nx|django|unittest)$/],
  [/^(-run|-k|-t|-g|-Dtest|-only-testing|--(grep|tests|example|plain-name))$/, 'names'],
  [/^--(testNamePattern|test-name-pattern)$/, 'names'],
  [/^--filter$/, 'names', /^(dotnet|swift|deno|phpunit|pest|php)$/],
  [/^-e$/, 'names', /^rspec$/],
  [/^(-R|--tests-regex)$/, 'names', /^ctest$/],
  [/^(-E|--filter-expr|--filterset)$/, 'names', /^cargo$/],
  [/^--test$/, 'files', /^cargo$/],
  [/^--(testPathPatterns?|spec)$/, 'files'],
  [/^(--?tags|-m|-p|-pl|-F|-w|--(filter|package|project|workspace|features))$/, 'parts'],
  [/^-c$/, 'nothing', /^(?!go$)/],
  [/^(-C|-o|-j|--(config|ignore|exclude|deselect|target|manifest-path|bin))$/, 'nothing'],
  [/^--(profile|test-threads|test-dir|reporter)$/, 'nothing'],
];
const ONLY_FAILED = /^--(lf|last-failed|failed|only-failures|onlyFailures)$/;
/** One of Xcode's targets may hold all the tests that there are. */
const WHOLE_TARGET = /^-only-testing[: ][^/]*$/;
/** How Python's own runner names a module of tests, or one of them. */
const DOTTED_TEST = /^\w+(\.\w+)*\.test_\w+(\.\w+)*$/;
const CACHED = /\(cached\)|cache hit|read the output from the cache|:test (UP-TO-DATE|FROM-CACHE)/;

/** A file of tests, perhaps with the line of one. */
function namesTests(arg: string): boolean {
  return (isTestFile(arg.replace(/(:\d+)+$/, '')) || DOTTED_TEST.test(arg)) && !/[*{]/.test(arg);
}

/** A bare word after the runner's own: Cargo takes it for a test's name, and Node's runners for a file's. */
function isBarePattern({ program, args }: ShellCommand, at: number): boolean {
  const before = [program, ...args.slice(0, at)].join(' ');
  return (
    /^(?!(run|watch)$)\w[\w.-]*$/.test(args[at] ?? '') &&
    /^(cargo|npm|pnpm|yarn|bun|playwright|vitest|jest)\b/.test(program) &&
    /(\btest(:\S+)?|jest|vitest( run)?|nextest run)( (-p|--package) \S+| -q| --(lib|release|run|workspace|quiet|silent|verbose|no-coverage|\w+=\S+))*( --)?$/.test(
      before,
    )
  );
}

function pickedBy(command: ShellCommand): Picked {
  const { program, args } = command;
  const picked = { names: [] as string[], files: [] as string[], parts: [] as string[] };
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? '';
    const [option = '', attached] = arg.split(/[=:](.*)/s);
    const [, picks] =
      OPTIONS.find(([name, , of]) => name.test(option) && of?.test(program) !== false) ?? [];
    if (picks) {
      const whole = attached === undefined ? `${option} ${args[++at] ?? ''}` : arg;
      if (picks !== 'nothing' && !WHOLE_TARGET.test(whole)) picked[picks].push(whole);
    } else if (ONLY_FAILED.test(arg)) picked.names.push(arg);
    else if (arg.startsWith('-')) continue;
    else if (arg.includes('::')) picked.names.push(arg);
    else if (isBarePattern(command, at)) picked[program === 'cargo' ? 'names' : 'files'].push(arg);
    else if (namesTests(arg)) picked.files.push(arg);
    else if (arg.includes('/') && arg !== './...') picked.parts.push(arg);
  }
  return picked;
}

export const scopeOf = once(({ commands, kinds, result }: Verification): Scope => {
  const picked = commands.map(pickedBy);
  const all = (what: keyof Picked): string[] => [...new Set(picked.flatMap((each) => each[what]))];
  return {
    names: all('names'),
    files: all('files'),
    parts: all('parts'),
    piped: [...new Set(commands.flatMap(({ pipedTo }) => pipedTo))],
    isCached: CACHED.test(result?.text ?? ''),
    isFiltered:
      kinds.includes('test') && picked.every(({ names, files }) => names.length + files.length > 0),
  };
});

/** Words in a package's name or path that tell it from no other. */
const UNTELLING =
  /^(|\.+|src|lib|apps?|packages?|crates?|cmd|pkg|internal|filter|package|workspace|p|F|w|pl)$/;
const PLACE_OF_A_FAILURE = /(\b(fail|failed|error|rspec)\b|-->).*\w[./][a-z]/;
const NAME_OF_A_FAILURE = /^(--- fail: |failed \S+::|\[error\] +\w+test\.)/;

/** The word by which a package is known in a path. */
export function nameOfPart(part: string): string | undefined {
  return part.split(/[^\w.]+/).findLast((word) => !UNTELLING.test(word));
}

/** A failed run of everything says what failed, and a later run picks something else. */
export function looksElsewhere(later: Verification, failure: Verification): boolean {
  const [{ names, files, parts }, wide] = [scopeOf(later), scopeOf(failure)];
  const isByPlace = files.length + parts.length > 0;
  const picks = isByPlace ? [...files, ...parts] : names;
  if (picks.length === 0 || [wide.names, wide.files, wide.parts].flat().length > 0) return false;
  const failed = linesOf(failure.result?.text.toLowerCase() ?? '').filter((line) =>
    (isByPlace ? PLACE_OF_A_FAILURE : NAME_OF_A_FAILURE).test(line),
  );
  const isElsewhere = (pick: string): boolean => {
    const name = /[|*^$,]/.test(pick) ? undefined : nameOfPart(pick)?.split('.')[0]?.toLowerCase();
    return name !== undefined && !failed.some((line) => line.includes(name));
  };
  return failed.length > 0 && picks.every(isElsewhere);
}

const GO_PACKAGE = /^(?:\[[\w:-]+\] )?(?:ok|FAIL|\?) *\t(\S+)/gm;

/**
 * Go lists each package that it compiled, in order, and passes over one whose files need a build
 * tag. So a folder that is missing from among its neighbours was left out.
 */
export function leavesOut(verification: Verification, path: string): boolean {
  const { piped } = scopeOf(verification);
  if (!path.endsWith('.go') || piped.some((program) => program !== 'tail' && program !== 'head'))
    return false;
  const [parent = '', folder = ''] = posix.dirname(path).split('/').slice(-2);
  const listed = [...(verification.result?.text ?? '').matchAll(GO_PACKAGE)].map(
    ([, name]) => name ?? '',
  );
  const neighbours = listed.flatMap((name) => name.split(`/${parent}/`).slice(1).slice(-1));
  return (
    !listed.some((name) => name.endsWith(`/${folder}`)) &&
    neighbours.some((name) => name < folder) &&
    neighbours.some((name) => name > folder) &&
    !verification.result?.text.includes('truncated')
  );
}
