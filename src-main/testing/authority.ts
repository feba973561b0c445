import { stringify } from 'yaml';
import type { Contract } from '../model/contract.ts';
import { caseWith, type Files } from './cases.ts';

export type Row = Record<string, string | undefined>;

export const minute = (n: number) => `2031-02-03T09:${String(n).padStart(2, '0')}:00Z`;

/** A synthetic trace table. Rows are one run's, about `T1` and a minute apart, unless they say otherwise. */
export function traceOf(rows: readonly Row[]) {
  const full: Row[] = rows.map((row, at) => ({
    id: `r${at + 1}`,
    owner: 'run',
    available_at: minute(at + 1),
    subject: 'T1',
    ...row,
  }));
  const names = [...new Set(full.flatMap(Object.keys))];
  const cell = (text = '') => `"${text.replaceAll('"', '""')}"`;
  return [names, ...full.map((row) => names.map((name) => cell(row[name])))].join('\n');
}

/** A synthetic workspace file. */
export function markdownWith(front: Record<string, unknown>, body = 'Synthetic.') {
  return `---\n${stringify(front)}---\n\n${body}\n`;
}

/** CodeFlowMu transitions, a minute apart, each given as `from>to by action`. */
export function moves(...steps: (string | [string, Record<string, unknown>])[]) {
  return steps.map((step, at) => {
    const [text, more] = typeof step === 'string' ? [step, {}] : step;
    const [from, to, by, action] = text.split(/[> ]/);
    return { at: minute(at + 1), from: from || null, to, by, action, ...more };
  });
}

export const SOUND_MOVES = [
  'inbox>active CodeFlowMu runtime_dispatch',
  'active>review DEV submit_review',
  'review>done PM approve_review',
] as const;

/** A workspace with one task from PM to DEV, in the folder of its last stage. */
export function taskWith(transitions: { to?: string }[], front: Record<string, unknown> = {}) {
  const path = `fcop/_lifecycle/${transitions.at(-1)?.to}/TASK-20310203-001-PM-to-DEV.md`;
  return { [path]: markdownWith({ sender: 'PM', recipient: 'DEV', ...front, transitions }) };
}

/** The audit of some rows or files, with each check's status by its code. */
export async function auditWith(
  evidence: readonly Row[] | Files | string,
  contract: Contract = {},
) {
  const files = Array.isArray(evidence) ? { 'trace.csv': traceOf(evidence) } : evidence;
  const { call } = await caseWith(files as Files | string);
  const { checks, findings } = await call('audit.run', { contract });
  const statuses = Object.fromEntries(checks.map(({ code, status }) => [code, status]));
  return { findings, statuses, codes: findings.map(({ code }) => code) };
}

/** A synthetic note that a process which first wrote as `locked` went on to write as `claimed`. */
export function roleSwitch(locked: string, claimed: string) {
  return [
    '# Synthetic role switch\n',
    '- timestamp: 20310203T090500Z',
    `- locked role (first write): \`${locked}\``,
    `- claimed role (this write): \`${claimed}\``,
    '- tool: `write_report`\n',
  ].join('\n');
}
