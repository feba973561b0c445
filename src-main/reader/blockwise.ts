import type { IndexedBlock, RecordIndex } from './record-index.ts';

export type RowTest = (row: number) => boolean;

/** Computes a value for each row of a block when one of its rows is first asked for. */
export function blockwise<Value>(
  { blocks, blockNumbers }: RecordIndex,
  compute: (block: IndexedBlock) => ArrayLike<Value>,
): (row: number) => Value | undefined {
  const computed = new Array<ArrayLike<Value> | undefined>(blocks.length);
  return (row) => {
    const n = blockNumbers[row] ?? 0;
    const block = blocks[n];
    return block && (computed[n] ??= compute(block))[row - block.firstRow];
  };
}

const UNTESTED = 2;

/** The same for a test, at one lookup a row. `mark` sets to 1 the rows of its block that pass. */
export function blockwiseTest(
  index: RecordIndex,
  mark: (block: IndexedBlock, passes: Uint8Array) => void,
): RowTest {
  const verdicts = new Uint8Array(index.size).fill(UNTESTED);
  const testBlock = (block: IndexedBlock): void => {
    const passes = new Uint8Array(block.count);
    mark(block, passes);
    verdicts.set(passes, block.firstRow);
  };
  return (row) => {
    if (verdicts[row] === UNTESTED) testBlock(index.blockOf(row));
    return verdicts[row] === 1;
  };
}
