import { STAGES, type Dialect } from '../../ingest/formats/workspace/facts.ts';
import { actorOf, decidesWork, outcomeOf, stageEntered, WRITE_KINDS } from '../acts.ts';
import type { Graph } from '../graph.ts';
import { word, type Node } from '../node.ts';
import { isBefore, keyOf } from '../order.ts';
import { examine, SELF_DECLARED, type Check } from './check.ts';

const COMMON_EDGES = [
  ...['>inbox', 'inbox>active', 'active>review'],
  ...['review>done', 'review>active', 'done>archive'],
];

const FURTHER_EDGES: Record<Dialect | 'unstated', readonly string[]> = {
  v3: ['active>done'],
  codeflowmu: ['done>active'],
  v4: ['done>active'],
  unstated: ['active>done', 'done>active'],
};

const fromAnyStage = (to: string): string[] => STAGES.map((from) => `${from}>${to}`);

/** Edges that only one action of the runtime may take. */
const EDGES_BY_ACTION = new Map([
  ['force_archive_task', ['inbox>archive', 'active>archive', 'review>archive']],
  ['archive_by_parent_mainline', fromAnyStage('archive')],
  ['terminate_by_parent_archive', fromAnyStage('archive')],
  ['supersede_for_rework', fromAnyStage('done')],
  ['runtime_restore_failed_dispatch', ['active>inbox']],
  ['runtime_repair_lifecycle_split', ['inbox>inbox']],
]);

const stageLeft = (write: Node): string => word(write.details.from);

/** A plain `lifecycle_write` belongs to no dialect, so any edge is open to it. */
function isForbidden(write: Node): boolean {
  if (write.kind !== 'transition') return false;
  const edge = `${stageLeft(write)}>${stageEntered(write)}`;
  const byAction = EDGES_BY_ACTION.get(word(write.details.action)) ?? [];
  const further = FURTHER_EDGES[write.facts.dialect ?? 'unstated'];
  return ![COMMON_EDGES, further, byAction].some((edges) => edges.includes(edge));
}

/** In a task file the list gives the order, so an entry that is not admitted is seen as a hole. */
function predecessorsInFile(writes: readonly Node[]): [Node, Node[]][] {
  const byPosition = Map.groupBy(writes, ({ facts }) => Number(facts.position));
  return writes.map((write) => [write, byPosition.get(Number(write.facts.position) - 1) ?? []]);
}

/** Elsewhere only times give it, and a tie leaves the order open. */
function predecessorsInTime(writes: readonly Node[]): [Node, Node[]][] {
  if (new Set(writes.map(({ time }) => time.clock)).size > 1) return [];
  const follows = (at: number): boolean => {
    const [earlier, later] = [writes[at - 1], writes[at]];
    return !earlier || !later || isBefore(earlier, later);
  };
  return writes.map((write, at) => {
    const isCertain = at > 0 && follows(at - 1) && follows(at) && follows(at + 1);
    return [write, isCertain ? writes.slice(at - 1, at) : []];
  });
}

function predecessorsIn(writes: readonly Node[]): Map<Node, Node[]> {
  const histories = Map.groupBy(
    writes.filter(({ subject }) => subject),
    ({ subject, owner, facts }) => keyOf(subject, owner, facts.position && 'listed'),
  );
  return new Map(
    [...histories.values()].flatMap((history) =>
      history[0]?.facts.position ? predecessorsInFile(history) : predecessorsInTime(history),
    ),
  );
}

/** CodeFlowMu can approve a task by a REVIEW file alone, and then adds no transition. */
function approvedByFile(graph: Graph): Set<string> {
  const approvals = graph
    .ofKind('review')
    .filter((review) => decidesWork(review) && outcomeOf(review) === 'accepted');
  return new Set(approvals.map((review) => graph.workOf(review)));
}

export const illegalTransition: Check = {
  code: 'illegal_transition',
  title: 'A forbidden move between stages, or a break in their sequence',
  limit: `It does not show whether a tool or a hand edit made the entry. ${SELF_DECLARED}`,
  run({ graph }) {
    const writes = graph.ofKind(...WRITE_KINDS).filter(stageEntered);
    const predecessors = predecessorsIn(writes);
    const approved = approvedByFile(graph);
    const follows = (write: Node, previous: Node): boolean =>
      stageEntered(previous) === stageLeft(write) ||
      (!stageLeft(write) && !write.facts.position) ||
      word(write.details.action) === 'runtime_repair_lifecycle_split' ||
      (write.facts.dialect === 'codeflowmu' &&
        stageLeft(write) === 'done' &&
        approved.has(graph.workOf(write)));

    return examine(
      writes.filter((write) => write.kind === 'transition' || predecessors.get(write)?.length),
      'No transition is admitted, and no two writes on one subject follow each other.',
      (at) => {
        const move = `${actorOf(at)} moved ${at.subject ?? 'a task'} from ${at.details.from ?? 'nowhere'} to ${at.details.to}`;
        if (isForbidden(at)) return { at, message: `${move}, which its lifecycle does not allow.` };
        const grounds = predecessors.get(at) ?? [];
        const [previous] = grounds;
        if (!previous || grounds.some((each) => follows(at, each))) return undefined;
        const message = `${move}, but the move before had left it in ${previous.details.to}.`;
        return { at, grounds, message };
      },
    );
  },
};
