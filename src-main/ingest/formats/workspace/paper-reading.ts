import type { Span } from '../../../model/record.ts';
import type { ReadContext, Source } from '../../format.ts';
import { bomLength, lineFinder } from '../../text/lines.ts';
import type { Directory } from './directory.ts';
import { parseName } from './names.ts';
import type { Paper } from './paper.ts';
import { joined, NO_STAMP, Scribe, type Sketch, type Stamp } from './scribe.ts';

const CITING_FIELDS = [
  ...['ref_task', 'task_ref', 'in_reply_to', 'related_task', 'source_task_id', 'task_id'],
  ...['main_task_id', 'subject_ref', 'subject_id', 'report_id', 'source_report', 'source_eval'],
  ...['parent', 'parent_task', 'branch_of', 'references', 'related', 'related_issues'],
  ...['supersedes', 'revision_of', 'ref_predecessor', 'amends'],
];

/** These are added later and point forwards, so they are checked but are no citations. */
const LATER_FIELDS = ['superseded_by', 'closed_by', 'resolved_by'];

const OWN_TIMES = [
  ...['decided_at', 'reviewed_at', 'created_at', 'issued_at'],
  ...['reported_at', 'completed_at', 'detected_at', 'date'],
];

const DEADLINE = /expir|due|deadline|until|schedul|plan|remind|next|retry|eta_/;

/** What the readers of every kind of Markdown file share. */
export class PaperReading {
  readonly paper: Paper;
  readonly directory: Directory;
  readonly scribe: Scribe;
  readonly bytes: Buffer;
  readonly id: string;
  /** The parts of a trace that all of the file's records have. */
  readonly common: Sketch;
  readonly bodyStart: number;

  constructor(source: Source, paper: Paper, directory: Directory, { settings }: ReadContext) {
    this.paper = paper;
    this.directory = directory;
    this.bytes = source.read(0, source.size);
    this.scribe = new Scribe(settings, lineFinder(this.bytes));
    this.id = directory.idOf(paper);
    this.bodyStart = paper.front?.span.end ?? bomLength(source);
    const isInternal = paper.isSet('internal_only') || /(?:^|\/)fcop\/internal\//.test(paper.path);
    this.common = {
      owner: directory.ownerOf(paper, settings.owner),
      provenance: paper.text('provenance'),
      internal_only: isInternal ? 'true' : undefined,
    };
    this.#reportFlaws();
  }

  offsetOf(key: string): number {
    return this.paper.front?.entries.get(key)?.span.start ?? 0;
  }

  /** The text after the front matter and before `end`, without the blank space around it. */
  body(end = this.bytes.length): { span: Span; text: string } {
    const isBlank = (at: number): boolean => (this.bytes[at] ?? 0) <= 0x20;
    let start = this.bodyStart;
    while (start < end && isBlank(start)) start++;
    while (end > start && isBlank(end - 1)) end--;
    return { span: { start, end }, text: this.bytes.toString('utf8', start, end) };
  }

  titleIn(body: string): string | undefined {
    return this.paper.text('title', 'subject', 'summary') ?? /^#+ +(.+)/m.exec(body)?.[1]?.trim();
  }

  /** The time that the file states, else the date in its name. `zone` is that date's, if known. */
  ownStamp(zone = ''): Stamp {
    const { paper, scribe } = this;
    const keys = paper.kind === 'review' ? OWN_TIMES : OWN_TIMES.slice(2);
    for (const key of keys) {
      const stamp = scribe.stamp(paper.text(key), this.offsetOf(key));
      if (stamp) return stamp;
    }
    const named = scribe.stamp(paper.name?.date, 0, zone);
    return named ? { ...named, isAssumed: true } : NO_STAMP;
  }

  /** Every `…_at` field but the deadlines, which tell of no write. */
  writtenStamps(): Stamp[] {
    return this.paper.values
      .filter(([key]) => key.endsWith('_at') && !DEADLINE.test(key))
      .flatMap(([key]) => this.scribe.stamp(this.paper.text(key), this.offsetOf(key)) ?? []);
  }

  /** The ids that the front matter cites. Faulty references become problems. */
  citations(): string {
    const found = this.directory.referencesOf(this.paper, [...CITING_FIELDS, ...LATER_FIELDS]);
    for (const each of found) this.scribe.reportFault(this.offsetOf(each.field), each.field, each);
    return joined(
      found
        .filter(({ field }) => !LATER_FIELDS.includes(field))
        .filter(({ paper, fault }) => (paper ? paper !== this.paper : fault !== 'ambiguous'))
        .map(({ id }) => id),
    );
  }

  #reportFlaws(): void {
    const { paper, scribe } = this;
    const remedy = 'The file is kept whole. Read its bytes for what could not be made out.';
    if (!paper.front) {
      const message =
        'The file has no front matter between two --- lines, so only its name is read.';
      scribe.report(0, { code: 'no_front_matter', message, remedy });
    }
    for (const { offset, message } of paper.front?.faults ?? [])
      scribe.report(offset, { code: 'broken_front_matter', message, remedy });
    const written = parseName(paper.writtenId ?? '');
    if (paper.name && written && written.shortId !== paper.name.shortId) {
      scribe.report(0, {
        code: 'id_contradicts_name',
        message: `The file calls itself ${written.stem}, but is named ${paper.stem}. The name is used.`,
        remedy: 'Check whether it was copied from another file.',
      });
    }
  }
}
