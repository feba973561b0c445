import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { benchAccuracy } from './accuracy.ts';
import { benchAudit } from './audit.ts';
import { benchBusyWindow } from './busy.ts';
import { benchGrowth } from './growth.ts';
import { benchHistory } from './history.ts';
import { benchImport, benchLargeImport, importInto } from './import.ts';
import { benchJobs } from './jobs.ts';
import { benchLogs, benchTenfoldLogs } from './logs.ts';
import { benchPlanted } from './planted/index.ts';
import { printHeader } from './report.ts';
import { benchShapes } from './shapes.ts';
import { benchRuns } from './runs.ts';
import { writeHardTrace, writePlainTrace } from './traces.ts';
import { benchVerify } from './verify.ts';
import { benchWholeCase } from './whole-case.ts';
import { benchLastRow, benchWindow } from './window.ts';

const TRACE_PARTS = ['import', 'window', 'busy', 'whole', 'large'];
const PARTS = [
  'logs',
  'tenfold',
  'accuracy',
  'planted',
  'jobs',
  ...TRACE_PARTS,
  'shapes',
  'growth',
  'verify',
  'audit',
  'history',
  'runs',
];

/** A common needle, then one that only the last row of the file holds. */
const TRACES = [
  {
    name: 'Plain',
    write: writePlainTrace,
    needles: ['retry approval', 'ev-999999'],
    hasTargets: true,
  },
  { name: 'Hard', write: writeHardTrace, needles: ['审批 恢复', '任务-999999'], hasTargets: false },
];

async function benchTraces(scratch: string, parts: readonly string[]): Promise<void> {
  const [trace, casePath] = [join(scratch, 'trace.csv'), join(scratch, 'trace.knowable')];
  for (const { name, write, needles, hasTargets } of TRACES) {
    write(trace, 1_000_000);
    const million = parts.includes('import')
      ? benchImport(name, trace, casePath, hasTargets)
      : importInto(casePath, trace, 1);
    if (parts.includes('window')) await benchWindow(name, casePath, needles, hasTargets);
    if (parts.includes('busy')) await benchBusyWindow(name, trace);
    if (parts.includes('whole')) benchWholeCase(name, casePath);
    if (!parts.includes('large')) continue;
    write(trace, 10_000_000);
    benchLargeImport(name, trace, casePath, million, hasTargets);
    if (hasTargets) await benchLastRow(name, casePath, 'ev-9999999');
  }
}

async function bench(parts: readonly string[]): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'knowable-bench-'));
  console.log(
    `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 1e9)} GB, Node ${process.version}\n`,
  );
  printHeader();
  try {
    if (parts.includes('logs')) await benchLogs(scratch);
    if (parts.includes('tenfold')) benchTenfoldLogs(scratch);
    if (parts.includes('jobs')) benchJobs(scratch);
    if (TRACE_PARTS.some((part) => parts.includes(part))) await benchTraces(scratch, parts);
    if (parts.includes('shapes')) await benchShapes(scratch);
    if (parts.includes('growth')) await benchGrowth(scratch);
    if (parts.includes('verify')) benchVerify(scratch);
    if (parts.includes('history')) benchHistory(scratch);
    if (parts.includes('audit')) benchAudit(scratch);
    if (parts.includes('runs')) await benchRuns(scratch);
    if (parts.includes('accuracy')) await benchAccuracy(scratch);
    if (parts.includes('planted')) await benchPlanted(scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

await new Command('bench')
  .description(
    'Measures Knowable beside sqlite3, duckdb, jq, bagit.py, git and sha256sum, where they are installed.',
  )
  .addArgument(new Argument('[parts...]', 'what to measure').choices(PARTS).default(PARTS, 'all'))
  .action(bench)
  .parseAsync();
