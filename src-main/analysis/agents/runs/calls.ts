import { once } from '../../../model/once.ts';
import { valuesAt } from '../../../model/json/path.ts';
import { textOf, type JsonObject } from '../../../model/json/json.ts';
import { excerpt } from '../../../model/excerpt.ts';
import { resolvePath } from '../files/paths.ts';
import { plainly } from '../shell/git.ts';
import { onlyLooks } from '../shell/programs.ts';
import { commandsIn, scriptOf } from '../shell/script.ts';
import { argumentsIn, significantArguments, spellingOf, textArgument } from '../tools/arguments.ts';
import type { KnownTool } from '../tools/table.ts';
import type { Verifiers } from '../verifications/own-verifiers.ts';
import type { Call, Script } from './steps.ts';

const COMMAND_ARGUMENTS = ['command', 'cmd', 'script', 'keystrokes', 'input'];
const FOLDER_ARGUMENTS = ['workdir', 'cwd', 'working_directory', 'dir_path', 'directory'];

function scriptIn(given: JsonObject, { argument }: KnownTool, folder?: string): Script {
  const [command] = (argument ? [argument] : COMMAND_ARGUMENTS).flatMap((name) =>
    valuesAt(given, name),
  );
  const several = Array.isArray(given['commands']) ? given['commands'].map(textOf).join('\n') : '';
  const one = Array.isArray(command) ? scriptOf(command.map(textOf)) : textOf(command);
  const text = (one || several).trim();
  return { text, commands: commandsIn(text, folder) };
}

/** What a call asks for. `cwd` is where the log says that the agent stood. */
export function requestOf(
  input: string,
  known: KnownTool,
  cwd: string | undefined,
  verifiers?: Verifiers,
): Pick<Call, 'meaning' | 'arguments' | 'folder' | 'script'> {
  const given = argumentsIn(input);
  // One editor tool both shows files and changes them.
  const onlyViews = known.does === 'write' && given['command'] === 'view';
  const meaning: KnownTool = onlyViews ? { ...known, does: 'read', argument: 'path' } : known;
  if (meaning.does !== 'shell')
    return { meaning, arguments: given, folder: cwd, script: undefined };
  const stated = textArgument(given, ...FOLDER_ARGUMENTS);
  const folder = stated ? resolvePath(stated, cwd) : cwd;
  const script = { ...scriptIn(given, meaning, folder), verifiers };
  return { meaning, arguments: given, folder, script };
}

/** Two calls with the same signature ask for the same thing. */
export const signatureOf = once((call: Call): string => {
  // A trace may leave the arguments out, and then no two calls are known to be the same.
  if (call.text === '') return `row ${call.row}`;
  // A key says which calls are one operation, and those may still differ in what they ask.
  const { does } = call.meaning;
  const meaning = does === 'effect' || does === 'undo' ? { does } : call.meaning;
  const asked = spellingOf(significantArguments(call.arguments, meaning));
  return [call.tool, call.script && call.folder, asked].join('\n');
});

/** False only where the tool, or every command of its script, is known to change nothing. */
export function mayChangeAnything({ meaning, script }: Call): boolean {
  if (script?.commands.length) return !script.commands.every(onlyLooks);
  return meaning.does !== 'read' && meaning.does !== 'plan';
}

/** Whether one of a call's commands matches, as `plainly` spells it. */
export function runsCommand({ script }: Call, pattern: RegExp): boolean {
  return script?.commands.some((command) => pattern.test(plainly(command))) ?? false;
}

/** What a sentence calls a call: its command, or else its tool. */
export function nameOfCall({ script, tool }: Call): string {
  return script?.text ? excerpt(script.text, 80) : tool;
}

const INTERRUPTION =
  /^.{0,80}\b(timed out after|interrupted by user|aborted by user|was (interrupted|cancell?ed)|Sibling tool call)|^aborted$/im;

/** The harness or a person stopped the call, so its failure is not its own. */
export function wasInterrupted(output: string): boolean {
  return INTERRUPTION.test(`${output.slice(0, 300)}\n${output.slice(-300)}`);
}
