import { once } from '../../../model/once.ts';
import type { Script } from '../runs/steps.ts';
import { commandsIn, type ShellCommand } from '../shell/script.ts';
import { VERIFICATION_KINDS, type VerificationKind, type Verifiers } from './own-verifiers.ts';

const GRADLE = String.raw`gradlew?(?: \S+)*?`;
const MAVEN = String.raw`mvnw?(?: \S+)*?`;

/** Patterns for the start of a command, as `program arg arg`. The first kind that matches wins. */
const COMMANDS: Record<VerificationKind, readonly string[]> = {
  types: [
    'tsc|tsgo|vue-tsc|svelte-check|(flow|deno|astro) check|nux[ti] typecheck',
    'mypy|pyright|basedpyright|(pyre|pyrefly|ty|cargo) check|phpstan|psalm|srb tc|steep check|mix dialyzer',
  ],
  lint: [
    '(es|ox|style|swift|kt|action|hado|yaml|markdown)lint|biome (check|lint|ci)|(next|ng|deno|expo) lint',
    '(prettier|oxfmt|black|isort|ruff format|(cargo|deno|terraform) fmt|mix format)( \\S+)*? --?check(-only)?',
    'prettier( \\S+)*? -c|ruff check|flake8|pylint|pyflakes|(pre-commit|prek) run',
    'go vet|golangci-lint run|staticcheck|cargo clippy|(dart|flutter) analyze|mix credo',
    `${MAVEN} (checkstyle|spotless|pmd):check|${GRADLE} \\S*(lint(?!Fix)\\w*|ktlint\\w*Check|spotless\\w*Check|detekt\\w*|checkstyle\\w+)`,
    'dotnet format( \\S+)*? --verify-no-changes|(buf|helm|sqlfluff) lint|tflint|detekt|terraform validate|shellcheck|rubocop|standardrb|phpcs',
  ],
  test: [
    'npm t|jest|vitest|mocha|ava|jasmine|karma start|cypress run|(node|tsx)( -\\S+)*? --test',
    '(playwright|ng|react-scripts|vp|mix|swift|dart|flutter|bazel|bazelisk|rails|lein|stack|cabal|forge|meson|hatch|terraform|dbt) test',
    'pytest|py\\.test|unittest|nose2|nosetests|tox|nox|django(-admin)? test',
    '(python \\S*)?(manage\\.py test|runtests\\.py)',
    'go test(?!( \\S+)* -c( |$))|gotestsum|ginkgo|cargo (test|nextest run|llvm-cov|insta test)|dotnet (test|vstest)|ctest',
    'rspec|(php \\S*)?(phpunit|pest|artisan test)|bats|busted|helm unittest|invoke-pester|zig (build )?test',
    `${MAVEN} (test|verify)|${GRADLE} (\\S*:)?(test\\w*|\\w+Test|check)|(sbt|xcodebuild)( \\S+)*? test\\w*`,
  ],
  build: [
    '(vite|next|nuxt|nest|astro|ng|parcel|react-scripts|swift|zig|bazel|flutter|stack|cabal|forge|nix|mkdocs) build|sphinx-build',
    'webpack|rollup|tsup|build|py_compile|compileall|go (build|test)|cargo build|javac|kotlinc|xcodebuild',
    `${MAVEN} (compile|test-compile|package|install)|${GRADLE} (\\S*:)?(build|assemble\\w*|compile\\w+)`,
    '(sbt|mix)( \\S+)*? compile|dotnet (build|publish)|msbuild|cmake --build|ninja',
    'g?make(?=( -[Cfj] \\S+| -\\S+| \\w+=\\S*)*$)',
  ],
};

const PATTERNS = Object.entries(COMMANDS).map(
  ([kind, patterns]) =>
    [kind as VerificationKind, new RegExp(`^(?:${patterns.join('|')})(?= |$)`)] as const,
);

const PACKAGE_MANAGER = /^(npm|pnpm|yarn|bun)$/;
const TASK_RUNNER =
  /^(npm|pnpm|yarn|bun|deno|turbo|nx|lerna|moon|rush|mise|g?make|just|task|rake|mage|poe|invoke|composer)$/;
/** Options of task runners whose value is no task. */
const VALUED = /^(-[CFfpj]|--(filter|dir|cwd|prefix|workspace|projects?|scope|exclude)|workspace)$/;
const RUNS_SEVERAL = /^(turbo|nx|g?make|just|task|rake)$/;
const RUNS_GOALS = /^(gradlew?|mvnw?)$/;
const NAMES_NO_GOAL = /^(-x|--exclude-task|--tests|-pl|-p)$/;
const ONLY_STARTS = /^(run|run-script|run-many|affected|foreach|workspaces|r|task|exec|x)$/;

/** What a task's name says that it does. The first that matches wins. */
const TASKS: readonly (readonly [VerificationKind, RegExp])[] = [
  ['types', /^(type[-_]?checks?|check[:_-]?types?|types|test:types|tsc|mypy|pyright)([:_-]|$)/],
  ['lint', /^(lint|vet|clippy|(format|fmt)[:_-]check|check[:_-](format|fmt|lint))([:_-]|$)/],
  ['test', /^(tests?|e2e|spec|check|verify|ci)([:_-]|$)/],
  ['build', /^(build|compile|all)([:_-]|$)/],
  ['test', /^[\w-]+[:_-](tests?|e2e)$/],
  ['lint', /^[\w-]+[:_-]lint$/],
];

/** A task that may run checks of every kind. */
const GENERAL_TASK = /^(check|verify|validate|ci|qa|all|pre-?(commit|push|flight))([:_-]|$)/;
const GENERAL_GOAL =
  /^(?!.* (-x test|-DskipTests))(gradlew? (.*[ :])?(build|check)|mvnw? (.* )?(package|install|verify))( |$)/;

/** Asking a runner about itself, installing it or leaving it to watch verifies nothing. */
const NO_VERDICT =
  / (--(version|help|init|list\w*|collect-only|co|dry-run|showConfig|watch\w*(?!\S*=false))|-h|\S*:(watch|dev))(?= |$)|^\w+ (i|install|add|remove|uninstall|view|info|ls|list|why|init|create)(?= |$)(?<!^mvnw? install)|^g?make( \S+)* -n\b|^(npm|bun) ci\b/;

/** These compile before they do anything else, so any success of theirs shows a sound build. */
const COMPILING =
  /^(cargo (run|test|build|check|clippy|nextest)|go (run|test|build|vet|install)|(dotnet|swift) (run|test|build|publish)|(mvnw?|gradlew?|sbt|xcodebuild|g?make)(?! clean$))\b/;

const MOST_WORDS = 12;

/** The program and its first arguments, without a version, a toolchain or a folder to start in. */
function wordsOf({ program, args }: ShellCommand): string[] {
  const own = program === 'go' && args[0] === '-C' ? args.slice(2) : args;
  const words = own.slice(0, MOST_WORDS).filter((arg) => !arg.startsWith('+'));
  return [program.replace(/(?<=.)@.*/, ''), ...words.map((arg) => arg.replace(/\s/g, '_'))];
}

/** What follows a task runner's own words and options: a task, or a program, and its arguments. */
function afterRunner(words: readonly string[]): readonly string[] {
  const [first = ''] = words;
  if (VALUED.test(first)) return afterRunner(words.slice(2));
  const isOwn = /^-|^\w+=/.test(first) || ONLY_STARTS.test(first);
  return isOwn ? afterRunner(words.slice(1)) : words;
}

function tasksIn([program = '', ...args]: readonly string[]): readonly string[] {
  if (!TASK_RUNNER.test(program) && !(program === 'node' && args[0] === '--run')) return [];
  const rest = afterRunner(args);
  const end = RUNS_SEVERAL.test(program) ? rest.findIndex((word) => word.startsWith('-')) : 1;
  return rest
    .slice(0, end < 0 ? undefined : end)
    .flatMap((word) => word.split(','))
    .map((task) => task.replace(/^.*#|^\/\/\S*?:/, ''));
}

function kindsOfWords(words: readonly string[]): VerificationKind[] {
  const line = words.join(' ');
  if (NO_VERDICT.test(line)) return [];
  const kindOfTask = (task: string): VerificationKind | undefined =>
    TASKS.find(([, name]) => name.test(task))?.[0];
  // Nx and Moon write a project's name before its task.
  const named = tasksIn(words).flatMap(
    (task) => kindOfTask(task) ?? kindOfTask(task.replace(/^[^:]*:/, '')) ?? [],
  );
  if (named.length > 0) return [...new Set(named)];
  const [program = '', ...goals] = words;
  if (RUNS_GOALS.test(program) && goals.length > 1)
    return [
      ...new Set(
        goals.flatMap((goal, at) =>
          NAMES_NO_GOAL.test(words[at] ?? '') ? [] : kindsOfWords([program, goal]),
        ),
      ),
    ];
  const kind = PATTERNS.find(([, pattern]) => pattern.test(line))?.[0];
  if (kind) return [kind];
  // `yarn jest` runs the program, where no script has that name.
  return PACKAGE_MANAGER.test(words[0] ?? '') ? kindsOfWords(afterRunner(words.slice(1))) : [];
}

const kindsKnownOf = once((command: ShellCommand) => kindsOfWords(wordsOf(command)));

export function kindsVerifiedBy(
  command: ShellCommand,
  script?: Script,
): readonly VerificationKind[] {
  const stated = script?.verifiers;
  const kinds = stated && VERIFICATION_KINDS.filter((kind) => isListed(command, stated, kind));
  return kinds?.length ? kinds : kindsKnownOf(command);
}

const listedCommands = once((lines: readonly string[]) =>
  lines.flatMap((line) => commandsIn(line, undefined).slice(0, 1)),
);

/** `scripts/ci.sh unit` is also run by `bash ./scripts/ci.sh unit -v`. */
function isListed(command: ShellCommand, stated: Verifiers, kind: VerificationKind): boolean {
  const spelling = ({ program, args }: ShellCommand): string =>
    `${[program, ...args].join(' ')} `.replace(/^(?:ba|z)?sh (?:\S*\/)?/, '');
  const lines = stated[kind];
  return (
    lines !== undefined &&
    listedCommands(lines).some((listed) => spelling(command).startsWith(spelling(listed)))
  );
}

export const runsATask = (command: ShellCommand): boolean => tasksIn(wordsOf(command)).length > 0;

/** The name of a task such as `check` or `ci` does not say which checks it runs. */
export function isGeneralTask(command: ShellCommand): boolean {
  const words = wordsOf(command);
  return (
    tasksIn(words).some((task) => GENERAL_TASK.test(task)) || GENERAL_GOAL.test(words.join(' '))
  );
}

/** What a command that is no verification itself may start: `docker exec web pytest`, `python test_a.py`. */
export function kindsLaunchedBy(command: ShellCommand): VerificationKind[] {
  const { program, args, spelled } = command;
  if (isGeneralTask(command)) return [...VERIFICATION_KINDS];
  if (
    kindsKnownOf(command).length > 0 ||
    /^(git|gh|pip\d?|npm|yarn|pnpm|uv|apt(-get)?|brew|rm|mkdir|cd)$/.test(program)
  )
    return [];
  const words = args.slice(0, MOST_WORDS).flatMap((arg) => arg.split(/\s+/, MOST_WORDS));
  const kinds = words.flatMap((_, at) => kindsOfWords(words.slice(at, at + MOST_WORDS)));
  const runsATest = runsAScript(command) && /test|spec/i.test(`${spelled} ${args[0]}`);
  return runsATest ? [...kinds, 'test'] : kinds;
}

export function compiles(command: ShellCommand): boolean {
  const line = wordsOf(command).join(' ');
  return COMPILING.test(line) && !NO_VERDICT.test(line);
}

/** A project's own script, which may run a test runner: only its closing line can tell. */
export function runsAScript({ program, spelled, args }: ShellCommand): boolean {
  if (/^(docker|docker-compose|kubectl)$/.test(program))
    return args.includes('exec') || args.includes('run');
  const isInterpreter =
    /^(python|node|tsx|ruby|php|bash|sh|pwsh|powershell)$/.test(program) ||
    TASK_RUNNER.test(program);
  return isInterpreter
    ? args.length > 0 && args[0] !== '-c'
    : /^(\.|bin|scripts)\/|\.(sh|py|ps1)$/.test(spelled);
}
