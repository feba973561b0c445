import { PROFILES, type RunProfile } from '../../../analysis/agents/jobs/profiles.ts';
import { digestOfFamily } from '../../../analysis/families/digest.ts';
import { auditScene, titleOf } from '../../../analysis/audit/audit.ts';
import type { Chain, RunChainNames } from '../../../analysis/chains/chain.ts';
import { COLUMN_TITLES, columnOf, isJump, type Column } from '../../../analysis/chains/columns.ts';
import { findingNotes, type FindingNotes } from '../../../casework/annotations/finding-notes.ts';
import type { Finding } from '../../../analysis/audit/finding.ts';
import type { Gap } from '../../../analysis/chains/gaps.ts';
import type { Scene } from '../../../analysis/audit/scene.ts';
import type { Journal } from '../../../store/journal.ts';
import type { AssertedDecision } from '../../../analysis/facts/asserted-decisions.ts';
import type { RecordLink } from '../../../analysis/facts/links.ts';
import type { ExtraRecord, Node } from '../../../analysis/facts/node.ts';
import { excerpt } from '../../../model/excerpt.ts';
import type { Grade } from '../../../model/link.ts';
import { valueOf, type RecordContent } from '../../../model/record.ts';
import { formatTime } from '../../../model/time.ts';
import type { View } from '../../../reader/view.ts';
import { present } from '../evidence/present.ts';

export interface ShownFinding extends Finding, FindingNotes {
  /** What its check looks for. */
  readonly title: string;
  /** Null unless it is about an agent's run. */
  readonly run: Pick<RunProfile, 'name' | 'date' | 'project'> | null;
  /** When the decisive record became readable. */
  readonly at: string | null;
}

export function findingPresenter(
  journal: Journal,
  scene: Scene,
): (finding: Finding) => ShownFinding {
  const notesOf = findingNotes(journal);
  const audit = auditScene(scene);
  const runOf = ({ owner }: Finding): ShownFinding['run'] => {
    const family = scene.facts.showsAnAgent
      ? digestOfFamily(PROFILES, scene, owner ?? undefined)
      : [];
    const run = family?.find((each) => each.owner === owner);
    return run ? { name: run.name, date: run.date, project: run.project } : null;
  };
  const timeOf = ({ decisive }: Finding): string | null => {
    const { view } = scene.facts;
    const row = view.rowOf(decisive);
    return row === undefined ? null : formatTime(view.time(row));
  };
  return (finding) => ({
    ...finding,
    title: titleOf(audit, finding),
    run: runOf(finding),
    at: timeOf(finding),
    ...notesOf(finding),
  });
}

export interface ShownNode {
  readonly ref: string;
  readonly id: string | null;
  readonly kind: string;
  readonly column: Column;
  /** An approving transition is a decision and a write at once. */
  readonly also_writes: boolean;
  /** False for a ruling in the case's own journal, which has no source bytes. */
  readonly is_evidence: boolean;
  readonly subject: string | null;
  readonly owner: string | null;
  readonly actor: string | null;
  readonly status: string | null;
  readonly available_at: string | null;
  readonly time_basis: 'written' | 'assumed' | 'asserted';
  readonly disposition: string | null;
  readonly provenance: string | null;
  /** The stages that a write moves between. */
  readonly move: { readonly from: string | null; readonly to: string } | null;
  readonly summary: string | null;
  /** Set for a decision that is an investigator's reading of a sentence. */
  readonly asserted: AssertedDecision | null;
}

export interface ShownLink {
  readonly from: string;
  readonly to: string;
  readonly grade: Grade;
  readonly via: RecordLink['via'];
  readonly jump: boolean;
  readonly asserted: { readonly by: string; readonly at: string; readonly reason: string } | null;
}

export interface ShownChain {
  readonly subject: string;
  readonly size: number;
  /** Set for the chain of an agent's run. */
  readonly run: RunChainNames | null;
  readonly columns: readonly { readonly column: Column; readonly title: string }[];
  /** A node that is `elsewhere` belongs to another subject, or to another page of this one. */
  readonly nodes: readonly (ShownNode & {
    readonly last_column: Column;
    readonly elsewhere: boolean;
  })[];
  readonly links: readonly ShownLink[];
  readonly gaps: readonly Gap[];
  readonly findings: readonly ShownFinding[];
}

const SUMMARY_FIELDS = ['title', 'summary', 'reason', 'rationale', 'note', 'message', 'text'];
const SUMMARY_CHARACTERS = 200;

export function summaryOf(record: RecordContent): string | null {
  for (const name of SUMMARY_FIELDS) {
    const text = valueOf(record, name)?.trim();
    if (text) return excerpt(text, SUMMARY_CHARACTERS);
  }
  return null;
}

export function presentNode(
  view: View,
  node: Node,
  extras: readonly ExtraRecord[] = [],
): ShownNode {
  if (node.asserted) {
    const { source, ...asserted } = node.asserted;
    const { available_at, time_basis } = presentNode(view, source);
    const shown = presentNode(view, { ...node, asserted: undefined });
    const { status, quote: summary } = asserted;
    return {
      ...shown,
      available_at,
      time_basis,
      status,
      summary,
      provenance: 'asserted',
      asserted,
    };
  }
  const record = node.row < 0 ? undefined : view.record(node.row);
  const extra = record ? undefined : extras.find(({ ref }) => ref === node.ref);
  const trace = (record ?? extra)?.trace;
  const { from = null, to, disposition = null } = node.details;
  return {
    ref: node.ref,
    id: node.id ?? null,
    kind: trace?.kind ?? node.kind,
    column: columnOf(node),
    also_writes: Boolean(node.decision && node.write),
    is_evidence: record !== undefined,
    subject: node.subject ?? null,
    owner: node.owner ?? null,
    actor: node.actor ?? node.role ?? null,
    status: trace?.status ?? null,
    available_at: record ? present(record).available_at : formatTime(node.time),
    time_basis: record?.timeBasis ?? 'written',
    disposition,
    provenance: trace?.provenance ?? null,
    move: node.write && to ? { from, to } : null,
    summary: record ? summaryOf(record) : (extra?.summary ?? null),
    asserted: null,
  };
}

export function presentLink(link: RecordLink): ShownLink {
  const { from, to, grade, via, assertion } = link;
  const asserted = assertion
    ? { by: assertion.by, at: assertion.at, reason: assertion.reason }
    : null;
  return { from: from.ref, to: to.ref, grade, via, jump: isJump(link), asserted };
}

export function presentChain(
  { subject, size, run, columns, placementOf, members, visitors, links, gaps, findings }: Chain,
  shown: (node: Node) => ShownNode,
  presentFinding: (finding: Finding) => ShownFinding,
): ShownChain {
  const nodes = [...members, ...visitors].map((node, at) => {
    const own = shown(node);
    const { column, lastColumn, summary = own.summary } = placementOf(node);
    return { ...own, column, last_column: lastColumn, summary, elsewhere: at >= members.length };
  });
  const drawn = new Set(nodes.map(({ ref }) => ref));
  return {
    subject,
    size,
    run: run ?? null,
    columns: columns.map((column) => ({ column, title: COLUMN_TITLES[column] })),
    nodes,
    links: links.map(presentLink),
    gaps,
    findings: findings.filter(({ refs }) => drawn.has(refs[0] ?? '')).map(presentFinding),
  };
}
