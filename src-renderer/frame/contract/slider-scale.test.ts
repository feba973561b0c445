import { expect, test } from 'vitest';
import type { Axis } from '../../../src-main/reader/axis.ts';
import { cutoffPosition, positionOf, steppedCutoff } from '../../state/cutoffs.ts';
import { sliderScale } from './slider-scale.ts';

const stop = (cutoff: string) => ({ cutoff, position: positionOf(cutoff) });
const [pre, first, close, last] = [
  stop('2031-02-03T09:59:59Z'),
  stop('2031-02-03T10:00:00.000100Z'),
  stop('2031-02-03T10:00:00.000200Z'),
  stop('2031-02-04T10:00:00.123456789Z'),
];
const listed: Axis = {
  clock: 'instant',
  pre,
  first,
  last,
  stops: [first, close, last],
  position: null,
  previous: null,
  next: null,
};

test('records under a millisecond apart each have their own place on the slider', () => {
  const scale = sliderScale(listed);
  const cutoffs = [0, 0.25, 0.5, 0.75, 1].map((share) => scale.cutoffOf(share));
  expect(cutoffs).toEqual([pre.cutoff, first.cutoff, close.cutoff, last.cutoff, undefined]);
  expect(scale.shareOf(cutoffPosition(listed, { cutoff: close.cutoff }))).toBe(0.5);
});

test('with too many records to list, the slider is a time scale that still reaches the last exactly', () => {
  const scale = sliderScale({ ...listed, stops: [] });
  expect(scale.cutoffOf(-1)).toBe(pre.cutoff);
  expect(scale.cutoffOf(0.485)).toMatch(/^2031-02-03T2[12]:\d\d:\d\dZ$/);
  expect(scale.cutoffOf(0.975)).toBe(last.cutoff);
  expect(scale.cutoffOf(1)).toBeUndefined();
});

test('a step from "before a record" first reaches that record', () => {
  const axis = { ...listed, position: close.position };
  expect(steppedCutoff(axis, { before: 'ref' }, 1)).toBe(close.cutoff);
  expect(steppedCutoff(axis, { cutoff: close.cutoff }, 1)).toBe(last.cutoff);
  expect(steppedCutoff(axis, { cutoff: last.cutoff }, 1)).toBeUndefined();
});
