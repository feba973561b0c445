import { existsSync, rmSync } from 'node:fs';
import type { Command } from 'commander';
import type { Receipt } from '../../../api/evidence/receipt.ts';
import { isRunFormat } from '../../../../ingest/formats/agent-runs/run-format.ts';
import { formatById } from '../../../../ingest/registry.ts';
import { toldOnce, type ToldProblem } from '../../../../model/problem.ts';
import { Refusal } from '../../../../model/refusal.ts';
import { editedMapLines } from '../claim-wording.ts';
import { tuneForLongWork } from '../heap.ts';
import { call, columns, print, type OutputFlags } from '../support.ts';
import { counted } from '../wording.ts';
import { addHistoryCommand } from './history.ts';
import { listLocalLogs, localImportInto } from './import-local.ts';
import { addPreviewCommands, problemLines } from './import-preview.ts';
import { settingsOf, withSettingFlags, type SettingFlags } from './import-settings.ts';
import { addRereadingCommands, brokenLines } from './rereading.ts';

const ROOMY_MEGABYTES = 350;
const LISTED_FOR_PEOPLE = 20;
/** Enough to tell which problems many files share. */
const PROBLEMS_READ = 2000;

interface ImportFlags extends SettingFlags {
  readonly capture?: string;
  readonly git?: boolean;
  readonly local?: boolean;
  readonly dryRun?: boolean;
}

function toldLines({ more, files, ...problem }: ToldProblem): string {
  const others = `\n  And ${more.toLocaleString('en')} more like it, in ${counted(files, 'file')}.`;
  return problemLines(problem.path, problem) + (more > 0 ? others : '');
}

function receiptLines(
  { capture, sources, records, problems, problem_count, packs, withdrawn, edited_maps }: Receipt,
  most = LISTED_FOR_PEOPLE,
): string[] {
  const andMore = (count: number): string[] =>
    count > 0 ? [`… and ${count} more; --json lists them all.`] : [];
  const rows = sources
    .slice(0, most)
    .map((source) => [
      `  ${source.path}${source.part && ` [${source.part}]`}`,
      source.format,
      counted(source.records, 'record'),
      source.standing,
    ]);
  const told = toldOnce(problems).slice(0, most);
  const untold = told.reduce((left, { more }) => left - more - 1, problem_count);
  return [
    `Capture "${capture}": ${counted(sources.length, 'source')}, ${counted(records, 'record')}, ${counted(problem_count, 'problem')}.`,
    ...(withdrawn
      ? [`  Withdrawn by ${withdrawn.by} at ${withdrawn.at}: ${withdrawn.reason}`]
      : []),
    ...columns(rows),
    ...andMore(sources.length - most),
    ...packs.map(({ summary }) => summary),
    ...editedMapLines(edited_maps),
    ...told.map(toldLines),
    ...andMore(untold),
  ];
}

/** Where the files were agents' logs, the import has already audited them. */
async function findingLines(casePath: string, { sources }: Receipt): Promise<string[]> {
  if (!sources.some(({ format }) => isRunFormat(formatById(format)))) return [];
  const { incidents, notices } = await call('audit.run', { limit: 0 }, casePath);
  const found = `${counted(incidents, 'incident')} and ${counted(notices, 'notice')}`;
  return ['', `The case has ${found}. To read them: knowable audit ${casePath}`];
}

async function printUnchanged(casePath: string, flags: ImportFlags): Promise<void> {
  const { capture } = await call('local.imported', {}, casePath);
  const last = capture === null ? {} : await call('capture.receipt', { capture }, casePath);
  print(flags, { ...last, unchanged: true }, () => ['No log is new or has grown.']);
}

function checkSources(paths: readonly string[], { local, dryRun }: ImportFlags): void {
  if (local ? paths.length === 0 : paths.length > 0 && !dryRun) return;
  throw new Refusal('bad_input', {
    message: 'An import takes either paths or --local, and --dry-run goes only with --local.',
    remedy: 'Name the files or folders, or give --local for the logs on this computer.',
  });
}

async function importFiles(casePath: string, named: string[], flags: ImportFlags): Promise<void> {
  checkSources(named, flags);
  if (flags.dryRun) return listLocalLogs(flags);
  tuneForLongWork(ROOMY_MEGABYTES);
  const settings = await settingsOf(flags);
  const isNew = !existsSync(casePath);
  if (isNew) await call('case.create', { path: casePath });
  try {
    const { paths, name } = flags.local
      ? await localImportInto(casePath)
      : { paths: named, name: undefined };
    if (paths.length === 0) return await printUnchanged(casePath, flags);
    const problemLimit = flags.json ? undefined : PROBLEMS_READ;
    const receipt = await call(
      'capture.import',
      { paths, name: flags.capture ?? name, git: flags.git, settings, problemLimit },
      casePath,
    );
    const findings = flags.json ? [] : await findingLines(casePath, receipt);
    print(flags, receipt, () => [...receiptLines(receipt), ...findings]);
  } catch (error) {
    // A refusal changes nothing, so it leaves no empty case behind.
    if (isNew && (await call('case.summary', {}, casePath)).captures.length === 0) rmSync(casePath);
    throw error;
  }
}

async function reread(
  casePath: string,
  capture: string,
  path: string | undefined,
  flags: SettingFlags,
): Promise<void> {
  const { sources } = await call('capture.receipt', { capture, problemLimit: 0 }, casePath);
  const { captures } = await call('case.summary', {}, casePath);
  const earlier = (
    sources.find((source) => source.path === path) ?? captures.find(({ name }) => name === capture)
  )?.settings;
  const settings = await settingsOf(flags, earlier);
  const receipt = await call('capture.changeSettings', { capture, path, settings }, casePath);
  print(flags, receipt, () => [...receiptLines(receipt), ...brokenLines(receipt.broken)]);
}

async function listSources(casePath: string, flags: OutputFlags): Promise<void> {
  const captures: Receipt[] = [];
  for (const { name } of (await call('case.summary', {}, casePath)).captures) {
    captures.push(await call('capture.receipt', { capture: name }, casePath));
  }
  print(flags, { captures }, () =>
    captures.length > 0
      ? captures.flatMap((receipt) => receiptLines(receipt, Infinity))
      : ['The case is empty.'],
  );
}

export function addImportCommands(program: Command): void {
  withSettingFlags(
    program
      .command('import <case> [paths...]')
      .option('--local', 'import what is new in the folders where agents keep their logs')
      .option('--dry-run', 'with --local, only list those folders')
      .option('--capture <name>', 'a name for this import, such as "before"')
      .option('--git', "also import every version that the folder's git history holds"),
  )
    .description('add files, folders and zips to a case, creating it if needed')
    .action(importFiles);
  withSettingFlags(program.command('reread <case> <capture> [path]'))
    .description('read a capture, or one file in it, again with changed settings')
    .action(reread);
  addPreviewCommands(program);
  addHistoryCommand(program);
  program
    .command('sources <case>')
    .description('list the captures, their files and their problems')
    .action(listSources);
  addRereadingCommands(program);
}
