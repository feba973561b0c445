import { InvalidArgumentError, Option, type Command } from 'commander';
import { Engine } from '../../api/engine.ts';
import type { Input, Method, Output } from '../../api/table.ts';
import type { Contract } from '../../../model/contract.ts';
import type { Job } from '../../../model/job.ts';
import { watchHeap } from './heap.ts';

export interface OutputFlags {
  readonly json?: boolean;
}

const PROGRESS_INTERVAL_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

function terminalJob(): Job {
  let reportedAt = Date.now();
  return {
    report({ step, done, total }) {
      watchHeap();
      if (Date.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
      reportedAt = Date.now();
      if (!process.stderr.isTTY) return;
      process.stderr.write(
        `${CLEAR_LINE}${printable(step)} ${Math.floor((100 * done) / (total || 1))}%`,
      );
    },
  };
}

const engine = new Engine();

/** Calls one API method on the case at `casePath`, with progress on stderr. */
export async function call<M extends Method>(
  method: M,
  input: Input<M>,
  casePath?: string,
): Promise<Output<M>> {
  try {
    return await engine.call(method, input, { casePath, job: terminalJob() });
  } finally {
    engine.close();
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  }
}

/** Evidence may hold escape sequences, which a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (control) =>
    JSON.stringify(control)
      .slice(1, -1)
      .replace(/\p{Cc}/u, '\uFFFD'),
  );
}

/** Prints `result` as one JSON document under `--json`, else the lines written for people. */
export function print(flags: OutputFlags, result: unknown, forPeople: () => string[]): void {
  const text = flags.json ? JSON.stringify(result, null, 2) : printable(forPeople().join('\n'));
  process.stdout.write(`${text}\n`);
}

/** Pads cells so that they line up. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map((cell) => cell.replace(/[\t\r\n]+/g, ' ')));
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, cell.length)));
  }
  return cells.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

export function wholeNumber(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number.');
}

export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export interface Pair {
  readonly field: string;
  readonly value: string;
}

export function collectPair(text: string, earlier: readonly Pair[] = []): Pair[] {
  const at = text.indexOf('=');
  if (at < 1) throw new InvalidArgumentError('Write a name, "=" and a value.');
  return [...earlier, { field: text.slice(0, at), value: text.slice(at + 1) }];
}

/** Turns a run's name, task or trial into its owner. The case stays open for the command's own call. */
async function resolveOwners(command: Command): Promise<void> {
  const casePath =
    command.args[command.registeredArguments.findIndex((each) => each.name() === 'case')];
  for (const flag of ['owner', 'run'] as const) {
    const name = command.opts<Contract>()[flag];
    if (name === undefined || casePath === undefined) continue;
    const input = { name, asRun: flag === 'run' };
    const { owner } = await engine.call('owner.resolve', input, { casePath, job: terminalJob() });
    command.setOptionValue(flag, owner);
  }
}

export function withContractFlags(command: Command): Command {
  return command
    .hook('preAction', (_, action) => resolveOwners(action))
    .option(
      '--owner <name>',
      "admit only this owner's records; a run's name, task or trial will do",
    )
    .option('--run <name>', "admit only this owner's records and those of its sub-agents")
    .option('--cutoff <instant|ordinal>', 'admit only what was readable by then, inclusive')
    .option('--before <ref>', "admit only what this record's owner could read before it")
    .option('--all-owners', "read every owner's evidence together, also with --before")
    .addOption(
      new Option('--integrity <level>', 'how well attested a record must be').choices([
        'lenient',
        'standard',
        'strict',
      ]),
    )
    .option('--complete', 'declare the record complete, so that silence means "no"');
}

export function withPageFlags(command: Command): Command {
  return command
    .option('--limit <n>', 'how many to list (default: 100)', wholeNumber)
    .option('--offset <n>', 'how many to pass over first', wholeNumber);
}

export function contractOf(flags: Contract): Contract {
  const { owner, run, cutoff, before, integrity, complete } = flags;
  const allOwners = before === undefined ? undefined : flags.allOwners;
  return { owner, run, cutoff, before, allOwners, integrity, complete };
}
