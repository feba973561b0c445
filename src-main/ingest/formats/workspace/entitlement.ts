import { STAGES } from './facts.ts';
import type { Paper } from './paper.ts';

export type Step = 'approve' | 'send_back' | 'archive';

function roleIn(task: Paper, key: string): string | undefined {
  const text = task.text(key);
  return STAGES.includes(text?.toLowerCase() ?? '') ? undefined : text;
}

function isMainLine(task: Paper): boolean {
  const line = task.text('line');
  if (line) return line.toLowerCase() === 'main';
  const from = roleIn(task, 'from') ?? task.sender;
  const to = roleIn(task, 'to') ?? task.text('recipient') ?? task.name?.to;
  return from?.toUpperCase() === 'ADMIN' && to?.toUpperCase() === 'PM';
}

/**
 * The roles that a task lets take a step. Its own fields win. Without them CodeFlowMu has fixed
 * rules, and other dialects have none: the list is then empty, and the role policy applies.
 */
export function entitledTo(step: Step, task: Paper, isCodeFlowMu: boolean): string[] {
  const lineAuthority = isMainLine(task) ? 'ADMIN' : 'PM';
  const byDefault = isCodeFlowMu ? lineAuthority : undefined;
  const delegate = task.isSet('delegated_done') ? 'PM' : undefined;
  const approver = task.text('done_authority') ?? delegate ?? byDefault;
  const reviewer = task.text('reviewer') ?? byDefault;
  const roles = {
    approve: [approver],
    send_back: reviewer || approver ? [reviewer, approver, 'ADMIN'] : [],
    archive: [task.text('archive_authority') ?? byDefault],
  };
  return roles[step].filter((role) => role !== undefined);
}
