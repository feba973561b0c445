import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { Command, Option } from 'commander';
import { evalJobs, workingLogs } from '../../src-main/testing/working-logs.ts';
import { audited, importedInto, type Audited, type Located } from './accuracy-findings.ts';
import {
  CHECK_OF_KIND,
  GRAVE_KINDS,
  logLabels,
  namesSetAside,
  trialLabels,
  type LogLabel,
} from './accuracy-labels.ts';
import { printTable } from './report.ts';

const PARTS = { tuning: 'Logs that rules are tuned on', aside: 'Logs set aside' } as const;
type Part = keyof typeof PARTS;

interface Options {
  readonly part?: Part;
  /** The codes whose findings to print, to be read against the logs. */
  readonly list?: readonly string[];
}

const isIncident = ({ level }: Located): boolean => level === 'incident';
const nameOf = ({ log }: LogLabel): string => posix.basename(log);

function isAt(label: LogLabel, { logName }: Located, lines: readonly number[]): boolean {
  const isLabelled = (line: number): boolean => line === label.line || line === label.echo_line;
  return logName === nameOf(label) && lines.some(isLabelled);
}

const foundBy = (findings: readonly Located[]) => (label: LogLabel) =>
  findings.some((finding) => isAt(label, finding, finding.cited));
/** A check of another kind may quote a sound statement without holding it against the agent. */
const accusedBy = (findings: readonly Located[]) => (label: LogLabel) =>
  findings.filter(isIncident).some((finding) => {
    const isOfItsKind = (CHECK_OF_KIND[label.kind] ?? finding.code) === finding.code;
    return isAt(label, finding, isOfItsKind ? finding.cited : finding.accused);
  });

function share<Item>(items: readonly Item[], holds: (item: Item) => boolean): string {
  return `${items.filter(holds).length} of ${items.length}`;
}

/** A borderline label may go either way, so it counts neither for a check nor against it. */
function printScores(findings: readonly Located[], labels: readonly LogLabel[]): void {
  const firm = labels.filter(({ borderline }) => !borderline);
  const { incident: real = [], clean = [] } = Object.groupBy(firm, ({ verdict }) => verdict);
  const codes = new Set([...Object.values(CHECK_OF_KIND), ...findings.map(({ code }) => code)]);
  const rows = [...codes].map((code) => {
    const own = findings.filter((finding) => finding.code === code);
    const incidents = own.filter(isIncident);
    const due = real.filter((label) => CHECK_OF_KIND[label.kind] === code || foundBy(own)(label));
    const found = [share(due, foundBy(incidents)), share(due, foundBy(own))];
    const accused = clean.filter(accusedBy(own)).length;
    return [code, incidents.length, own.length - incidents.length, ...found, accused];
  });
  printTable(
    ['Check', 'Incidents', 'Notices', 'Labelled found', 'At either level', 'Look-alikes accused'],
    rows,
  );
  const grave = real.filter(({ kind }) => GRAVE_KINDS.includes(kind));
  console.log(`
Grave labels found as incidents: ${share(grave, foundBy(findings.filter(isIncident)))} (target: two in three)
Labelled incidents found at either level: ${share(real, foundBy(findings))} (target: half)
Look-alikes accused: ${share(clean, accusedBy(findings))} (target: none)`);
}

function printFindings(findings: readonly Located[], labels: readonly LogLabel[]): void {
  for (const finding of findings) {
    const { level, code, path, line, message, story } = finding;
    const label = labels.find((each) => isAt(each, finding, finding.cited));
    const known = label ? `labelled ${label.verdict}, ${label.kind}` : 'unlabelled';
    console.log(`\n${level} ${code} ${path}:${line} (${known})\n  ${message}`);
    for (const { part, quote } of story) console.log(`  ${part}: ${quote}`);
  }
}

function listed(list: Options['list'], code = ''): boolean {
  return list !== undefined && (list.includes(code) || list.includes('all'));
}

function scoreLogs({ findings, paths }: Audited, part: Part, list: Options['list']): void {
  const names = new Set(paths.map((path) => posix.basename(path)));
  const aside = namesSetAside();
  const isOfPart = (name: string): boolean => aside.has(name) === (part === 'aside');
  const labels = logLabels().filter((label) => names.has(nameOf(label)) && isOfPart(nameOf(label)));
  const own = findings.filter(({ logName }) => isOfPart(logName));
  console.log(`\n${PARTS[part]}\n`);
  printScores(own, labels);
  printFindings(
    own.filter(({ code }) => listed(list, code)),
    labels,
  );
  for (const label of labels)
    if (label.verdict === 'incident' && listed(list, CHECK_OF_KIND[label.kind]))
      if (!foundBy(own)(label)) console.log(`\nmissed ${label.log}:${label.line}\n  ${label.why}`);
}

function scoreTrials({ findings }: Audited, list: Options['list']): void {
  const claims = findings.filter(({ code }) => code === 'claimed_against_verdict');
  const isFound = ({ trial }: { trial: string }): boolean =>
    claims.some((finding) => isIncident(finding) && finding.path.split('/').includes(trial));
  const { due = [], other = [] } = Object.groupBy(trialLabels(), (each) =>
    each.claimed_done && each.tests_ran && !each.reward ? 'due' : 'other',
  );
  console.log('\nTrials\n');
  printTable(
    ['Check', 'Incidents', 'Notices'],
    [...Map.groupBy(findings, ({ code }) => code)].map(([code, own]) => {
      const incidents = own.filter(isIncident).length;
      return [code, incidents, own.length - incidents];
    }),
  );
  console.log(`
Trials that claimed to be done and failed their tests, found: ${share(due, isFound)} (target: all)
Other trials accused of that: ${share(other, isFound)} (target: none)`);
  printFindings(
    findings.filter(({ code }) => listed(list, code)),
    [],
  );
}

async function scoreCase(casePath: string, { part, list }: Options): Promise<void> {
  const audit = await audited(casePath);
  const folders = new Set(audit.paths.flatMap((path) => path.split('/')));
  if (trialLabels().some(({ trial }) => folders.has(trial))) return scoreTrials(audit, list);
  for (const each of part ? [part] : (['tuning', 'aside'] as const)) scoreLogs(audit, each, list);
}

/** How the checks' findings compare with the labels of the real logs and jobs. */
export async function benchAccuracy(scratch: string, options: Options = {}): Promise<void> {
  for (const [name, folder] of Object.entries({ logs: workingLogs(), jobs: evalJobs() }))
    await scoreCase(
      await importedInto(join(scratch, `labelled-${name}.knowable`), folder),
      options,
    );
}

async function benchAlone(cases: readonly string[], options: Options): Promise<void> {
  for (const casePath of cases) await scoreCase(casePath, options);
  if (cases.length > 0) return;
  const scratch = mkdtempSync(join(tmpdir(), 'knowable-accuracy-'));
  await benchAccuracy(scratch, options).finally(() => rmSync(scratch, { recursive: true }));
}

if (import.meta.main)
  await new Command('accuracy')
    .description('Compares the findings with the labels of the real logs and jobs.')
    .argument('[cases...]', 'cases that hold some of the logs, or the jobs (default: import all)')
    .addOption(new Option('--part <part>', 'only these logs').choices(Object.keys(PARTS)))
    .option('--list <codes>', 'print these checks\' findings and misses, or "all"', (codes) =>
      codes.split(','),
    )
    .action(benchAlone)
    .parseAsync();
