import type { Cell, Connection, Layout } from './layout.ts';

const CARD_HEIGHT = 116;
const GAP_HEIGHT = 48;
const HEADER_HEIGHT = 28;
const GUTTER_X = 20;
const GUTTER_Y = 28;
const NARROWEST = 118;
const WIDEST = 220;
const EMPTY_WIDTH = 84;
const CORNER = 6;

type Point = readonly [x: number, y: number];

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** Columns that hold nothing stay narrow, and the rest share the room. */
function columnWidths({ cards, gaps, columns }: Layout, room: number): number[] {
  const used = new Set([...cards, ...gaps].flatMap(({ cell }) => [cell.first, cell.last]));
  const spare = room - GUTTER_X * columns - EMPTY_WIDTH * (columns - used.size);
  const width = Math.min(WIDEST, Math.max(NARROWEST, Math.floor(spare / Math.max(1, used.size))));
  return Array.from({ length: columns }, (_, column) => (used.has(column) ? width : EMPTY_WIDTH));
}

function roundedPath(corners: readonly Point[]): string {
  const points = corners.filter(([x, y], at) => `${[x, y]}` !== `${corners[at - 1]}`);
  const toward = ([x, y]: Point, [toX, toY]: Point): Point => {
    const length = Math.hypot(toX - x, toY - y);
    const share = Math.min(CORNER, length / 2) / length;
    return [x + (toX - x) * share, y + (toY - y) * share];
  };
  const steps = points.map((point, at) => {
    const [previous, next] = [points[at - 1], points[at + 1]];
    if (!previous) return `M${point}`;
    return next ? `L${toward(point, previous)} Q${point} ${toward(point, next)}` : `L${point}`;
  });
  return steps.join(' ');
}

/** Turns a layout into pixels. Lines run in the gutters, so that none crosses a card. */
export class Geometry {
  readonly width: number;
  readonly height: number;
  readonly #layout: Layout;
  readonly #widths: readonly number[];
  /** A row that holds only gaps is low. */
  readonly #heights: readonly number[];

  constructor(layout: Layout, room: number) {
    this.#layout = layout;
    this.#widths = columnWidths(layout, room);
    const full = new Set(layout.cards.map(({ cell }) => cell.row));
    this.#heights = Array.from({ length: layout.rows }, (_, row) =>
      full.has(row) ? CARD_HEIGHT : GAP_HEIGHT,
    );
    this.width = this.#leftOf(layout.columns) - GUTTER_X / 2;
    this.height = this.#topOf(layout.rows) - GUTTER_Y / 4;
  }

  lane(column: number): Box {
    const width = (this.#widths[column] ?? 0) + GUTTER_X;
    return { left: this.#leftOf(column) - GUTTER_X / 2, top: 0, width, height: this.height };
  }

  card({ row, first, last }: Cell): Box {
    const left = this.#leftOf(first);
    const width = this.#leftOf(last + 1) - GUTTER_X - left;
    return { left, top: this.#topOf(row), width, height: this.#heights[row] ?? 0 };
  }

  gap(cell: Cell): Box {
    const box = this.card(cell);
    return { ...box, top: box.top + (box.height - GAP_HEIGHT) / 2, height: GAP_HEIGHT };
  }

  path(connection: Connection): string {
    return roundedPath(this.#route(connection));
  }

  #leftOf(column: number): number {
    const before = this.#widths.slice(0, column);
    return before.reduce((sum, width) => sum + width + GUTTER_X, GUTTER_X / 2);
  }

  #topOf(row: number): number {
    const above = this.#heights.slice(0, row);
    return above.reduce((sum, height) => sum + height + GUTTER_Y, HEADER_HEIGHT + GUTTER_Y);
  }

  #route({ from, to, link }: Connection): Point[] {
    const [a, b] = [this.card(from), this.card(to)];
    const [fromY, toY] = [a.top + a.height / 2, b.top + b.height / 2];
    if (from.first <= to.last && to.first <= from.last) {
      const x = Math.max(a.left, b.left) + Math.min(a.width, b.width) / 2;
      if (link && to.row === from.row + 1)
        return [
          [x, a.top + a.height],
          [x, b.top],
        ];
      const side = Math.min(a.left, b.left) - GUTTER_X / 2 + 1;
      return [
        [a.left, fromY],
        [side, fromY],
        [side, toY],
        [b.left, toY],
      ];
    }

    const isForward = to.first > from.last;
    const step = ((isForward ? 1 : -1) * GUTTER_X) / 2;
    const [start, end] = isForward ? [a.left + a.width, b.left] : [a.left, b.left + b.width];
    const [leaves, enters] = isForward ? [from.last, to.first] : [from.first, to.last];
    const via = (x: number): Point[] => [
      [start, fromY],
      [x, fromY],
      [x, toY],
      [end, toY],
    ];
    if (this.#layout.isClear(to.row, leaves, enters)) return via(start + step * 0.8);
    if (this.#layout.isClear(from.row, leaves, enters)) return via(end - step * 1.2);

    const { columns } = this.#layout;
    // Lines from different columns keep apart in the gutter above the row.
    const y = b.top - 10 - 3 * (columns - 2 - Math.min(from.first, columns - 2));
    if (!link) {
      const [out, back] = [start + step, end - step];
      return [
        [start, fromY],
        [out, fromY],
        [out, y],
        [back, y],
        [back, toY],
        [end, toY],
      ];
    }
    const inlet = b.left + (b.width * (columns - from.first)) / (columns + 3);
    const outlet = a.left + a.width * 0.8;
    if (from.row === to.row)
      return [
        [outlet, a.top],
        [outlet, y],
        [inlet, y],
        [inlet, b.top],
      ];
    return [
      [start, fromY],
      [start + step, fromY],
      [start + step, y],
      [inlet, y],
      [inlet, b.top],
    ];
  }
}
