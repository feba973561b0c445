import type { Contract } from '../../src-main/model/contract.ts';
import type { Axis, Stop } from '../../src-main/reader/axis.ts';

/** An ordinal, or seconds since 1970. NaN for a form that only the engine reads. */
export function positionOf(cutoff: string): number {
  if (/^\d+$/.test(cutoff)) return Number(cutoff);
  const [fraction = '0'] = /\.\d+/.exec(cutoff) ?? [];
  return Date.parse(cutoff.replace(/\.\d+/, '')) / 1000 + Number(fraction);
}

/** Where the contract's cutoff lies, without waiting for the engine. Infinity if it has none. */
export function cutoffPosition(axis: Axis, { cutoff, before }: Contract): number {
  if (cutoff === undefined) return before === undefined ? Infinity : (axis.position ?? Infinity);
  const position =
    axis.stops.find((stop) => stop.cutoff === cutoff)?.position ?? positionOf(cutoff);
  return Number.isNaN(position) ? (axis.position ?? Infinity) : position;
}

/** A cutoff at a position, written no more finely than `resolution` calls for. */
export function cutoffAt(axis: Axis, position: number, resolution: number): string {
  if (axis.clock === 'ordinal') return String(Math.max(0, Math.round(position)));
  const seconds = resolution >= 1 ? Math.round(position) : position;
  return new Date(Math.round(seconds * 1000)).toISOString().replace('.000Z', 'Z');
}

/** The cutoffs worth stopping at. Where the engine lists none, those around the current one. */
export function stopsOf(axis: Axis): Stop[] {
  const { pre, stops, first, previous, next, last } = axis;
  return [pre, ...(stops.length > 0 ? stops : [first, previous, next, last])].filter(
    (stop) => stop !== null,
  );
}

/** The cutoff one record earlier or later. Past the last record comes no cutoff at all. */
export function steppedCutoff(axis: Axis, contract: Contract, by: 1 | -1): string | undefined {
  const here = cutoffPosition(axis, contract);
  const stops = stopsOf(axis);
  if (by < 0) return (stops.findLast(({ position }) => position < here) ?? stops[0])?.cutoff;
  // A contract that is before a record has not yet reached that record's own moment.
  const isShortOfHere = contract.cutoff === undefined;
  return stops.find(({ position }) => position > here || (isShortOfHere && position === here))
    ?.cutoff;
}
