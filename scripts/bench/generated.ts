import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { report } from './report.ts';

/** It copies a recorded log, so it lies with the public test data, beside the repository. */
const GENERATOR = '../shared/tools/make-evidence.mjs';

export type Shape = 'runs' | 'spans' | 'workspace';

/** Without it, the jobs are reported as not measured. */
export function hasGeneratorFor(jobs: string): boolean {
  if (existsSync(GENERATOR)) return true;
  report({ job: `${jobs}, which need ${GENERATOR}`, value: undefined, unit: 's' });
  return false;
}

export function writeEvidence(shape: Shape, count: number, path: string): string {
  execFileSync(process.execPath, [GENERATOR, shape, String(count), path]);
  return path;
}
