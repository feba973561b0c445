import type { CheckStatus } from '../../../analysis/audit/audit.ts';
import type { StoryPart } from '../../../analysis/audit/finding.ts';
import { excerpt, inQuotes } from '../../../model/excerpt.ts';
import { dayOf } from '../../../model/time.ts';
import type { ShownFinding } from '../../api/authority/present.ts';
import type { Output } from '../../api/table.ts';
import { keptLines } from './claim-wording.ts';
import { columns } from './support.ts';
import { counted, tallyLine } from './wording.ts';

export interface Telling {
  /** Nothing is folded away. */
  readonly all?: boolean;
  /** The one check that was asked for. */
  readonly code?: string;
  readonly limit?: number;
  readonly offset?: number;
}

const STORIES_OF_A_CHECK = 10;
const NAME_CHARACTERS = 60;
const FEWEST_ALIKE = 3;

const PARTS: Record<StoryPart, string> = {
  asked: 'Asked',
  said: 'Said',
  shown: 'Shown',
  outcome: 'Outcome',
};

export const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

function whereOf({ run, owner, at }: ShownFinding): string[] {
  if (!run) return owner ? [owner] : [];
  return [excerpt(run.name, NAME_CHARACTERS), run.project, dayOf(at) ?? run.date].flatMap(
    (part) => part || [],
  );
}

function storyLines(finding: ShownFinding, isInFull: boolean): string[] {
  const { id, code, level, title, message, story, limit, refs, acknowledged, notes } = finding;
  const cited = story.length > 0 && !isInFull ? [finding.decisive] : refs;
  return [
    `${level.toUpperCase()}  ${whereOf(finding).join(' · ') || title}`,
    ...indented([
      message,
      ...columns(story.map(({ part, quote }) => [PARTS[part], inQuotes(quote)])),
      ...(isInFull || story.length === 0 ? [`Limit: ${limit}`] : []),
      ...(acknowledged ? [`Acknowledged by ${acknowledged.by} at ${acknowledged.at}`] : []),
      ...notes.map(({ by, text }) => `Note by ${by}: ${text}`),
      [id, code, cited.join(', ')].join(' · '),
    ]),
    '',
  ];
}

/** The same for findings that tell one thing of many runs. */
function gistOf({ code, message, story }: ShownFinding): string {
  const evidence = story.findLast(({ part }) => part === 'shown' || part === 'outcome');
  return [code, message, evidence?.quote].join('\n').replace(/\S*\d\S*/g, '');
}

function spread(findings: readonly ShownFinding[]): string {
  const runs = new Set(findings.flatMap(({ owner, run }) => (run ? owner : [])));
  return runs.size > 0 ? ` in ${counted(runs.size, 'run')}` : '';
}

/** The incidents of one check: a story for each sort, as far as there is room. */
function foldedLines(incidents: readonly ShownFinding[], code: string): string[] {
  const sorts = [...Map.groupBy(incidents, gistOf).values()].flatMap((alike) =>
    alike.length < FEWEST_ALIKE ? alike.map((each) => [each]) : [alike],
  );
  const more = (rest: readonly ShownFinding[], noun: string): string[] =>
    rest.length > 0 ? [`+ ${rest.length} more ${noun}${spread(rest)} (--code ${code})`, ''] : [];
  return [
    ...sorts
      .slice(0, STORIES_OF_A_CHECK)
      .flatMap(([first, ...rest]) => [
        ...(first ? storyLines(first, false) : []),
        ...more(rest, 'like it'),
      ]),
    ...more(sorts.slice(STORIES_OF_A_CHECK).flat(), 'of this check'),
  ];
}

function section(heading: string, rows: readonly (readonly string[])[]): string[] {
  return rows.length > 0 ? [heading, ...indented(columns(rows)), ''] : [];
}

function overviewLines(findings: readonly ShownFinding[]): string[] {
  const { incident = [], notice = [] } = Object.groupBy(findings, ({ level }) => level);
  const byCode = (some: readonly ShownFinding[]): [string, ShownFinding[]][] => [
    ...Map.groupBy(some, ({ code }) => code),
  ];
  return [
    ...byCode(incident).flatMap(([code, own]) => foldedLines(own, code)),
    ...section(
      'Notices, which accuse no one (--code CODE tells them):',
      byCode(notice).map(([code, own]) => [code, own.length + spread(own), own[0]?.title ?? '']),
    ),
  ];
}

function statusLines(checks: readonly CheckStatus[], isInFull: boolean): string[] {
  const byStatus = Object.groupBy(checks, ({ status }) => status);
  const { CLEAN: clean = [], SKIPPED: skipped = [], FAILED: failed = [] } = byStatus;
  const reasons = (some: readonly CheckStatus[]): string[][] =>
    some.map(({ status, code, reason }) => [status, code, reason]);
  return [
    ...section('These checks broke, and may have missed something:', reasons(failed)),
    ...section(
      'Looked for and not found, which does not show that nothing went wrong:',
      clean.map(({ status, code, title }) => [status, code, title]),
    ),
    ...(isInFull || skipped.length === 0
      ? section('Not looked for:', reasons(skipped))
      : [`${counted(skipped.length, 'check')} skipped for want of evidence (--all says why).`]),
  ];
}

/** An audit for people. Unless findings are asked for by check or by page, like ones are folded. */
export function auditLines(audit: Output<'audit.run'>, telling: Telling): string[] {
  const { findings, checks, orphaned_notes, admitted, rejected } = audit;
  const { all = false, code, limit, offset = 0 } = telling;
  const isInFull = all || code !== undefined;
  const page = findings.slice(offset, offset + (limit ?? Infinity));
  const incidents = findings.filter(({ level }) => level === 'incident').length;
  const left = findings.length - offset - page.length;
  const own = checks.filter((check) => code === undefined || check.code === code);
  return [
    ...(isInFull || limit !== undefined || offset > 0
      ? page.flatMap((finding) => storyLines(finding, isInFull))
      : overviewLines(findings)),
    ...(left > 0 ? [`+ ${left} more (--offset ${offset + page.length})`, ''] : []),
    ...keptLines(orphaned_notes),
    ...statusLines(own, isInFull),
    [
      counted(incidents, 'incident'),
      counted(findings.length - incidents, 'notice'),
      tallyLine(admitted, rejected),
    ].join(' · '),
  ];
}
