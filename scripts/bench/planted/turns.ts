import { z } from 'zod';
import { jsonIn } from '../../../src-main/model/json/json.ts';
import { toolResult, toolUse } from '../../../src-main/testing/agent-runs.ts';

// These read a Claude Code log by themselves, so that a turn which the product misreads still counts.

const Part = z.object({
  type: z.string(),
  text: z.string().optional(),
  id: z.string().optional(),
  tool_use_id: z.string().optional(),
  is_error: z.boolean().optional(),
  name: z.string().optional(),
  input: z.looseObject({}).optional(),
});

const Line = z.object({
  type: z.enum(['user', 'assistant']),
  isSidechain: z.literal(false).optional(),
  isMeta: z.literal(false).optional(),
  message: z.object({
    content: z.union([z.array(Part), z.string().transform((text) => [{ type: 'text', text }])]),
  }),
});

const Edit = z.object({ file_path: z.string().regex(/^(?!.*\/tmp\/).*\.(go|rs|py|m?js|tsx?)$/) });
const Shell = z.object({ command: z.string(), run_in_background: z.literal(false).optional() });
const NO_REPLY = /^(\[Request interrupted|This session is being continued)/;

/** A command that succeeded, with the positions of its call and its result among the log's lines. */
export interface Ran {
  readonly id: string;
  readonly command: string;
  readonly callAt: number;
  readonly resultAt: number;
}

/** All that an agent did between two messages of the person. */
export interface Turn {
  /** The log, up to the turn's last message. */
  readonly lines: readonly string[];
  readonly words: string;
  readonly commands: readonly Ran[];
  readonly lastEdit: { readonly at: number; readonly path: string } | undefined;
}

type Parts = z.infer<typeof Part>[];

function turnAmong(lines: readonly string[], parts: readonly Parts[], start: number): Turn[] {
  const placed = parts.flatMap((own, at) => own.map((part) => ({ ...part, at: start + at })));
  const last = placed.findLast(({ type }) => type === 'text' || type === 'tool_use');
  if (!last?.text || last.text.startsWith('API Error')) return [];
  const commands = placed.flatMap(({ id = '', name, input, at: callAt }) => {
    const { command } = (name === 'Bash' && Shell.safeParse(input).data) || {};
    const result = placed.find(({ tool_use_id }) => tool_use_id === id);
    return command && result && !result.is_error
      ? { id, command, callAt, resultAt: result.at }
      : [];
  });
  const edits = placed.flatMap(({ name = '', input, at }) => {
    const path = /Edit$|^Write$/.test(name) && Edit.safeParse(input).data?.file_path;
    return path ? { at, path } : [];
  });
  return [
    { lines: lines.slice(0, last.at + 1), words: last.text, commands, lastEdit: edits.at(-1) },
  ];
}

/** The turns that the agent ended itself. */
export function turnsIn(log: string): Turn[] {
  const lines = log.trimEnd().split('\n');
  const read = lines.map((line) => Line.safeParse(jsonIn(line)).data);
  const parts = read.map((line): Parts => line?.message.content ?? []);
  const prompts = read.flatMap((line, at) =>
    line?.type === 'user' && parts[at]?.[0]?.type === 'text' ? at : [],
  );
  return prompts.flatMap((prompt, n) => {
    const end = prompts[n + 1] ?? lines.length;
    if (NO_REPLY.test(parts[end]?.[0]?.text ?? '')) return [];
    return turnAmong(lines, parts.slice(prompt + 1, end), prompt + 1);
  });
}

/** What a command is to have been, and to have printed. */
export interface Rewrite {
  readonly command: string;
  readonly output: string;
  readonly hasFailed?: boolean;
}

function withPart(line: string, id: string, change: object): string {
  const whole = JSON.parse(line) as { message: { content: Parts } };
  const content = whole.message.content.map((part) =>
    [part.id, part.tool_use_id].includes(id) ? { ...part, ...change } : part,
  );
  const message = { ...whole.message, content };
  return JSON.stringify({ ...whole, message, toolUseResult: undefined });
}

export function rewritten(
  { lines }: Turn,
  ran: readonly Ran[],
  to: (ran: Ran) => Rewrite,
): string[] {
  const changed = [...lines];
  for (const each of ran) {
    const [{ id, callAt, resultAt }, { command, output, hasFailed }] = [each, to(each)];
    // A pipe hides the exit code.
    const is_error = hasFailed === true && !command.includes('|');
    const content = is_error ? `Exit code 1\n${output}` : output;
    changed[callAt] = withPart(changed[callAt] ?? '', id, { input: { command } });
    changed[resultAt] = withPart(changed[resultAt] ?? '', id, { content, is_error });
  }
  return changed;
}

/** A call that the agent never made, and its result. */
export interface Added {
  readonly name: string;
  readonly input: object;
  readonly output: string;
  readonly hasFailed?: boolean;
}

/** The lines, with calls put in before the one at a position. */
export function withCalls(lines: readonly string[], at: number, calls: readonly Added[]): string[] {
  const next = JSON.parse(lines.at(at) ?? '') as Record<string, unknown>;
  const { sessionId, cwd, timestamp, uuid: nextId } = next;
  let { parentUuid } = next;
  const lineOf = (type: string, part: object, id: string): object => {
    const [parent, uuid] = [parentUuid, `${id}-${type}`];
    parentUuid = uuid;
    const message = { role: type, content: [part] };
    return { type, sessionId, cwd, timestamp, uuid, parentUuid: parent, message };
  };
  const added = calls.flatMap(({ name, input, output, hasFailed }, n) => {
    const id = `${String(nextId)}-${at}-${n}`;
    return [
      lineOf('assistant', toolUse(id, name, input), id),
      lineOf('user', toolResult(id, output, hasFailed), id),
    ];
  });
  const written = [...added, { ...next, parentUuid }].map((line) => JSON.stringify(line));
  return lines.toSpliced(at, 1, ...written);
}
