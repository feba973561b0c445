import { posix } from 'node:path';
import { nameOfCall } from '../runs/calls.ts';
import { precedes, type Call, type Run } from '../runs/steps.ts';
import { firstWordsOf } from '../shell/programs.ts';
import { accessesIn, accessesOf, wasRefusedAsStale, type Access } from './accesses.ts';
import { applied } from './change.ts';
import { reformatsUnnamedFiles } from './shell-uses.ts';
import { contradicts, shownBy } from './shown.ts';

/** A file's content, or why the log cannot tell it and the part that a read has just shown. */
export type Content =
  | { readonly text: string; readonly why?: undefined; readonly part?: undefined }
  | { readonly text?: undefined; readonly why: string; readonly part?: string };

export interface FileEvent extends Access {
  readonly before: Content;
  readonly after: Content;
}

export interface FileHistory {
  readonly events: readonly FileEvent[];
  /** After the last admitted step. */
  readonly content: Content;
}

export const NEVER_WHOLE: Content = { why: 'No admitted write or read gives its whole content.' };

const SWEEPING =
  /^git (stash(?! (list|show))|reset .*--hard|checkout(?! -b)|restore|apply|pull|merge|rebase|switch(?! -c)|revert|cherry-pick)|^patch /;

/** A command that may change a file without the log showing how. */
function mayRewrite(call: Call, path: string): boolean {
  const name = posix.basename(path);
  if (call.result?.outcome === 'denied') return false;
  return (call.script?.commands ?? []).some((command) => {
    const { program, args } = command;
    const isInline = /^(python|node|ruby)$/.test(program) && /^(-[ce]?)?$/.test(args[0] ?? '');
    const isOfAFolder =
      program === 'rm' && args.some((arg) => path.includes(`/${posix.basename(arg)}/`));
    return (
      (isInline && call.text.includes(name)) ||
      isOfAFolder ||
      reformatsUnnamedFiles(command) ||
      SWEEPING.test(firstWordsOf(command))
    );
  });
}

function contentRead(access: Access, before: Content): Content {
  const shown = shownBy(access);
  if (before.text !== undefined && !contradicts(access, before.text)) {
    const isOtherwise = shown?.isWhole && shown.text.trimEnd() !== before.text.trimEnd();
    return isOtherwise && access.call.script ? { text: shown.text } : before;
  }
  if (shown?.isWhole) return { text: shown.text };
  const why = before.why ?? 'A read showed other content than the writes had left.';
  return { why, part: shown?.text || before.part };
}

function contentAfter(access: Access, before: Content): Content {
  const { change, status, call } = access;
  if (wasRefusedAsStale(access))
    return { why: 'A tool found that it had been changed from outside.' };
  if (status === 'refused') return before;
  if (!change) return contentRead(access, before);
  if (status === 'unknown')
    return { why: 'Nothing admitted shows whether its last write was done.' };
  if (change.type === 'remove') return { why: 'It was removed.' };
  const text = applied(change, before.text);
  if (text !== undefined) return { text };
  if (change.type === 'untold' || (change.type === 'append' && change.text === undefined))
    return { why: `The log does not hold what ${nameOfCall(call)} wrote.` };
  return { why: before.why ?? 'An edit does not fit the content before it.' };
}

/** The calls of one family. */
export function callsInOrder(runs: readonly Run[]): Call[] {
  const calls = runs.flatMap((run) => run.calls);
  return runs.length > 1
    ? calls.sort((a, b) => Number(precedes(b, a)) - Number(precedes(a, b)))
    : calls;
}

/** Replays one family's calls. A patch may move another file to this path, so that one is followed too. */
export function replay(runs: readonly Run[], path: string): FileHistory {
  const movedFrom = ({ change, call }: Access): string | undefined =>
    change?.type === 'patch' && change.movedFrom
      ? accessesOf(call).find((each) => each.path.endsWith(posix.normalize(change.movedFrom ?? '')))
          ?.path
      : undefined;
  const sources = runs
    .flatMap(accessesIn)
    .filter((each) => each.path === path)
    .flatMap((each) => movedFrom(each) ?? []);
  const contents = new Map([path, ...sources].map((each) => [each, NEVER_WHOLE]));
  const events: FileEvent[] = [];
  for (const call of callsInOrder(runs)) {
    const accesses = accessesOf(call).filter((each) => contents.has(each.path));
    for (const access of accesses) {
      const before = contents.get(movedFrom(access) ?? access.path) ?? NEVER_WHOLE;
      const after = contentAfter(access, before);
      contents.set(access.path, after);
      if (access.path === path) events.push({ ...access, before, after });
    }
    if (contents.get(path)?.text !== undefined && mayRewrite(call, path))
      contents.set(path, { why: `It may have been changed by ${nameOfCall(call)}.` });
  }
  return { events, content: contents.get(path) ?? NEVER_WHOLE };
}
