import type { Fields } from '../../../model/record.ts';
import { STAGES } from './facts.ts';
import { fieldsOfYaml } from './front-matter.ts';
import type { PaperReading } from './paper-reading.ts';
import type { Paper } from './paper.ts';
import { lastOf, NO_STAMP, type Piece } from './scribe.ts';
import { transitionsOf } from './transitions.ts';

/** Instructions, routing and authority. Any other field may be hindsight, and waits in the state. */
const OPENING_FIELDS = new Set([
  ...['protocol', 'version', 'fcop_version', 'type', 'kind', 'id', 'task_id', 'workspace_id'],
  ...['sender', 'recipient', 'from', 'to', 'priority', 'risk_level', 'thread_key', 'session_id'],
  ...['subject', 'title', 'created_at', 'date', 'references', 'related', 'supersedes'],
  ...['parent', 'parent_task', 'branch_of', 'source_eval', 'source_type', 'internal_only'],
  ...['line', 'driver', 'reviewer', 'done_authority', 'archive_authority', 'delegated_done'],
]);

const OPENING_EDGES = ['none>inbox', 'inbox>active'];
const LOG_HEADING = /(?:^---[ \t]*[\r\n]\s{0,8})?^## state_history\b.*$/m;
const LOG_LINE = /^- \*\*([^*]+)\*\* \| by `([^`]*)` \| `([^`]*)` (?:→|->) `([^`]*)`(.*)$/;

function openingFieldsOf(paper: Paper): Fields {
  const isStage = (key: string): boolean =>
    (key === 'from' || key === 'to') && STAGES.includes(paper.text(key)?.toLowerCase() ?? '');
  return fieldsOfYaml(
    paper.values.filter(
      ([key]) => (OPENING_FIELDS.has(key) || key.startsWith('ref_')) && !isStage(key),
    ),
  );
}

/** The log that a runtime appends to the body. Its states describe sessions, not stages. */
function sessionLogOf(reading: PaperReading, start: number): Piece[] {
  const { bytes, scribe, common, id } = reading;
  const pieces: Piece[] = [];
  for (const { 0: raw, index } of bytes.toString('latin1', start).matchAll(/[^\r\n]+/g)) {
    const span = { start: start + index, end: start + index + raw.length };
    const line = bytes.toString('utf8', span.start, span.end);
    const [, at, by = '', from = '', to = '', note = ''] = LOG_LINE.exec(line) ?? [];
    if (!at) continue;
    pieces.push({
      span,
      stamp: scribe.stamp(at, span.start) ?? NO_STAMP,
      fields: { at, by, from, to, note: note.trim() },
      trace: {
        ...common,
        id: `${id}#log-${pieces.length + 1}`,
        kind: 'session_event',
        subject: id,
        actor: by,
        status: to,
      },
    });
  }
  return pieces;
}

function stateOf(
  reading: PaperReading,
  transitions: Piece[],
  earlier: Piece[],
  rest: string,
): Piece {
  const { paper, common, id } = reading;
  const folder = /(?:^|\/)_lifecycle\/([^/]+)\//.exec(paper.path)?.[1] ?? '';
  const folderStage = STAGES.includes(folder) ? folder : undefined;
  const lastStage = transitions.at(-1)?.trace.to;
  const stage = folderStage ?? lastStage ?? paper.text('state', 'status');
  const isPutAway = /(?:^|\/)(?:log|_archive|history)\//.test(paper.path);
  const isApproved = paper.text('review_status') === 'approved';
  const isClosed =
    ['done', 'archive'].includes(stage?.toLowerCase() ?? '') ||
    (!folderStage && (isPutAway || isApproved));
  return {
    span: paper.front?.span ?? { start: 0, end: 0 },
    stamp: lastOf([...earlier.map(({ stamp }) => stamp), ...reading.writtenStamps()]),
    fields: { ...fieldsOfYaml(paper.values), ...(rest && { text: rest }) },
    caveats: [
      'The file as it was captured. It may have been moved or edited after the last time that it states.',
    ],
    trace: {
      ...common,
      id: `${id}#state`,
      kind: 'task_state',
      subject: id,
      status: stage,
      folder_stage: folderStage,
      last_stage: lastStage,
      closed: isClosed ? 'true' : undefined,
    },
  };
}

/** A task file is rewritten as work goes on, so its parts become readable at different times. */
export function taskPieces(reading: PaperReading): Piece[] {
  const { paper, common, id, bytes, bodyStart } = reading;
  const heading = LOG_HEADING.exec(bytes.toString('latin1', bodyStart));
  const logStart = heading ? bodyStart + heading.index : bytes.length;
  const { span, text } = reading.body(logStart);
  const transitions = transitionsOf(reading);
  const [first] = transitions;
  const isTrimmed =
    first?.trace.from && !OPENING_EDGES.includes(`${first.trace.from}>${first.trace.to}`);
  const task: Piece = {
    span,
    stamp: first && first.stamp !== NO_STAMP ? first.stamp : reading.ownStamp(),
    fields: { ...openingFieldsOf(paper), text },
    caveats: ['May have been edited.'],
    trace: {
      ...common,
      id,
      kind: 'task',
      subject: id,
      actor: paper.sender,
      title: reading.titleIn(text),
      cites: reading.citations(),
      trimmed: isTrimmed ? 'true' : undefined,
    },
  };
  const log = sessionLogOf(reading, logStart);
  const unlogged = bytes
    .toString('utf8', logStart + (heading?.[0].length ?? 0))
    .split(/[\r\n]+/)
    .filter((line) => line.trim() && !LOG_LINE.test(line));
  const pieces = [task, ...transitions, ...log];
  return [...pieces, stateOf(reading, transitions, pieces, unlogged.join('\n'))];
}
