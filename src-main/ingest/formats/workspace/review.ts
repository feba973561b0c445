import type { Resolution } from './directory.ts';
import { entitledTo } from './entitlement.ts';
import { fieldsOfYaml, isYamlMap, scalarOf } from './front-matter.ts';
import type { PaperReading } from './paper-reading.ts';
import type { Paper } from './paper.ts';
import { joined, NO_STAMP, type Piece, type Sketch } from './scribe.ts';

const VERDICTS = ['approved', 'rejected', 'needs_changes', 'changes_requested', 'reopened'];
const APPROVAL = 'human_approval';

function taskOf({ paper, directory }: PaperReading): Resolution | undefined {
  const named = /-on-(task-.+)$/i.exec(paper.stem)?.[1]?.toUpperCase().replace('-TO-', '-to-');
  const isStated = paper.text('subject_ref', 'subject_id') !== undefined;
  const byName = named && !isStated ? directory.resolveAll(named, paper.path) : [];
  return directory.tasksOf(paper)[0] ?? byName[0];
}

function termsOfAuthorization(paper: Paper): Sketch {
  const edge = paper.front?.entries.get('transition')?.value;
  const [from, to] = isYamlMap(edge) ? [scalarOf(edge['from']), scalarOf(edge['to'])] : [];
  return {
    authorizes: from && to && `${from}>${to}`.toLowerCase(),
    single_use: paper.text('authorization_scope') === 'single_use' ? 'true' : undefined,
  };
}

/** A role's verdict is a decision. An automatic fact check only says that evidence passed. */
function authorityOf({ paper }: PaperReading, reviewer = '', task?: Resolution): Sketch {
  const verdict = paper.text('decision')?.toLowerCase() ?? '';
  if (reviewer.toUpperCase() === 'REVIEW-GATE' || paper.text('fact_check_verdict'))
    return { provenance: 'generated' };
  if (verdict === 'authorize') return { acts_as: 'settlement', ...termsOfAuthorization(paper) };
  if (!VERDICTS.includes(verdict)) return {};
  if (!task?.paper) return { acts_as: 'decision' };
  const step = verdict === 'approved' ? 'approve' : 'send_back';
  const entitled = entitledTo(step, task.paper, false);
  const alsoReviewer = entitled.length > 0 ? task.paper.text('reviewer') : undefined;
  return { acts_as: 'decision', entitled: joined([...entitled, alsoReviewer]) };
}

/** CodeFlowMu writes the block while it is still pending, so only `approved_at` tells. */
function humanApprovalOf(reading: PaperReading, subject: string): Piece | undefined {
  const { value, span } = reading.paper.front?.entries.get(APPROVAL) ?? {};
  const at = isYamlMap(value) ? scalarOf(value['approved_at']) : undefined;
  if (!isYamlMap(value) || !span || !at) return undefined;
  return {
    span,
    stamp: reading.scribe.stamp(at, span.start) ?? NO_STAMP,
    fields: fieldsOfYaml(Object.entries(value)),
    trace: {
      ...reading.common,
      id: `${reading.id}#approval`,
      kind: 'decision',
      subject,
      actor: scalarOf(value['approver']) ?? scalarOf(value['approved_by']),
      status: scalarOf(value['decision']) ?? 'approved',
      cites: reading.id,
      acts_as: 'decision',
      settles: reading.id,
    },
  };
}

/** A review, and the later word of the person that it waited for. */
export function reviewPieces(reading: PaperReading): Piece[] {
  const { paper, common, id, bytes } = reading;
  const reviewer = paper.text('reviewer_role', 'reviewer') ?? paper.sender;
  const task = taskOf(reading);
  const subject = task?.id ?? paper.text('subject_ref', 'subject_id', 'task_id') ?? id;
  const authority = authorityOf(reading, reviewer, task);
  const approval = humanApprovalOf(reading, subject);
  const { text } = reading.body();
  const review: Piece = {
    span: { start: 0, end: approval?.span.start ?? bytes.length },
    stamp: reading.ownStamp(authority.provenance ? 'UTC' : ''),
    fields: {
      ...fieldsOfYaml(paper.values.filter(([key]) => !approval || key !== APPROVAL)),
      text,
    },
    trace: {
      ...common,
      id,
      kind: 'review',
      subject,
      actor: reviewer,
      status: paper.text('decision'),
      title: reading.titleIn(text),
      cites: reading.citations(),
      ...authority,
    },
  };
  return approval ? [review, approval] : [review];
}
