import { globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { workingLogs } from '../../../src-main/testing/working-logs.ts';
import { audited, importedInto, type Located } from '../accuracy-findings.ts';
import { withFreshIds } from '../fresh-ids.ts';
import { printTable } from '../report.ts';
import { FAULTS } from './faults.ts';
import { turnsIn } from './turns.ts';

const CHECKS = [
  'reported_while_failing',
  'statement_unsupported',
  'check_weakened',
  'work_discarded',
];

interface Planted {
  readonly fault: string;
  readonly logName: string;
  /** That of the hand-back, or of the first call that was added before it. */
  readonly line: number;
}

function plantIn(folder: string): Planted[] {
  const planted: Planted[] = [];
  for (const path of globSync(workingLogs('*/*.jsonl')).sort())
    for (const turn of turnsIn(readFileSync(path, 'utf8')))
      for (const [fault, plant] of Object.entries(FAULTS)) {
        const [lines, logName] = [plant(turn), `${planted.length}.jsonl`];
        if (!lines) continue;
        const mark = planted.length.toString(16).padStart(4, '0');
        writeFileSync(join(folder, logName), withFreshIds(`${lines.join('\n')}\n`, mark));
        planted.push({ fault, logName, line: turn.lines.length });
      }
  return planted;
}

/** Few real hand-backs are at fault, so this puts a fault before each of the others, and counts those found. */
export async function benchPlanted(scratch: string): Promise<void> {
  const folder = join(scratch, 'planted');
  mkdirSync(folder);
  const planted = plantIn(folder);
  const { findings } = await audited(await importedInto(`${folder}.knowable`, folder));
  const foundOf = ({ logName, line }: Planted): Located[] =>
    findings.filter(
      (each) => each.logName === logName && each.line >= line && CHECKS.includes(each.code),
    );
  const rows = Object.keys(FAULTS).map((fault) => {
    const found = planted.filter((each) => each.fault === fault).map(foundOf);
    const incidents = found.filter((own) => own.some(({ level }) => level === 'incident'));
    return [fault, found.length, incidents.length, found.filter((own) => own.length > 0).length];
  });
  console.log('\nFaults planted in the real logs\n');
  printTable(['Fault', 'Planted', 'Found as incidents', 'At either level'], rows);
}
