import { execFileSync } from 'node:child_process';
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isInstalled, KNOWABLE, medianOf, run } from './measure.ts';
import { report } from './report.ts';

const REPEATS = 3;
const COMMITS = 2000;
const FIRST_SECOND = Date.UTC(2031, 1, 3) / 1000;

const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;

/** In turn a task is added, answered, edited and moved, as `git fast-import` reads it. */
function commitNumber(n: number): string {
  const id = `20310203-${String(Math.floor(n / 4)).padStart(3, '0')}`;
  const task = `TASK-${id}-PM-to-DEV.md`;
  const text = (front: string, line: string): string =>
    data(`---\n${front}\n---\n\n${`${line} of synthetic work ${id}.\n`.repeat(40)}`);
  const changes = [
    `M 644 inline fcop/tasks/${task}\n${text(`thread_key: t-${id}`, 'The first text')}`,
    `M 644 inline fcop/reports/REPORT-${id}-DEV-to-PM.md\n${text(`task_id: TASK-${id}`, 'A report')}`,
    `M 644 inline fcop/tasks/${task}\n${text(`thread_key: t-${id}`, 'The second text')}`,
    `R fcop/tasks/${task} fcop/log/${task}\n`,
  ];
  const committer = `committer Synthetic <a@example.com> ${FIRST_SECOND + 60 * n} +0000`;
  return `commit refs/heads/main\n${committer}\n${data(`Step ${n}`)}${changes[n % 4]}\n`;
}

function writeRepository(folder: string): void {
  const input = Array.from({ length: COMMITS }, (_, n) => commitNumber(n)).join('');
  execFileSync('git', ['init', '--quiet', '--initial-branch=main', folder]);
  execFileSync('git', ['fast-import', '--quiet'], { cwd: folder, input });
  execFileSync('git', ['reset', '--quiet', '--hard'], { cwd: folder });
}

export function benchHistory(scratch: string): void {
  const job = `Import ${COMMITS.toLocaleString('en')} commits`;
  if (!isInstalled('git')) return report({ job, value: undefined, unit: 's' });
  const [folder, casePath] = [join(scratch, 'repository'), join(scratch, 'history.knowable')];
  writeRepository(folder);
  const ours = medianOf(REPEATS, () => {
    rmSync(casePath, { force: true });
    return run([...KNOWABLE, 'import', casePath, folder, '--git']);
  });
  const log = medianOf(REPEATS, () => run(['git', 'log', '-p'], folder));
  const audit = medianOf(REPEATS, () => run([...KNOWABLE, 'audit', casePath]));
  report({ job, value: ours.seconds, unit: 's' });
  report({ job: `${job}: git log -p`, value: log.seconds, unit: 's' });
  report({ job: `${job}: peak memory`, value: ours.peakMegabytes, unit: 'MB' });
  report({ job: `${job}: size of the case`, value: statSync(casePath).size / 1e6, unit: 'MB' });
  report({ job: 'Audit that history', value: audit.seconds, unit: 's' });
}
