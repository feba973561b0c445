import type { Command } from 'commander';
import type { ShownChain } from '../../../api/authority/present.ts';
import type { Contract } from '../../../../model/contract.ts';
import { excerpt } from '../../../../model/excerpt.ts';
import {
  call,
  columns,
  contractOf,
  print,
  wholeNumber,
  withContractFlags,
  type OutputFlags,
} from '../support.ts';
import { indented } from '../audit-lines.ts';
import { counted, tallyLine } from '../wording.ts';
import { addAssertionCommands } from './assertions.ts';
import { addAuditCommands } from './audit.ts';
import { addPolicyCommands } from './policy.ts';

const SUMMARY_CHARACTERS = 100;

type Flags<Own = unknown> = OutputFlags & Contract & Own;

function chainLines({ subject, nodes, links, gaps, findings }: ShownChain): string[] {
  const names = new Map(nodes.map(({ ref, id }) => [ref, id ?? ref]));
  const table = nodes.map((node) => [
    node.available_at ?? 'undated',
    node.asserted ? 'asserted decision' : node.kind,
    node.id ?? node.ref,
    node.actor ?? '',
    node.move
      ? `${node.move.from ?? ''} → ${node.move.to}`
      : (node.disposition ?? node.status ?? ''),
    excerpt(node.summary ?? '', SUMMARY_CHARACTERS),
  ]);
  return [
    subject,
    ...indented([
      ...columns(table),
      ...links.map(
        ({ from, to, grade, asserted }) =>
          `link: ${names.get(from)} → ${names.get(to)} (${grade}${asserted && grade !== 'asserted' ? ', and asserted' : ''})`,
      ),
      ...gaps.map(({ message }) => `gap: ${message}`),
      ...findings.map(({ id, message }) => `finding ${id}: ${message}`),
    ]),
    '',
  ];
}

function addChains(program: Command): void {
  withContractFlags(program.command('chains <case>'))
    .description('show how observations led to decisions and lifecycle writes')
    .option('--subject <subject>', 'only the chain of this subject, or of the record with this id')
    .option('--limit <n>', 'at most this many chains', wholeNumber)
    .option('--offset <n>', 'skip this many chains', wholeNumber)
    .action(
      async (path: string, flags: Flags<{ subject?: string; limit?: number; offset?: number }>) => {
        const { subject, limit, offset } = flags;
        const contract = contractOf(flags);
        const result = await call('chain.list', { contract, subject, limit, offset }, path);
        print(flags, result, () => [
          ...result.chains.flatMap(chainLines),
          `${counted(result.total, 'chain')} · ${tallyLine(result.admitted, result.rejected)}`,
        ]);
      },
    );
}

function addLink(program: Command): void {
  const link = program.command('link').description('assert links that the records lack');
  link
    .command('assert <case> <from> <to>')
    .description('state that the record <to> rests on the record <from>')
    .requiredOption('--reason <text>', 'how you know')
    .action(async (path: string, from: string, to: string, flags: Flags<{ reason: string }>) => {
      const result = await call('link.assert', { from, to, reason: flags.reason }, path);
      print(flags, result, () => [`Asserted: ${from} → ${to}`]);
    });
  link
    .command('withdraw <case> <from> <to>')
    .description('withdraw an asserted link')
    .action(async (path: string, from: string, to: string, flags: OutputFlags) => {
      const result = await call('link.withdraw', { from, to }, path);
      print(flags, result, () => [`Withdrawn: ${from} → ${to}`]);
    });
  link
    .command('list <case>')
    .description('list the asserted links')
    .action(async (path: string, flags: OutputFlags) => {
      const result = await call('link.asserted', {}, path);
      print(flags, result, () => [
        ...columns(result.links.map(({ from, to, by, reason }) => [`${from} → ${to}`, by, reason])),
        counted(result.links.length, 'asserted link'),
      ]);
    });
}

export function addAuthorityCommands(program: Command): void {
  addChains(program);
  addAuditCommands(program);
  addPolicyCommands(program);
  addLink(program);
  addAssertionCommands(program);
}
