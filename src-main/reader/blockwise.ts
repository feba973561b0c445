import type { IndexedBlock, RecordIndex } from './record-index.ts';

export type RowTest = (row: number) => boolean;

const UNTESTED = 2;

/** Tests a whole block when one of its rows is first asked for. `mark` sets those that pass to 1. */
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
