import type { Axis } from '../../../src-main/reader/axis.ts';

const NARROWEST = { ordinal: 2, instant: 0.005 };

/** The stretch of the axis that is on screen, and the way between positions and pixels. */
export class Viewport {
  width = $state(800);
  #zoomed = $state.raw<readonly [number, number]>();
  readonly #axis: () => Axis | null | undefined;

  readonly #whole = $derived.by(() => {
    const axis = this.#axis();
    if (!axis) return [0, 1] as const;
    const length = axis.last.position - axis.first.position || 1;
    // More room on the right, for the last record's label.
    return [axis.first.position - 0.06 * length, axis.first.position + 1.15 * length] as const;
  });
  readonly from = $derived((this.#zoomed ?? this.#whole)[0]);
  readonly to = $derived((this.#zoomed ?? this.#whole)[1]);
  readonly isZoomed = $derived(this.#zoomed !== undefined);

  constructor(axis: () => Axis | null | undefined) {
    this.#axis = axis;
  }

  x(position: number): number {
    return ((position - this.from) / (this.to - this.from)) * this.width;
  }

  clampedX(position: number): number {
    return Math.max(0, Math.min(this.width, this.x(position)));
  }

  positionAt(x: number): number {
    return this.from + (x / this.width) * (this.to - this.from);
  }

  show(from: number, to: number): void {
    const [first, last] = this.#whole;
    const length = Math.max(to - from, NARROWEST[this.#axis()?.clock ?? 'ordinal']);
    const start = Math.max(first, Math.min((from + to - length) / 2, last - length));
    this.#zoomed = length < last - first ? [start, start + length] : undefined;
  }

  zoom(factor: number, x = this.width / 2): void {
    const fixed = this.positionAt(x);
    this.show(fixed - (fixed - this.from) / factor, fixed + (this.to - fixed) / factor);
  }

  pan(pixels: number): void {
    if (this.isZoomed) this.show(this.positionAt(pixels), this.positionAt(this.width + pixels));
  }

  fit(): void {
    this.#zoomed = undefined;
  }
}
