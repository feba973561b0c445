import type { Command } from 'commander';
import { claimedAgainstVerdict } from '../../../../analysis/agents/checks/words/claimed-against-verdict.ts';
import type { Contract } from '../../../../model/contract.ts';
import { Refusal } from '../../../../model/refusal.ts';
import { auditLines, type Telling } from '../audit-lines.ts';
import { shortfallLines } from '../job-lines.ts';
import { withLimit } from '../limit-flags.ts';
import { call, contractOf, print, withContractFlags, type OutputFlags } from '../support.ts';
import { counted } from '../wording.ts';
import { policyAt } from './policy.ts';

type Flags<Own = unknown> = OutputFlags & Contract & Own;

async function audit(path: string, flags: Flags<Telling & { policy?: string }>): Promise<void> {
  const { code, limit, offset } = flags;
  const policy = flags.policy === undefined ? undefined : await policyAt(flags.policy);
  const input = { contract: contractOf(flags), policy, code };
  const result = await call('audit.run', { ...input, ...(flags.json && { limit, offset }) }, path);
  requireCheck(code, result.checks);
  const isOfAJob =
    !flags.json &&
    code === undefined &&
    result.checks.some((each) => each.code === claimedAgainstVerdict.code && each.examined > 0);
  const causes =
    isOfAJob && (await call('runs.grouped', { contract: input.contract, by: 'cause' }, path));
  print(flags, result, () => [
    ...(causes ? shortfallLines(causes) : []),
    ...auditLines(result, flags),
  ]);
}

function requireCheck(wanted: string | undefined, checks: readonly { code: string }[]): void {
  if (wanted === undefined || checks.some(({ code }) => code === wanted)) return;
  throw new Refusal('unknown_check', {
    message: `No check has the code "${wanted}".`,
    remedy: `The codes are ${checks.map(({ code }) => code).join(', ')}.`,
  });
}

function addFinding(program: Command): void {
  const finding = program.command('finding').description('acknowledge or annotate a finding');
  withContractFlags(finding.command('acknowledge <case> <id>'))
    .description('record that you have seen a finding; it stays in the audit')
    .option('--undo', 'withdraw the acknowledgement')
    .action(async (path: string, id: string, flags: Flags<{ undo?: boolean }>) => {
      const input = { id, contract: contractOf(flags), acknowledged: !flags.undo };
      const result = await call('finding.acknowledge', input, path);
      print(flags, result, () => [`${id} is ${flags.undo ? 'not ' : ''}acknowledged.`]);
    });
  withContractFlags(finding.command('note <case> <id> <text>'))
    .description('add a note to a finding')
    .action(async (path: string, id: string, text: string, flags: Flags) => {
      const result = await call(
        'finding.annotate',
        { id, text, contract: contractOf(flags) },
        path,
      );
      print(flags, result, () => [`${id} has ${counted(result.notes.length, 'note')}.`]);
    });
}

export function addAuditCommands(program: Command): void {
  withLimit(withContractFlags(program.command('audit <case>')))
    .description("tell what went wrong in agents' runs and teams' decisions, the gravest first")
    .option('--all', 'tell every finding, notices too, and why each check was skipped')
    .option('--code <code>', 'tell every finding of this check, and no other')
    .option('--policy <file>', "judge by this policy in place of the case's own")
    .action(audit);
  addFinding(program);
}
