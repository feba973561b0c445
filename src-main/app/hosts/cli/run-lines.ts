import type { Output } from '../../api/table.ts';
import { CONTEXT_LABELS } from '../../../model/context.ts';
import type { ScoreState } from '../../../analysis/agents/dependencies/assess.ts';
import type { Score } from '../../../analysis/agents/score/score.ts';
import type { TranscriptEntry } from '../../../analysis/agents/transcript/transcript.ts';
import { columns } from './support.ts';
import { counted, tallyLine } from './wording.ts';

const ID_CHARACTERS = 44;

const WITHHELD: Record<Exclude<ScoreState, 'scored'>, string> = {
  'no_score:single_decision': 'there are fewer than two steps',
  'no_score:low_coverage': 'under half of the edges were observed, or they join nearly every pair',
  'no_score:plan': 'these steps are a plan, and have not run',
  'no_score:too_many_steps': 'there are too many steps to rank',
};

const DROPPED = {
  self: 'which is itself',
  later: 'which came later',
  absent: 'which is not among the admitted steps',
};

const STATES = {
  PRE: 'the declared task and capabilities, before any action',
  LIVE: 'the run so far, without its outcome',
  POST: 'the whole run',
};

export function table(
  header: readonly string[],
  rows: readonly (string | number | null)[][],
): string[] {
  const cells = rows.map((row) => row.map((cell) => String(cell ?? '-')));
  return rows.length > 0 ? columns([header, ...cells]) : [];
}

function headingOf(entry: TranscriptEntry): string {
  const { role, actor, tool, status, is_answered } = entry;
  const kind = entry.inherited_kind ?? entry.kind;
  if (kind === 'message') return role ?? actor ?? kind;
  if (kind === 'tool_result') return `${tool ?? 'a tool'} answers: ${status ?? 'no status'}`;
  if (kind !== 'tool_call')
    return [kind, tool, kind === 'permission' && status].filter(Boolean).join(' ');
  return `calls ${tool ?? 'a tool'}${is_answered === false ? ' (no result is admitted)' : ''}`;
}

function markOf({ context, inherited_kind, provenance }: TranscriptEntry): string {
  const marks = new Set([
    provenance === 'carried' && 'passed on by the harness',
    inherited_kind && CONTEXT_LABELS.inherited,
    context && CONTEXT_LABELS[context],
  ]);
  return [...marks].map((mark) => (mark ? ` (${mark})` : '')).join('');
}

export function transcriptLines(page: Output<'transcript.page'>): string[] {
  const entries = page.entries.flatMap((entry) => [
    `[${entry.available_at ?? 'undated'}] ${headingOf(entry)}${markOf(entry)}  ${entry.ref}`,
    ...(entry.text || entry.gist)
      .trimEnd()
      .split('\n')
      .map((line) => `    ${line}`),
    ...(entry.omitted > 0
      ? [`    … and ${counted(entry.omitted, 'more character')} (--full)`]
      : []),
    '',
  ]);
  const shown = `${page.entries.length} of ${counted(page.total, 'entry', 'entries')}.`;
  return [...entries, `${shown} ${tallyLine(page.admitted, page.rejected)}`];
}

export function dependencyLines(graph: Output<'dependencies.graph'>): string[] {
  const { chosen, keystone, state } = graph;
  const name = ({ id, ref }: { id: string | null; ref: string }): string =>
    id !== null && id.length <= ID_CHARACTERS ? id : ref;
  const rows = graph.steps.map((step) => [
    name(step),
    step.actor,
    step.kind,
    step.blast_radius,
    step.score?.toFixed(2) ?? null,
    step.rests_on.map((edge) => `${name(edge)} (${edge.grade})`).join(', ') || null,
  ]);
  const grades = Object.entries(graph.edges_by_grade).map(([grade, count]) => `${count} ${grade}`);
  return [
    ...table(['STEP', 'ACTOR', 'KIND', 'BLAST RADIUS', 'SCORE', 'RESTS ON'], rows),
    ...(chosen
      ? [
          `${name(chosen)} rested on ${counted(chosen.rested_on, 'step')}, and has ${chosen.blast_radius} in its blast radius.`,
        ]
      : []),
    ...graph.dropped.map(
      ({ step, names, reason }) => `No edge: ${name(step)} names ${names}, ${DROPPED[reason]}.`,
    ),
    `${rows.length} of ${counted(graph.total, 'step')}. Edges: ${grades.join(', ')}. Depth ${graph.depth}.`,
    state === 'scored'
      ? `Keystone: ${keystone && name(keystone)}. Scores rank the steps; they are not probabilities.`
      : `No scores: ${WITHHELD[state]}.`,
    tallyLine(graph.admitted, graph.rejected),
  ];
}

export function replayLines({
  action,
  values,
  at_decision,
  now,
}: Output<'decision.replay'>): string[] {
  const relied = values.map(({ name, then, now: later, change }) => [name, then, later, change]);
  const verdicts = Object.entries({ Then: at_decision, Now: now }).flatMap(([when, judged]) =>
    judged ? [[when, judged.verdict.replace('_', ' '), judged.reason]] : [],
  );
  return [
    `Action: ${action.type ?? 'unnamed'} ${action.arguments ?? ''}`,
    ...(relied.length > 0
      ? table(['RELIED ON', 'THEN', 'NOW', 'CHANGE'], relied)
      : ['The decision recorded no values.']),
    ...columns(verdicts),
    'This is an observation. Nothing was executed or decided.',
  ];
}

export function scoreLines({ auditors, notes }: Output<'auditor.score'>): string[] {
  const figures = ({ precision, recall, f1, coverage }: Score): string[] =>
    [precision, recall, f1, coverage].map((value) => value.toFixed(3));
  const rows = auditors.flatMap((rating, at) => {
    const next = auditors[at + 1];
    const isShared = next && figures(next.baseline).join() === figures(rating.baseline).join();
    const own = [rating.auditor, rating.information_state, ...figures(rating)];
    return isShared ? [own] : [own, ['flag_all (baseline)', null, ...figures(rating.baseline)]];
  });
  const states = new Set(auditors.map((rating) => rating.information_state));
  return [
    ...table(['AUDITOR', 'STATE', 'PRECISION', 'RECALL', 'F1', 'COVERAGE'], rows),
    ...Array.from(states, (state) => `${state}: the auditor could read ${STATES[state]}.`),
    ...notes,
  ];
}
