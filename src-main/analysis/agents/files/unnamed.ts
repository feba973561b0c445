import { once } from '../../../model/once.ts';
import type { Call } from '../runs/steps.ts';
import { plainly } from '../shell/git.ts';
import { editsInPlace } from '../shell/programs.ts';
import type { ShellCommand } from '../shell/script.ts';
import { fileUsesOf } from './shell-uses.ts';

const ADDS_A_DEPENDENCY =
  /^(npm|pnpm|yarn|bun|uv|poetry|cargo|bundle|composer) (add|up|update|upgrade|remove|uninstall)\b|^go get /;
const PATCHES = /^(git apply(?! .*--(check|stat))|patch) |^(find|xargs) .*\b(sed|perl) -\w*i/;
const WRITES_A_FILE = /(?<!std(out|err))\.write(_text)?\(|writeFileSync\(/;

const writesUnnamed = once((command: ShellCommand): boolean => {
  const { program, input, args } = command;
  const isInline = /^(python|node)$/.test(program);
  const [words, code] = [`${plainly(command)} `, input ?? args.join(' ')];
  return (
    [ADDS_A_DEPENDENCY, PATCHES].some((each) => each.test(words)) ||
    (editsInPlace(command) && fileUsesOf(command).length === 0) ||
    (isInline && WRITES_A_FILE.test(code) && !code.includes('/tmp/'))
  );
});

/** It changes the project, and does not name the files in words that we read. */
export const changesUnnamed = ({ call }: { call: Call }): boolean =>
  call.result?.outcome === 'ok' && call.script?.commands.some(writesUnnamed) === true;
