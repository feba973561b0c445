import { join } from 'node:path';
import { importInto } from './import.ts';
import { KNOWABLE, medianOf, run } from './measure.ts';
import { report } from './report.ts';
import { writeLinkedTrace } from './traces.ts';

function auditSeconds(scratch: string, rows: number, repeats: number): number {
  const [trace, casePath] = [join(scratch, 'linked.csv'), join(scratch, 'linked.knowable')];
  writeLinkedTrace(trace, rows);
  importInto(casePath, trace, 1);
  return medianOf(repeats, () => run([...KNOWABLE, 'audit', casePath, '--json'])).seconds;
}

export function benchAudit(scratch: string): void {
  const seconds = auditSeconds(scratch, 100_000, 3);
  report({ job: 'Audit 100,000 linked records', value: seconds, unit: 's', atMost: 5 });
  report({
    job: 'Audit 1,000,000 against 100,000',
    value: auditSeconds(scratch, 1_000_000, 1) / seconds,
    unit: '×',
    atMost: 12,
  });
}
