import { originOf } from '../../../model/origin.ts';
import { valueOf } from '../../../model/record.ts';
import { formatTime } from '../../../model/time.ts';
import { recordedIn } from '../../../reader/recorded.ts';
import type { View } from '../../../reader/view.ts';
import { runsIn } from '../runs/summaries.ts';

/** Where and when a run took place, and who ran. */
export interface Setting {
  /** The folder that it worked in, or a trial's job. */
  readonly project: string | null;
  readonly agent: string | null;
  readonly model: string | null;
  /** The day on which it began, in UTC. */
  readonly date: string | null;
  readonly started_at: string | null;
  readonly finished_at: string | null;
}

/** In these a record's actor is an agent or a service, and never a model. */
const TRACES = ['langfuse', 'langsmith', 'otlp'];
/** Any agent may write these. Each of the others is named after the one agent that does. */
const OPEN_FORMATS = ['atif', 'chat', 'harbor', 'inspect', 'openai-responses', 'tau2', ...TRACES];
const NO_MODEL = /^(assistant|agent|ai|model|user|main|primary|<.*>)$/i;
const WORKTREE = /\/\.?(claude\/)?worktrees\/.*/;
/** A log that names its folder does so at once. */
const OPENING_STEPS = 40;

function projectIn(view: View, rows: readonly number[]): string | undefined {
  const folder = rows
    .values()
    .take(OPENING_STEPS)
    .map((row) => valueOf(view.record(row), 'cwd'))
    .find(Boolean);
  return folder?.replaceAll('\\', '/').replace(WORKTREE, '').split('/').findLast(Boolean);
}

/** The one that generated most. */
function modelIn(view: View, rows: readonly number[]): string | undefined {
  const [kindAt, actorAt, roleAt] = [
    view.values('kind'),
    view.values('actor'),
    view.values('role'),
  ];
  const named = rows
    .filter((row) => kindAt(row) === 'tool_call' || roleAt(row) === 'assistant')
    .flatMap((row) => actorAt(row) ?? [])
    .filter((actor) => !NO_MODEL.test(actor));
  return [...Map.groupBy(named, String)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

export function settingOf(
  view: View,
  owner: string | undefined,
  endRow: number | undefined,
): Setting {
  const runs = runsIn(view);
  const rows = runs.rowsOf(owner);
  const kindAt = view.values('kind');
  const recordAt = (row: number | undefined): ReturnType<View['record']> | undefined =>
    row === undefined ? undefined : view.record(row);
  const trial = recordAt(rows.find((row) => kindAt(row) === 'trial'))?.trace;
  const opening = recordAt(rows[0]);
  const format = opening && recordedIn(opening) ? originOf(opening).format : undefined;
  const instants = [...rows, endRow ?? []]
    .flat()
    .map((row) => view.time(row))
    .filter(({ clock }) => clock === 'instant');
  const [first, last] = [instants[0], instants.at(-1)].map((time) => time && formatTime(time));
  const started = trial?.occurred_at ?? first ?? null;
  return {
    project: trial?.['project'] ?? projectIn(view, rows) ?? null,
    agent:
      trial?.['run_agent'] ??
      runs.latest(owner, 'run_agent') ??
      (format && !OPEN_FORMATS.includes(format) ? format : null),
    model:
      trial?.['run_model'] ??
      runs.latest(owner, 'run_model') ??
      (format && !TRACES.includes(format) ? modelIn(view, rows) : undefined) ??
      null,
    date: started?.slice(0, 10) ?? null,
    started_at: started,
    finished_at: (trial && runs.latest(owner, 'occurred_at', 'outcome')) ?? last ?? null,
  };
}
