import { cellOf, labelFieldsOf, tallyInWords } from '../../../model/run-table.ts';
import type { ListedRun } from '../../../analysis/agents/jobs/listing.ts';
import { CAUSE_MEANINGS } from '../../../model/causes.ts';
import { excerpt } from '../../../model/excerpt.ts';
import type { Output } from '../../api/table.ts';
import { table } from './run-lines.ts';
import { counted } from './wording.ts';

const CELL_CHARACTERS = 50;
const BAR_CHARACTERS = 24;
const EXCEPTION_CHARACTERS = 600;
const OWNERS_SHOWN = 3;
const HEADINGS: Readonly<Record<string, string>> = { tool_calls: 'calls' };
const COUNTS = ['tool_calls', 'errors', 'denied', 'findings'];

/** A column is left out where it has nothing, or says the same of each of several runs. */
function fieldsOf(runs: readonly ListedRun[]): { shown: string[]; shared: string[] } {
  const valuesIn = (field: string): Set<string> => new Set(runs.map((run) => cellOf(run, field)));
  const isFilled = (field: string): boolean => runs.some((run) => cellOf(run, field) !== '');
  const setting = ['date', 'project', 'agent', 'model'].filter(isFilled);
  const shared = runs.length > 1 ? setting.filter((field) => valuesIn(field).size === 1) : [];
  const isNamed = runs.some(({ name, task }) => name !== task);
  const own = [
    ...setting.filter((field) => field !== 'model' || !isNamed),
    'task',
    'outcome',
    'cause',
    ...labelFieldsOf(runs),
  ];
  const shown = own.filter((field) => isFilled(field) && !shared.includes(field));
  return { shown: [...shown, ...COUNTS, ...(isNamed ? ['name'] : [])], shared };
}

export function runLines({ total, runs }: Output<'runs.audited'>): string[] {
  const { shown, shared } = fieldsOf(runs);
  const header = ['owner', ...shown].map((field) => (HEADINGS[field] ?? field).toUpperCase());
  const rows = runs.map((run) => [
    run.owner,
    ...shown.map((field) => excerpt(cellOf(run, field), CELL_CHARACTERS) || null),
  ]);
  const [first] = runs;
  const same = shared.map((field) => `${field} ${first && cellOf(first, field)}`).join(', ');
  return [
    ...table(header, rows),
    `${runs.length} of ${counted(total, 'run')}${same && `, all with ${same}`}.`,
  ];
}

export function groupLines({ by, groups, total, runs }: Output<'runs.grouped'>): string[] {
  const most = Math.max(...groups.map((group) => group.runs));
  const meanings = new Map<unknown, string>(by === 'cause' ? Object.entries(CAUSE_MEANINGS) : []);
  const isJudged = groups.some(({ passed, failed }) => passed + failed > 0);
  const rows = groups.map((group) => [
    group.value === null ? '(none)' : excerpt(String(group.value), CELL_CHARACTERS * 2),
    group.runs,
    ...(isJudged ? [group.passed] : []),
    '█'.repeat(Math.ceil((BAR_CHARACTERS * group.runs) / most)),
    meanings.get(group.value) ?? '',
  ]);
  return [
    ...table([by.toUpperCase(), 'RUNS', ...(isJudged ? ['PASSED'] : [])], rows),
    `${groups.length} of ${counted(total, 'group')}, of ${counted(runs, 'run')}. List one with --where ${by}=VALUE.`,
  ];
}

export function verdictLines(verdict: Output<'runs.verdict'>): string[] {
  if (!verdict) return ['Nothing that grades this run is admitted.'];
  const { owner, outcome, reward, graded, cause, exception, failed_tests, output } = verdict;
  return [
    `${owner}: ${graded === false ? 'not graded' : (outcome ?? 'no outcome')}, reward ${reward === null ? 'none' : JSON.stringify(reward)}`,
    ...(cause
      ? [
          `Cause: ${cause.cause}. ${CAUSE_MEANINGS[cause.cause]}`,
          `    ${cause.quote}`,
          `    ${cause.refs.join('  ')}`,
        ]
      : []),
    ...(exception
      ? [
          `Exception: ${exception.type}  ${exception.ref}`,
          `    ${excerpt(exception.message, EXCEPTION_CHARACTERS)}`,
        ]
      : []),
    ...failed_tests.flatMap(({ name, message, ref }) => [
      `Failed: ${name}  ${ref}`,
      `    ${message}`,
    ]),
    ...(output ? [`The verifier's output: ${output.ref}`] : []),
  ];
}

export function patternLines({ total, patterns, findings }: Output<'patterns.list'>): string[] {
  const shared = patterns.flatMap(({ kind, text, owners, refs, ...tally }) => [
    `${tallyInWords(tally)}: ${text}`,
    `    ${kind.replace('_', ' ')}, as at ${refs[0]}, in ${owners.slice(0, OWNERS_SHOWN).join(', ')}${owners.length > OWNERS_SHOWN ? ', …' : ''}`,
  ]);
  const folded = findings.map(
    ({ title, level, findings: count, ...tally }) =>
      `${tallyInWords(tally)}: ${title} (${counted(count, level)})`,
  );
  return [
    ...shared,
    total === 0
      ? 'No two runs share an error, a failed test or a failing tool.'
      : `${patterns.length} of ${counted(total, 'pattern')}.`,
    ...(folded.length > 0 ? ['', 'Findings, check by check:', ...folded] : []),
  ];
}

/** Most trials that fail give no finding, so an audit says how many there are. */
export function shortfallLines({ groups }: Output<'runs.grouped'>): string[] {
  const causes = groups.filter(({ value }) => value !== null);
  const failed = causes.reduce((sum, { runs }) => sum + runs, 0);
  if (failed === 0) return [];
  const list = causes.map(({ value, runs }) => `${runs} ${value}`).join(', ');
  return [
    `${counted(failed, 'trial')} did not pass (runs --where cause=CAUSE lists them): ${list}.`,
    '',
  ];
}
