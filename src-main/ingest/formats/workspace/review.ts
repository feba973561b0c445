import { idsIn } from '../../../model/record.ts';
import { withLaterFieldsApart } from './later-fields.ts';
import type { Resolution } from './directory.ts';
import { fieldsOfYaml, isYamlMap, scalarOf } from './front-matter.ts';
import type { FileReading } from './file-reading.ts';
import type { WorkspaceFile } from './workspace-file.ts';
import { joined, NO_STAMP, type Piece, type Sketch } from './draft-writer.ts';

const VERDICTS = ['approved', 'rejected', 'needs_changes', 'changes_requested', 'reopened'];
const APPROVAL = 'human_approval';

function taskOf({ file, directory }: FileReading): Resolution | undefined {
  const named = /-on-(task-.+)$/i.exec(file.stem)?.[1]?.toUpperCase().replace('-TO-', '-to-');
  const isStated = file.text('subject_ref', 'subject_id') !== undefined;
  const byName = named && !isStated ? directory.resolveAll(named, file) : [];
  return directory.tasksOf(file)[0] ?? byName[0];
}

function termsOfAuthorization(file: WorkspaceFile): Sketch {
  const edge = file.front?.entries.get('transition')?.value;
  const [from, to] = isYamlMap(edge) ? [scalarOf(edge['from']), scalarOf(edge['to'])] : [];
  return {
    authorizes: from && to && `${from}>${to}`.toLowerCase(),
    single_use: file.text('authorization_scope') === 'single_use' ? 'true' : undefined,
  };
}

/** A role's verdict is a decision. An automatic fact check only says that evidence passed. */
function authorityOf({ file }: FileReading, reviewer = ''): Sketch {
  const verdict = file.text('decision')?.toLowerCase() ?? '';
  if (reviewer.toUpperCase() === 'REVIEW-GATE' || file.text('fact_check_verdict'))
    return { provenance: 'generated' };
  if (verdict === 'authorize') return { acts_as: 'settlement', ...termsOfAuthorization(file) };
  return VERDICTS.includes(verdict) ? { acts_as: 'decision' } : {};
}

/** CodeFlowMu writes the block while it is still pending, so only `approved_at` tells. */
function humanApprovalOf(reading: FileReading, subject: string): Piece | undefined {
  const { value, span } = reading.file.front?.entries.get(APPROVAL) ?? {};
  const at = isYamlMap(value) ? scalarOf(value['approved_at']) : undefined;
  if (!isYamlMap(value) || !span || !at) return undefined;
  return {
    span,
    stamp: reading.writer.stamp(at, span.start) ?? NO_STAMP,
    fields: fieldsOfYaml(Object.entries(value)),
    trace: {
      ...reading.common,
      id: `${reading.id}#approval`,
      kind: 'decision',
      subject,
      actor: scalarOf(value['approver']) ?? scalarOf(value['approved_by']),
      status: scalarOf(value['decision']) ?? 'approved',
      cites: reading.id,
      follows: reading.id,
      acts_as: 'decision',
      settles: reading.id,
    },
  };
}

/** A review, and the later word of the person that it waited for. */
export function reviewPieces(reading: FileReading): Piece[] {
  const { file, common, id, bytes } = reading;
  const reviewer = file.text('reviewer_role', 'reviewer') ?? file.sender;
  const task = taskOf(reading);
  const subject = task?.id ?? file.text('subject_ref', 'subject_id', 'task_id') ?? id;
  const authority = authorityOf(reading, reviewer);
  const approval = humanApprovalOf(reading, subject);
  const { text } = reading.body();
  const review: Piece = {
    span: { start: 0, end: approval?.span.start ?? bytes.length },
    stamp: reading.ownStamp(authority.provenance ? 'UTC' : ''),
    fields: {
      ...fieldsOfYaml(file.values.filter(([key]) => !approval || key !== APPROVAL)),
      text,
    },
    trace: {
      ...common,
      id,
      kind: 'review',
      subject,
      actor: reviewer,
      status: file.text('decision'),
      title: reading.titleIn(text),
      cites: reading.citations(),
      follows: joined([task?.id, ...idsIn(reading.predecessors(text))]),
      ...authority,
    },
  };
  return [...withLaterFieldsApart(reading, review), ...(approval ? [approval] : [])];
}
