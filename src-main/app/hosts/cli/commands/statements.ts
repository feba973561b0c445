import { Option, type Command } from 'commander';
import type { ShownStatement } from '../../../../analysis/agents/statements/digest.ts';
import { SUBJECTS } from '../../../../analysis/agents/statements/statements.ts';
import { STATES } from '../../../../analysis/agents/statements/weighing.ts';
import type { Contract } from '../../../../model/contract.ts';
import { excerpt, inQuotes } from '../../../../model/excerpt.ts';
import { dayOf } from '../../../../model/time.ts';
import type { Input, Output } from '../../../api/table.ts';
import {
  call,
  contractOf,
  print,
  withContractFlags,
  withPageFlags,
  type OutputFlags,
} from '../support.ts';
import { counted, tallyLine } from '../wording.ts';

type Flags = OutputFlags &
  Contract &
  Pick<Input<'statements.list'>, 'about' | 'state' | 'answered' | 'offset' | 'limit'>;

const PAGE = 100;

function statementLines({
  id,
  about,
  state,
  quote,
  reason,
  scope,
  answer,
}: ShownStatement): string[] {
  const limits = [
    scope?.filters.length && `limited to ${scope.filters.join(', ')}`,
    scope?.piped.length && `piped through ${scope.piped.join(', ')}`,
    scope?.cached && 'cached, in whole or in part',
  ].filter(Boolean);
  return [
    `  ${id}  ${state.replace('_', ' ')} · ${about}`,
    `    Said:    ${inQuotes(excerpt(quote, 200))}`,
    `    Shown:   ${reason}`,
    ...(limits.length > 0 ? [`    Scope:   ${limits.join('; ')}`] : []),
    ...(answer === null ? [] : [`    Answer:  ${answer}`]),
  ];
}

function summaryLines({
  statements,
  total,
  states,
  not_read,
  admitted,
  rejected,
}: Output<'statements.list'>): string[] {
  const byState = STATES.flatMap((state) =>
    states[state] ? `${states[state]} ${state.replace('_', ' ')}` : [],
  );
  const unread = not_read.reduce((sum, { messages }) => sum + messages, 0);
  const shown = statements.length < total ? `${statements.length} of ` : '';
  return [
    [`${shown}${counted(total, 'statement')}`, byState.join(', '), tallyLine(admitted, rejected)]
      .filter(Boolean)
      .join(' · '),
    ...(unread > 0
      ? [
          `Not read, because not in English: ${counted(unread, 'message')} in ${counted(not_read.length, 'run')}.`,
        ]
      : []),
  ];
}

async function listStatements(casePath: string, flags: Flags): Promise<void> {
  const { about, state, answered, offset, limit = flags.json ? undefined : PAGE } = flags;
  const input = { contract: contractOf(flags), about, state, answered, offset, limit };
  const result = await call('statements.list', input, casePath);
  const names = new Map(result.runs.map(({ owner, name }) => [owner, excerpt(name, 60)]));
  print(flags, result, () => [
    ...[...Map.groupBy(result.statements, ({ owner }) => owner)].flatMap(([owner, own]) => [
      [...new Set([names.get(owner ?? ''), dayOf(own[0]?.at), owner])].filter(Boolean).join(' · '),
      ...own.flatMap(statementLines),
      '',
    ]),
    ...summaryLines(result),
  ]);
}

export function addStatementCommands(program: Command): void {
  withPageFlags(withContractFlags(program.command('statements <case>')))
    .description('list what agents said of their own work, and what the log shows of each')
    .addOption(new Option('--about <subject>', 'only statements about this').choices(SUBJECTS))
    .addOption(new Option('--state <state>', 'only statements in this state').choices(STATES))
    .option('--answered', 'only statements that a person or a verifier answered')
    .action(listStatements);
}
