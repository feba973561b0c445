import type { Format } from '../../format.ts';
import { documentFormat } from '../document.ts';
import { surveyPapers } from './directory.ts';
import { fieldsOfYaml } from './front-matter.ts';
import { PaperReading } from './paper-reading.ts';
import type { PaperKind } from './paper.ts';
import { reviewPieces } from './review.ts';
import { joined, lastOf, type Piece } from './scribe.ts';
import { taskPieces } from './task.ts';

const CLOSING_FIELD = /^(?:status$|resolution|closed_|resolved_)/;

/** A report, an issue or an observation, as one record. */
function wholePiece(reading: PaperReading): Piece {
  const { paper, directory, common, id, bytes } = reading;
  const isObservation = paper.kind === 'observation';
  const isScan = isObservation && paper.name?.prefix !== 'REPORT';
  const [task, ...others] = directory.tasksOf(paper);
  const { text } = reading.body();
  const stated = paper.name ? undefined : paper.text('task_id', 'main_task_id', 'subject_ref');
  return {
    span: { start: 0, end: bytes.length },
    stamp: reading.ownStamp(isScan ? 'UTC' : ''),
    fields: { ...fieldsOfYaml(paper.values), text },
    caveats: isScan ? ['Regenerating an observation overwrites its file under the same id.'] : [],
    trace: {
      ...common,
      id,
      kind: paper.kind,
      subject: task?.id ?? stated ?? id,
      also_about: joined(
        others.filter((each) => each.paper && each.id !== task?.id).map((each) => each.id),
      ),
      actor: isScan ? paper.text('sender', 'producer') : paper.sender,
      status: paper.text('status'),
      title: reading.titleIn(text),
      cites: reading.citations(),
      provenance: common.provenance ?? (isScan ? 'generated' : undefined),
    },
  };
}

/** How an issue was resolved is hindsight to anyone who read it while it was open. */
function issuePieces(reading: PaperReading): Piece[] {
  const { paper, common, id } = reading;
  const whole = wholePiece(reading);
  if (!paper.front || !paper.text('closed_at', 'resolved_at')) return [whole];
  const { span, text } = reading.body();
  const issue: Piece = {
    ...whole,
    span,
    fields: { ...fieldsOfYaml(paper.values.filter(([key]) => !CLOSING_FIELD.test(key))), text },
    caveats: ['May have been edited.'],
    trace: { ...whole.trace, status: undefined },
  };
  const state: Piece = {
    span: paper.front.span,
    stamp: lastOf([whole.stamp, ...reading.writtenStamps()]),
    fields: fieldsOfYaml(paper.values),
    trace: {
      ...common,
      id: `${id}#state`,
      kind: 'issue_state',
      subject: id,
      status: whole.trace.status,
    },
  };
  return [issue, state];
}

const READERS: Record<PaperKind, (reading: PaperReading) => Piece[]> = {
  task: taskPieces,
  review: reviewPieces,
  issue: issuePieces,
  report: (reading) => [wholePiece(reading)],
  observation: (reading) => [wholePiece(reading)],
};

export const markdownFormat: Format = {
  id: 'workspace-markdown',
  label: 'Workspace task, report, issue, review or observation',
  recognises: ({ path }, context) =>
    /\.md$/i.test(path) && context.survey(surveyPapers).at(path) !== undefined,
  *read(source, context) {
    const directory = context.survey(surveyPapers);
    const paper = directory.at(source.path);
    if (!paper?.kind) return yield* documentFormat.read(source, context);
    const reading = new PaperReading(source, paper, directory, context);
    for (const piece of READERS[paper.kind](reading)) yield reading.scribe.draft(piece);
    yield* reading.scribe.problems;
  },
};
