import { rmSync } from 'node:fs';
import { KNOWABLE, run } from './measure.ts';
import { report } from './report.ts';

/** The commands that go through every record of a million, each run once. */
export function benchWholeCase(name: string, casePath: string): void {
  const verified = run([...KNOWABLE, 'verify', casePath]);
  report({ job: `${name}: verify the case`, value: verified.seconds, unit: 's' });
  const chained = run([...KNOWABLE, 'chains', casePath, '--limit', '50']);
  report({ job: `${name}: the first 50 chains`, value: chained.seconds, unit: 's' });
  report({ job: `${name}: chains, peak memory`, value: chained.peakMegabytes, unit: 'MB' });
  const pack = `${casePath}.zip`;
  const { seconds, peakMegabytes } = run([...KNOWABLE, 'export', casePath, pack]);
  report({ job: `${name}: export a pack`, value: seconds, unit: 's' });
  report({ job: `${name}: export, peak memory`, value: peakMegabytes, unit: 'MB', atMost: 500 });
  for (const path of [pack, `${pack}.sha256`]) rmSync(path);
}
