/** Words that only launch the rest, and their options that take a value. */
const LAUNCHERS: readonly (readonly [names: string, valued?: RegExp])[] = [
  ['time, nohup, exec, xvfb-run, cross-env, stdbuf, corepack, call, wsl, rtk, caffeinate'],
  ['env, sudo, nice', /^-[un]$/],
  ['rustup run, fvm, xcrun', /^--sdk$/],
  ['timeout, gtimeout', /^-[ks]$/],
  ['dotenv', /^-[ec]$/],
  [
    'npx, pnpx, bunx, uvx, bun x, npm exec, pnpm exec, pnpm dlx, yarn exec, yarn dlx, bundle exec',
    /^(-p|--package|--from|--with)$/,
  ],
  [
    'uv run, poetry run, pipenv run, pdm run, pipx run, rye run, pixi run, hatch run, conda run, mamba run, micromamba run, coverage run',
    /^(-[enp]|--(with|python|project|directory|extra|group|package|name|environment))$/,
  ],
  [
    'mise exec, mise x, fnm exec, nvm exec, asdf exec, volta run, direnv exec, devbox run, nix develop, doppler run, op run',
    /^--(using|node)$/,
  ],
];

const VALUED_BY_LAUNCHER = new Map(
  LAUNCHERS.flatMap(([names, valued]) => names.split(', ').map((name) => [name, valued] as const)),
);

const PYTHON = /^(python|pypy)[\d.]*$|^py$/;
const OPTION_OR_SETTING = /^(-|\w+=|[\d.]+[smh]?$|(stable|beta|nightly)(-|$))/;
/** After `pixi run` or its like, these name a task of the project's, and not a program. */
const TASK = /^(tests?|e2e|lint|type-?check|check|build|verify|ci)([:_-]|$)/;
const CMDLET = /^[A-Z][a-z]+-[A-Z]\w+$/;

/** A program's name, without its folder or the ending that Windows gives it. */
export function programOf(spelled: string): string {
  const name = spelled.slice(Math.max(spelled.lastIndexOf('/'), spelled.lastIndexOf('\\')) + 1);
  return CMDLET.test(name) ? name.toLowerCase() : name.replace(/\.(exe|cmd|bat)$/i, '');
}

function afterOptions(words: readonly string[], valued: RegExp | undefined): readonly string[] {
  const [first = '', second] = words;
  // `mise exec node@24 -- npm test`
  if (valued?.test(first) || (second === '--' && first.includes('@') && !first.startsWith('@')))
    return afterOptions(words.slice(2), valued);
  return OPTION_OR_SETTING.test(first) ? afterOptions(words.slice(1), valued) : words;
}

/** `CI=1 timeout 60 npx jest -i` runs `jest -i`, and `python3 -m pytest` runs `pytest`. */
export function unwrapped(words: readonly string[]): readonly string[] {
  const [first = '', second] = words;
  const program = programOf(first);
  if (PYTHON.test(program)) {
    const module = words.indexOf('-m');
    const isModule = module > 0 && !words.slice(1, module).some((word) => /\.py$|^-c$/.test(word));
    return isModule ? unwrapped(words.slice(module + 1)) : ['python', ...words.slice(1)];
  }
  if (program === 'command' && second && !second.startsWith('-')) return unwrapped(words.slice(1));
  const names = [program, `${program} ${second}`];
  const at = names.findIndex((name) => VALUED_BY_LAUNCHER.has(name));
  const rest =
    at < 0 ? [] : afterOptions(words.slice(at + 1), VALUED_BY_LAUNCHER.get(names[at] ?? ''));
  if (second === 'run' && TASK.test(rest[0] ?? '')) return ['task', ...rest];
  return rest.length > 0 ? unwrapped(rest) : words;
}

/** The script that a shell is given on its command line. Those of Windows take all that follows. */
export function nestedScript(program: string, args: readonly string[]): string | undefined {
  const isOfWindows = /^(powershell|pwsh|cmd)$/i.test(program);
  if (!isOfWindows && !/^(ba|z|da)?sh$/.test(program)) return undefined;
  const flag = isOfWindows ? /^(-c|-command|\/c)$/i : /^-\w*c$/;
  const at = args.findIndex((arg) => flag.test(arg));
  if (at < 0) return undefined;
  return isOfWindows ? args.slice(at + 1).join(' ') : (args[at + 1] ?? '');
}
