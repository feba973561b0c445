import { expect, test } from 'vitest';
import { TextMemo } from './text-memo.ts';

test('a text that recurs is worked out twice at most, until its value no longer holds', () => {
  const memo = new TextMemo<number>();
  let worked = 0;
  const get = (text: string, holds = true) =>
    memo.get(
      text,
      () => ++worked,
      () => holds,
    );
  expect([get('a'), get('a'), get('a'), get('a', false), get('a')]).toEqual([1, 2, 2, 3, 3]);
});

test('texts that differ only where they are not sampled keep their own values', () => {
  const memo = new TextMemo<string>();
  const texts = ['a', 'b', 'a', 'b', 'a'].map((letter) => `x${letter}${'x'.repeat(200)}`);
  expect(
    texts.map((text) =>
      memo.get(
        text,
        (same) => same,
        () => true,
      ),
    ),
  ).toEqual(texts);
});
