import { preferring } from '../../../model/preferring.ts';
import type { Source } from '../../format.ts';
import { scalarsIn } from './front-matter.ts';
import { meantBy, parseName, referencesIn, stemOf, type Name } from './names.ts';
import { paperOf, type Paper } from './paper.ts';

export interface Resolution {
  /** The id to link by: the file's own where one is found, else as written. */
  readonly id: string;
  readonly written: string;
  readonly paper?: Paper;
  readonly fault?: 'dangling' | 'wrong_route' | 'ambiguous';
  /** For a fault: the files that share the reference's short id. */
  readonly candidates: readonly Paper[];
}

/** Where a file names the task that it answers. The first tier that names any counts. */
const TASK_TIERS = [
  [
    ...['ref_task', 'task_ref', 'in_reply_to', 'related_task', 'source_task_id', 'task_id'],
    ...['main_task_id', 'subject_ref', 'subject_id'],
  ],
  ['parent'],
  ['references', 'related'],
];

const PARENT_FIELDS = ['parent', 'parent_task', 'branch_of'];
const REPORT_FIELDS = ['subject_ref', 'subject_id', 'report_id', 'source_report'];

/** One capture may hold several workspaces, or one twice. */
function rootOf(path: string): string {
  return /^(.*?)(?:^|\/)(?:fcop|\.codeflowmu|docs\/agents)\//.exec(path)?.[1] ?? '';
}

function plainIdOf(paper: Paper): string {
  const { name, stem, writtenId, kind } = paper;
  if (!name) return writtenId ?? stem;
  if (writtenId && parseName(writtenId)?.shortId === name.shortId) return writtenId;
  return kind === 'task' ? name.shortId : stem;
}

/** The Markdown files of a capture's workspaces, and how they refer to each other. */
export class Directory {
  readonly #byPath = new Map<string, Paper>();
  readonly #sources = new Map<Paper, Source>();
  readonly #byShortId: ReadonlyMap<string | undefined, Paper[]>;
  readonly #byPlainId: ReadonlyMap<string, Paper[]>;
  readonly #byStem: ReadonlyMap<string, Paper[]>;

  constructor(sources: readonly Source[]) {
    for (const source of sources) {
      const paper = paperOf(source);
      if (!paper) continue;
      this.#byPath.set(source.path, paper);
      this.#sources.set(paper, source);
    }
    const papers = [...this.#sources.keys()];
    this.#byShortId = Map.groupBy(papers, ({ name }) => name?.shortId);
    this.#byPlainId = Map.groupBy(papers, plainIdOf);
    this.#byStem = Map.groupBy(papers, ({ stem }) => stem);
  }

  at(path: string): Paper | undefined {
    return this.#byPath.get(path);
  }

  bytesOf(paper: Paper): Buffer {
    const source = this.#sources.get(paper);
    return source ? source.read(0, source.size) : Buffer.alloc(0);
  }

  /** Files that would share an id go by their stems. */
  idOf(paper: Paper): string {
    const id = plainIdOf(paper);
    return this.#byPlainId.get(id)?.some(({ stem }) => stem !== paper.stem) ? paper.stem : id;
  }

  /** What the ids inside one value mean to the file at `path`. Prose with no id gives nothing. */
  resolveAll(text: string, path: string): Resolution[] {
    const names = referencesIn(text);
    if (names.length > 0) return names.map((name) => this.#resolveName(name, path));
    const others = this.#byPlainId.get(text) ?? this.#byStem.get(stemOf(text));
    return others ? [this.#choose(text, others, path)] : [];
  }

  /** What these fields of a file refer to. A field that holds the file's own id refers to nothing. */
  referencesOf(paper: Paper, fields: readonly string[]): (Resolution & { field: string })[] {
    return fields.flatMap((field) =>
      scalarsIn(paper.value(field))
        .filter((text) => !isOwnId(paper, field, text))
        .flatMap((text) => this.resolveAll(text, paper.path))
        .map((resolution) => ({ ...resolution, field })),
    );
  }

  /** The tasks that a file other than a task is about, the likeliest first. */
  tasksOf(paper: Paper): Resolution[] {
    const [report] = this.referencesOf(paper, REPORT_FIELDS).filter(
      (each) => each.paper?.kind === 'report' && paper.kind !== 'report',
    );
    const [first = [], ...lesser] = TASK_TIERS.map((tier) =>
      this.referencesOf(paper, tier).filter(namesATask),
    );
    const throughReport = report?.paper ? this.tasksOf(report.paper) : [];
    // A review's `references` are mere citations.
    const tiers = [first, throughReport, ...(paper.kind === 'review' ? [] : lesser)];
    const tasks = tiers.find((tier) => tier.length > 0) ?? [];
    const rank = ({ paper: task }: Resolution): number =>
      Number(task !== undefined) + Number(task !== undefined && task.name?.to === paper.sender);
    return tasks.toSorted((a, b) => rank(b) - rank(a));
  }

  /** `thread_key`, else that of the task named, else `fallback`, else the root task's id. */
  ownerOf(paper: Paper, fallback: string | undefined): string | undefined {
    const seen = new Set<Paper>();
    let [current, root]: [Paper | undefined, string | undefined] = [paper, undefined];
    while (current && !seen.has(current)) {
      seen.add(current);
      const thread = current.text('thread_key');
      if (thread) return thread;
      const isTask: boolean = current.kind === 'task';
      const above: Resolution | undefined = isTask
        ? this.referencesOf(current, PARENT_FIELDS).find(namesATask)
        : this.tasksOf(current)[0];
      root = above?.id ?? (isTask ? this.idOf(current) : root);
      current = above?.paper;
    }
    return fallback ?? root;
  }

  #resolveName(name: Name, path: string): Resolution {
    const written = name.stem;
    const candidates = this.#byShortId.get(name.shortId) ?? this.#byPlainId.get(written) ?? [];
    const meant = meantBy(name, candidates, (paper) => paper.name);
    if (meant.length > 0) return this.#choose(written, meant, path);
    return { id: written, written, candidates, fault: candidates[0] ? 'wrong_route' : 'dangling' };
  }

  /** An ambiguous reference is still linked where only one candidate shares the citer's thread. */
  #choose(written: string, meant: readonly Paper[], path: string): Resolution {
    const candidates = preferring(meant, (paper) => rootOf(paper.path) === rootOf(path));
    const thread = this.at(path)?.text('thread_key');
    const [paper, ...others] = preferring(
      candidates,
      (each) => thread !== undefined && each.text('thread_key') === thread,
    );
    const fault = candidates.length > 1 ? 'ambiguous' : undefined;
    const isOneName = others.every((other) => other.stem === paper?.stem);
    return paper && isOneName
      ? { id: this.idOf(paper), written, paper, fault, candidates }
      : { id: written, written, fault, candidates };
  }
}

function isOwnId(paper: Paper, field: string, text: string): boolean {
  if (!field.endsWith('_id') || field === 'subject_id') return false;
  if (field === `${paper.name?.prefix.toLowerCase() ?? paper.kind}_id`) return true;
  return field === 'task_id' && paper.name !== undefined && text.startsWith(paper.name.prefix);
}

function namesATask({ paper, written }: Resolution): boolean {
  return paper ? paper.kind === 'task' : written.startsWith('TASK-');
}

export function surveyPapers(sources: readonly Source[]): Directory {
  return new Directory(sources);
}
