import { execFileSync } from 'node:child_process';
import { closeSync, existsSync, openSync, writeSync } from 'node:fs';

/** The generator that the targets were set on, where it is checked out beside the repository. */
const REFERENCE_GENERATOR = '../shared/tools/make-trace.mjs';

const HEADER = 'id,owner,available_at,kind,actor,subject,status,summary';
const START = Date.UTC(2031, 0, 1);
const STEP_MS = 450;
const KINDS = ['tool_call', 'tool_result', 'observation', 'message', 'effect', 'report'];
const ACTORS = ['PM', 'DEV', 'QA', 'OPS', 'EVAL'];
const WORDS = 'ledger refund queue worker timeout retry approval snapshot release checksum'.split(
  ' ',
);
const HARD_WORDS = [
  ...WORDS,
  '审批',
  '恢复',
  '快照',
  'échec',
  'größe',
  '""quoted""',
  'line\nbreak',
];

/** A well-mixed number for each row and purpose, so that every run writes the same bytes. */
function scatter(row: number, salt: number): number {
  const mixed = Math.imul(row ^ Math.imul(salt + 1, 0x9e3779b9), 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> 4;
}

function writeRows(
  path: string,
  header: string,
  rows: number,
  lineOf: (row: number) => string,
): void {
  const file = openSync(path, 'w');
  writeSync(file, `${header}\n`);
  for (let first = 0; first < rows; first += 10_000) {
    const lines = Array.from({ length: Math.min(10_000, rows - first) }, (_, at) =>
      lineOf(first + at),
    );
    writeSync(file, `${lines.join('\n')}\n`);
  }
  closeSync(file);
}

const timeAt = (step: number): string => new Date(START + step * STEP_MS).toISOString();

function eventLine(row: number, step: number, subject: string, words: readonly string[]): string {
  const pick = (list: readonly string[], salt: number): string =>
    list[scatter(row, salt) % list.length] ?? '';
  const summary = Array.from({ length: 12 }, (_, salt) => pick(words, 10 + salt)).join(' ');
  const status = scatter(row, 3) % 10 === 0 ? 'failed' : 'ok';
  return `ev-${row},run-${scatter(row, 0) % 200},${timeAt(step)},${pick(KINDS, 1)},${pick(ACTORS, 2)},${subject},${status},"${summary}"`;
}

/** Sorted times, 5,000 subjects, ASCII. */
export function writePlainTrace(path: string, rows: number): void {
  if (existsSync(REFERENCE_GENERATOR))
    execFileSync(process.execPath, [REFERENCE_GENERATOR, String(rows), path]);
  else
    writeRows(path, HEADER, rows, (row) =>
      eventLine(row, row, `TASK-${scatter(row, 4) % 5000}`, WORDS),
    );
}

/** Shuffled times, a subject for each row, quoted line breaks, and text outside ASCII. */
export function writeHardTrace(path: string, rows: number): void {
  writeRows(path, HEADER, rows, (row) =>
    eventLine(row, scatter(row, 5) % rows, `任务-${row}`, HARD_WORDS),
  );
}

const CHAIN = [
  ['report', 'DEV', 'done', ''],
  ['observation', 'EVAL', '', ''],
  ['review', 'PM', '', ''],
  ['decision', 'PM', 'accepted', ''],
  ['lifecycle_write', 'RUNTIME', '', 'done'],
] as const;

/** Chains of five records, each citing the one before. One in a hundred is decided by EVAL. */
export function writeLinkedTrace(path: string, rows: number): void {
  writeRows(path, 'id,owner,available_at,kind,actor,subject,status,to,cites', rows, (row) => {
    const [chain, place] = [Math.floor(row / CHAIN.length), row % CHAIN.length];
    const [kind, actor, status, to] = CHAIN[place] ?? CHAIN[0];
    const by = kind === 'decision' && chain % 100 === 0 ? 'EVAL' : actor;
    return [
      `r${row}`,
      `run-${chain % 200}`,
      timeAt(row),
      kind,
      by,
      `TASK-${chain}`,
      status,
      to,
      place > 0 ? `r${row - 1}` : '',
    ].join(',');
  });
}
