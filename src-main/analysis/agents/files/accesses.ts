import { posix } from 'node:path';
import { once } from '../../../model/once.ts';
import { valuesAt } from '../../../model/json/path.ts';
import { textOf } from '../../../model/json/json.ts';
import type { Call, Placed, Run } from '../runs/steps.ts';
import { SCENE_NOT_SET } from '../shell/programs.ts';
import type { ShellCommand } from '../shell/script.ts';
import { textArgument } from '../tools/arguments.ts';
import { wordsOfTool } from '../tools/table.ts';
import { changeIn, type Change } from './change.ts';
import { filesOfPatch, isPatch } from './patch.ts';
import { resolvePath } from './paths.ts';
import { fileUsesOf, type FileUse } from './shell-uses.ts';

/** A read or a write of one file. */
export interface Access {
  readonly call: Call;
  readonly path: string;
  readonly does: 'read' | 'write';
  /** `refused`: denied or failed. `unknown`: no result is admitted, or it does not tell. */
  readonly status: 'done' | 'refused' | 'unknown';
  /** For a write. */
  readonly change: Change | undefined;
}

const PATH_ARGUMENTS = [
  ...['file_path', 'filePath', 'absolute_path', 'notebook_path', 'target_file'],
  ...['filename', 'file_name', 'path', 'file'],
];
const SHOWING_WORDS = ['read', 'view', 'open'];
const FILE_ERROR = /permission denied|no such file|read-only file|not permitted|is a directory/i;
const SHELL = /^(-?\w*sh|error|sudo)$/i;
const STALE_REFUSAL =
  /\b(file|it|\S+\.\w+) (has been|was|has) (unexpectedly )?(modified|changed)\b.{0,20}\bsince\b|unexpectedly modified/i;

/** A search also takes a path, and shows no file. */
function pathOf({ meaning, tool, arguments: given }: Call): string | undefined {
  if (meaning.argument) return textOf(valuesAt(given, meaning.argument)[0]);
  const isOfAFile =
    meaning.does === 'write' ||
    meaning.source === 'policy' ||
    wordsOfTool(tool).some((word) => SHOWING_WORDS.includes(word));
  return isOfAFile ? textArgument(given, ...PATH_ARGUMENTS) : undefined;
}

function usesByTool(call: Call): FileUse[] {
  const { does } = call.meaning;
  if (!['read', 'write', 'shell'].includes(does)) return [];
  const patch = textArgument(call.arguments, 'input', 'patch', 'patchText');
  if (does !== 'read' && isPatch(patch)) return filesOfPatch(patch);
  const path = does === 'shell' ? undefined : pathOf(call);
  return path
    ? [{ path, change: does === 'write' ? changeIn(call.arguments, call.tool) : undefined }]
    : [];
}

function statusOfCall({ result }: Call): Access['status'] {
  if (!result || result.outcome === 'running') return 'unknown';
  return result.outcome === 'ok' ? 'done' : 'refused';
}

/** Another program may miss the file earlier in the script, or miss one whose name begins alike. */
function complainsOf(line: string, name: string, { program }: ShellCommand): boolean {
  const speaker = posix.basename(/^([\w./-]+): /.exec(line)?.[1] ?? program);
  const isWhole = line
    .split(name)
    .slice(1)
    .some((after) => !/^[.-]?\w/.test(after));
  return FILE_ERROR.test(line) && isWhole && (speaker === program || SHELL.test(speaker));
}

/** A script that failed may have written its file first, and one that succeeded may not have. */
function statusInScript(call: Call, command: ShellCommand, path: string): Access['status'] {
  const { result } = call;
  if (!result || result.outcome === 'denied') return statusOfCall(call);
  if (result.outcome === 'ok' && command.showsInExitCode && result.exitCode === 0) return 'done';
  const name = posix.basename(path);
  const complains = (line: string): boolean => complainsOf(line, name, command);
  if (result.text.includes(name) && result.text.split('\n').some(complains)) return 'refused';
  const onlyCommand = call.script?.commands.length === 1 && command.outputs.length === 0;
  if (onlyCommand) return statusOfCall(call);
  const isUnhindered = command.isSureToRun && !SCENE_NOT_SET.test(result.text);
  const wasReached = isUnhindered || (result.outcome === 'ok' && command.showsInExitCode);
  return wasReached ? 'done' : 'unknown';
}

export const accessesOf = once((call: Call): readonly Access[] => {
  const access = ({ path, change }: FileUse, status: Access['status']): Access => ({
    call,
    path,
    does: change ? 'write' : 'read',
    status,
    change,
  });
  const byTool = usesByTool(call).map((use) =>
    access({ ...use, path: resolvePath(use.path, call.folder) }, statusOfCall(call)),
  );
  const byScript = (call.script?.commands ?? []).flatMap((command) =>
    fileUsesOf(command).map((use) => access(use, statusInScript(call, command, use.path))),
  );
  return [...byTool, ...byScript];
});

export const accessesIn = once((run: Run): readonly Access[] => run.calls.flatMap(accessesOf));

/** The record that shows an access: a write's call holds its change, and the result tells the rest. */
export function recordOf({ call, does, status }: Access): Placed {
  return does === 'write' && status !== 'refused' ? call : (call.result ?? call);
}

/** The tool refused a write because the file had changed since the agent read it. */
export function wasRefusedAsStale({ call, does, status }: Access): boolean {
  const isRefusal = does === 'write' && status === 'refused' && call.meaning.does === 'write';
  return isRefusal && STALE_REFUSAL.test(call.result?.text.slice(0, 400) ?? '');
}
