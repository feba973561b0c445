import type { ShownChain, ShownLink } from '../../../src-main/app/api/authority/present.ts';
import type { Column } from '../../../src-main/analysis/chains/columns.ts';
import type { Gap } from '../../../src-main/analysis/chains/gaps.ts';

type ChainNode = ShownChain['nodes'][number];

/** A place in the grid. `last` differs from `first` for a card that covers two columns. */
export interface Cell {
  readonly row: number;
  readonly first: number;
  readonly last: number;
}

export interface Connection {
  readonly from: Cell;
  readonly to: Cell;
  /** Null for the line to a gap. */
  readonly link: ShownLink | null;
}

export interface Layout {
  readonly cards: readonly { readonly node: ChainNode; readonly cell: Cell }[];
  readonly gaps: readonly { readonly gap: Gap; readonly cell: Cell }[];
  readonly connections: readonly Connection[];
  readonly rows: number;
  readonly columns: number;
  /** Whether no card or gap lies in this row between two columns. */
  isClear(row: number, from: number, to: number): boolean;
}

/** Dispatching and submitting are shown in the lifecycle strip, unless something hangs on them. */
function isDrawn(node: ChainNode, { nodes, links, gaps, findings }: ShownChain): boolean {
  if (node.kind !== 'transition' || node.column === 'decision') return true;
  const isWork = (ref: string): boolean =>
    nodes.find((each) => each.ref === ref)?.column === 'work';
  return (
    findings.some(({ refs }) => refs.includes(node.ref)) ||
    gaps.some(({ ref }) => ref === node.ref) ||
    links.some(
      ({ from, to, asserted }) =>
        from === node.ref || (to === node.ref && (asserted || !isWork(from))),
    )
  );
}

function between(from: number, to: number): number[] {
  const low = Math.min(from, to);
  return Array.from({ length: Math.max(0, Math.abs(to - from) - 1) }, (_, at) => low + at + 1);
}

/** Cells that hold a card, and cells kept free for a straight line. */
class Grid {
  rows = 0;
  readonly #uses = new Map<string, 'card' | 'line'>();

  isClear(row: number, from: number, to: number): boolean {
    return between(from, to).every((column) => this.#uses.get(`${row} ${column}`) !== 'card');
  }

  /** The first free cell at or below the row of `beside`, or else at or below `top`. */
  place(first: number, last: number, beside?: Cell, top = 0): Cell {
    const isTaken = (row: number): boolean =>
      [first, last].some((column) => this.#uses.has(`${row} ${column}`));
    let row = beside?.row ?? top;
    while (isTaken(row)) row += 1;
    for (const column of [first, last]) this.#uses.set(`${row} ${column}`, 'card');
    if (beside && this.isClear(row, beside.last, first))
      for (const column of between(beside.last, first)) this.#uses.set(`${row} ${column}`, 'line');
    this.rows = Math.max(this.rows, row + 1);
    return { row, first, last };
  }
}

/** Puts each record in its column, level with the nearest record that it rests on. */
export function layOut(chain: ShownChain): Layout {
  const grid = new Grid();
  const placeOf = (wanted: Column): number =>
    chain.columns.findIndex(({ column }) => column === wanted);
  const cells = new Map<string, Cell>();
  const rank = ({ kind, column, elsewhere }: ChainNode): number =>
    Number(kind !== 'task' || elsewhere) + Number(column !== 'work');
  const nodes = chain.nodes.filter((node) => isDrawn(node, chain));

  const cards = nodes
    .toSorted((a, b) => rank(a) - rank(b))
    .map((node) => {
      const first = placeOf(node.column);
      const [nearest] = chain.links
        .filter(({ to }) => to === node.ref)
        .flatMap(({ from }) => cells.get(from) ?? [])
        .sort((a, b) => b.last - a.last || b.row - a.row);
      // Level with an earlier turn's records, a prompt would seem to have led to them.
      const top = node.column === 'brief' ? grid.rows : 0;
      const cell = grid.place(first, placeOf(node.last_column), nearest, top);
      cells.set(node.ref, cell);
      return { node, cell };
    });

  const connections = chain.links.flatMap((link): Connection[] => {
    const [from, to] = [cells.get(link.from), cells.get(link.to)];
    return from && to ? [{ from, to, link }] : [];
  });

  const gaps = chain.gaps.flatMap((gap) => {
    const beside = cells.get(gap.ref);
    if (!beside) return [];
    const column = placeOf(gap.column);
    // A missing permission is drawn on the line from the request to its execution.
    if (gap.type === 'no_permission' && grid.isClear(beside.row, column - 1, column + 1))
      return [{ gap, cell: { row: beside.row, first: column, last: column } }];
    const cell = grid.place(column, column, beside);
    const isAfter = gap.type !== 'not_admitted' && column > beside.last;
    connections.push({ from: isAfter ? beside : cell, to: isAfter ? cell : beside, link: null });
    return [{ gap, cell }];
  });

  return {
    cards,
    gaps,
    connections,
    rows: grid.rows,
    columns: chain.columns.length,
    isClear: (row, from, to) => grid.isClear(row, from, to),
  };
}
