import {
  existsSync,
  globSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { publicData } from '../../src-main/testing/public-data.ts';
import { workingLogs } from '../../src-main/testing/working-logs.ts';
import { benchBlame } from './blame.ts';
import { withFreshIds } from './fresh-ids.ts';
import { importInto } from './import.ts';
import { KNOWABLE, medianOf, run, type Run } from './measure.ts';
import { besidePeers, REPEATS } from './peers.ts';
import { report } from './report.ts';
import { benchOverview } from './window.ts';

const NAME = 'Real logs';
const MOST_MEGABYTES = 500;
const DUCKDB_READS = `read_json('*/*', union_by_name = true, ignore_errors = true, maximum_object_size = 100000000)`;

interface ListedRun {
  readonly owner: string;
  readonly first: string | null;
  readonly tool_calls: number;
}

const filesIn = (folder: string): string[] => globSync('*/*', { cwd: folder }).sort();

function runsOf(casePath: string): ListedRun[] {
  const [node, ...args] = [...KNOWABLE, 'runs', casePath, '--limit', '100000', '--json'];
  const printed = execFileSync(node, args, { encoding: 'utf8', maxBuffer: 2 ** 28 });
  return (JSON.parse(printed) as { runs: ListedRun[] }).runs;
}

/** The commands that read a case, each with its bound against jq. */
function readingJobs(casePath: string): [job: string, args: string[], atMost: number][] {
  const runs = runsOf(casePath);
  const longest = runs.reduce((a, b) => (b.tool_calls > a.tool_calls ? b : a));
  const starts = runs.flatMap(({ first }) => first ?? []).sort();
  return [
    ['audit', ['audit', casePath], 0.12],
    ['runs', ['runs', casePath], 0.12],
    ['files', ['files', casePath], 0.12],
    ['the longest transcript', ['transcript', casePath, '--owner', longest.owner], 0.12],
    ['audit at a cutoff', ['audit', casePath, '--cutoff', starts[starts.length >> 1] ?? ''], 0.2],
    ['a search with no hit', ['records', casePath, '--search', 'no such zebra'], 0.2],
  ];
}

const timed = (args: readonly string[], repeats = REPEATS): Run =>
  medianOf(repeats, () => run([...KNOWABLE, ...args, '--json']));

function reportMemory(job: string, { peakMegabytes }: Run): void {
  report({ job: `${job}, peak memory`, value: peakMegabytes, unit: 'MB', atMost: MOST_MEGABYTES });
}

/** Copies with fresh ids and other words, so that nothing is counted once or found in a cache. */
function writeTenfold(logs: string, folder: string): string {
  for (const path of filesIn(logs)) {
    const text = readFileSync(join(logs, path), 'latin1');
    for (const copy of '0123456789') {
      const fresh = withFreshIds(text, copy).replaceAll(' the ', ` the${copy} `);
      const target = join(folder, `${copy}-${path}`);
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, fresh, 'latin1');
    }
  }
  return folder;
}

function hasLogs(): boolean {
  if (existsSync(publicData('working-logs'))) return true;
  report({ job: `${NAME}, which lie with the public data`, value: undefined, unit: 's' });
  return false;
}

/** Ordinary logs of three teams: the headline figures. */
export async function benchLogs(scratch: string): Promise<void> {
  if (!hasLogs()) return;
  const [logs, casePath] = [workingLogs(), join(scratch, 'logs.knowable')];
  const files = filesIn(logs);
  const againstJq = besidePeers(NAME, logs, files, DUCKDB_READS);
  const imported = importInto(casePath, logs);
  againstJq('import, with the first audit', imported.seconds, 1);
  reportMemory(`${NAME}: import`, imported);
  const input = files.reduce((sum, path) => sum + statSync(join(logs, path)).size, 0);
  report({
    job: `${NAME}: the case against its input`,
    value: statSync(casePath).size / input,
    unit: '×',
    atMost: 0.35,
  });
  for (const [job, args, atMost] of readingJobs(casePath)) {
    const measured = timed(args);
    againstJq(job, measured.seconds, atMost);
    reportMemory(`${NAME}: ${job}`, measured);
  }
  await benchBlame(scratch, casePath);
  await benchOverview(NAME, casePath);
  againstJq('export', timed(['export', casePath, `${casePath}.zip`], 1).seconds, 6);
  againstJq('import again, unchanged', timed(['import', casePath, logs], 1).seconds);
}

export function benchTenfoldLogs(scratch: string): void {
  if (!hasLogs()) return;
  const tenfold = writeTenfold(workingLogs(), join(scratch, 'tenfold'));
  const [small, large] = [workingLogs(), tenfold].map((logs) => {
    const casePath = join(scratch, 'growing.knowable');
    const runs = {
      import: importInto(casePath, logs, 1),
      audit: timed(['audit', casePath]),
      runs: timed(['runs', casePath]),
    };
    rmSync(casePath);
    return runs;
  });
  rmSync(tenfold, { recursive: true });
  for (const name of ['import', 'audit', 'runs'] as const) {
    if (!small || !large) continue;
    const job = `${NAME}, ten times: ${name}`;
    report({ job, value: large[name].seconds, unit: 's' });
    report({
      job: `${job}, against once`,
      value: large[name].seconds / small[name].seconds,
      unit: '×',
      atMost: 12,
    });
    reportMemory(job, large[name]);
  }
}
