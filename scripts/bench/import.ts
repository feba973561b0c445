import { rmSync, statSync } from 'node:fs';
import { isInstalled, KNOWABLE, medianOf, run, type Run } from './measure.ts';
import { report } from './report.ts';

const REPEATS = 3;
const INDEXES = [
  'CREATE INDEX by_time ON trace (available_at)',
  'CREATE INDEX by_owner ON trace (owner, available_at)',
  'CREATE INDEX by_id ON trace (id)',
];

function intoFresh(target: string, command: readonly string[], repeats: number): Run {
  return medianOf(repeats, () => {
    rmSync(target, { force: true });
    return run(command);
  });
}

export function importInto(casePath: string, trace: string, repeats = REPEATS): Run {
  return intoFresh(casePath, [...KNOWABLE, 'import', casePath, trace], repeats);
}

function peerSeconds(
  program: string,
  trace: string,
  statements: readonly string[],
): number | undefined {
  if (!isInstalled(program)) return undefined;
  const database = `${trace}.${program}`;
  const { seconds } = intoFresh(database, [program, database, ...statements], REPEATS);
  rmSync(database);
  return seconds;
}

/** Imports a million rows beside the peers, and leaves the case at `casePath`. */
export function benchImport(
  name: string,
  trace: string,
  casePath: string,
  hasTargets: boolean,
): Run {
  const target = (atMost: number): number | undefined => (hasTargets ? atMost : undefined);
  const ours = importInto(casePath, trace);
  const sqlite = peerSeconds('sqlite3', trace, [`.import --csv "${trace}" trace`, ...INDEXES]);
  const duckdb = peerSeconds('duckdb', trace, [`CREATE TABLE trace AS FROM read_csv('${trace}')`]);
  report({ job: `${name}: import 1,000,000 rows`, value: ours.seconds, unit: 's' });
  report({ job: `${name}: sqlite3 .import with three indexes`, value: sqlite, unit: 's' });
  report({ job: `${name}: DuckDB read_csv, no index`, value: duckdb, unit: 's' });
  report({
    job: `${name}: import against sqlite3`,
    value: sqlite && ours.seconds / sqlite,
    unit: '×',
    atMost: target(0.75),
  });
  report({
    job: `${name}: import, peak memory`,
    value: ours.peakMegabytes,
    unit: 'MB',
    atMost: target(400),
  });
  report({
    job: `${name}: case file against its input`,
    value: statSync(casePath).size / statSync(trace).size,
    unit: '×',
    atMost: target(1.6),
  });
  return ours;
}

export function benchLargeImport(
  name: string,
  trace: string,
  casePath: string,
  million: Run,
  hasTargets: boolean,
): void {
  const { seconds, peakMegabytes } = importInto(casePath, trace, 1);
  report({
    job: `${name}: import 10,000,000 rows against 1,000,000`,
    value: seconds / million.seconds,
    unit: '×',
    atMost: hasTargets ? 12 : undefined,
  });
  report({
    job: `${name}: import 10,000,000 rows, peak memory`,
    value: peakMegabytes,
    unit: 'MB',
    atMost: hasTargets ? 400 : undefined,
  });
}
