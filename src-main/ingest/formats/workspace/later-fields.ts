import { compareInstants, latestOf } from '../../../model/time.ts';
import { lastOf, NO_STAMP, type Piece, type Stamp } from './draft-writer.ts';
import type { FileReading } from './file-reading.ts';
import { fieldsOfYaml, scalarsIn } from './front-matter.ts';
import type { WorkspaceFile } from './workspace-file.ts';

/** Fields that tell what became of a file after it was written. */
const AFTERMATH = /^(?:resolution|(?:closed|resolved|superseded|archived|withdrawn)_)/;
const FINAL_STATUS = /^(?:closed|resolved|superseded|archived|withdrawn)$/i;

export function tellsAftermath(file: WorkspaceFile): boolean {
  return (
    FINAL_STATUS.test(file.text('status') ?? '') ||
    file.values.some(([key, value]) => AFTERMATH.test(key) && scalarsIn(value).length > 0)
  );
}

/** True if some cutoff admits `own` and not `stamp`. */
function isLater({ time }: Stamp, own: Stamp): boolean {
  if (time.clock !== 'instant' || own.time.clock !== 'instant') return false;
  return compareInstants(latestOf(time), latestOf(own.time)) > 0;
}

/** The times, by key, at which a file says that it was written to again. */
export function laterStampsOf(reading: FileReading, own: Stamp): Map<string, Stamp> {
  const stamps = [...reading.writtenStamps()];
  return new Map(stamps.filter(([key, stamp]) => AFTERMATH.test(key) || isLater(stamp, own)));
}

/**
 * What was added to a file later is hindsight to its first readers. It moves to a state record,
 * which is undated unless the file says when it was added.
 */
export function withLaterFieldsApart(reading: FileReading, whole: Piece): Piece[] {
  const { file, common, id } = reading;
  const stamps = laterStampsOf(reading, whole.stamp);
  if (!file.front || (stamps.size === 0 && !tellsAftermath(file))) return [whole];
  // `approved_at` dates `approved_by` too.
  const stems = [...stamps.keys()].map((key) => key.replace(/at$/, ''));
  const isAdded = (key: string): boolean =>
    key === 'status' || AFTERMATH.test(key) || stems.some((stem) => key.startsWith(stem));
  const first: Piece = {
    ...whole,
    span: reading.body().span,
    fields: Object.fromEntries(Object.entries(whole.fields).filter(([key]) => !isAdded(key))),
    caveats: [...(whole.caveats ?? []), 'May have been edited.'],
    trace: file.kind === 'review' ? whole.trace : { ...whole.trace, status: undefined },
  };
  const state: Piece = {
    span: file.front.span,
    stamp: stamps.size > 0 ? lastOf([whole.stamp, ...reading.writtenStamps().values()]) : NO_STAMP,
    fields: fieldsOfYaml(file.values),
    trace: {
      ...common,
      id: `${id}#state`,
      kind: `${file.kind}_state`,
      subject: id,
      status: file.text('status'),
      follows: id,
    },
  };
  return [first, state];
}
