import type { Contents } from './contents.ts';
import type { IndexedBlock, RecordIndex } from './record-index.ts';

/** 32 KiB for a block of about 1 MiB. */
const SLOT_BITS = 18;
/** A smaller block is scanned faster than its sketch is worth. */
const LEAST_BLOCK_BYTES = 256 * 1024;
const MOST_SKETCHES = 2048;

/** Shifts a byte into a run of four, dropping the bit that tells ASCII's letter cases apart. */
const extended = (run: number, byte: number): number => (run << 8) | byte | 0x20;
const slotOf = (run: number): number => Math.imul(run, 0x9e3779b1) >>> (32 - SLOT_BITS);

function sketchOf(bytes: Uint8Array): Int32Array {
  const bits = new Int32Array(2 ** SLOT_BITS / 32);
  for (let at = 0, run = 0; at < bytes.length; at++) {
    const slot = slotOf((run = extended(run, bytes[at] ?? 0)));
    bits[slot >>> 5] = (bits[slot >>> 5] ?? 0) | (1 << slot);
  }
  return bits;
}

function slotsIn(text: string): number[] {
  let run = 0;
  return Array.from(Buffer.from(text), (byte) => slotOf((run = extended(run, byte)))).slice(3);
}

/**
 * Which runs of four bytes each large block of a table holds, as a Bloom filter. A search skips the
 * blocks that lack one of its runs. Sketches are made in spare time, and never stored.
 */
export class Sketches {
  readonly #index: RecordIndex;
  readonly #contents: Contents;
  readonly #byBlock = new Map<IndexedBlock, Int32Array>();
  #visited = 0;

  constructor(index: RecordIndex, contents: Contents) {
    this.#index = index;
    this.#contents = contents;
  }

  /** Takes a few milliseconds. False once there is nothing left to sketch. */
  addOne(): boolean {
    while (this.#byBlock.size < MOST_SKETCHES) {
      const block = this.#index.blocks[this.#visited];
      if (!block) break;
      this.#visited += 1;
      const { start, end } = this.#index.spanOfBlock(block);
      if (end - start < LEAST_BLOCK_BYTES || !this.#contents.rowReaderOf(block.reading)) continue;
      this.#byBlock.set(block, sketchOf(block.reading.text.read(start, end)));
      return true;
    }
    return false;
  }

  /** A test that fails only for a block that certainly lacks one of these texts. */
  mayHoldAll(texts: readonly string[]): (block: IndexedBlock) => boolean {
    const slots = texts.flatMap(slotsIn);
    return (block) => {
      const bits = this.#byBlock.get(block);
      return !bits || slots.every((slot) => ((bits[slot >>> 5] ?? 0) & (1 << slot)) !== 0);
    };
  }
}
