import { CODED_COLUMNS, decodeContents } from '../case/block.ts';
import type { CaseFile } from '../case/case-file.ts';
import { fromIndex, indexDamaged } from '../case/errors.ts';
import type { RowReader } from '../ingest/format.ts';
import { formatById } from '../ingest/registry.ts';
import { Recent } from '../model/recent.ts';
import { valueOf, type RecordContent, type Span } from '../model/record.ts';
import type { IndexedBlock, IndexedReading, RecordIndex } from './record-index.ts';

const RECENT_BLOCKS = 256;
const RECENT_COLUMNS = 16;

export type ColumnReader<Value> = (row: number) => Value | undefined;

/** Computes a value for each row of a block when one of its rows is first asked for. */
export function blockwise<Value>(
  index: RecordIndex,
  compute: (block: IndexedBlock) => ArrayLike<Value>,
): ColumnReader<Value> {
  const { blocks, blockNumbers } = index;
  const computed = new Array<ArrayLike<Value> | undefined>(blocks.length);
  return (row) => {
    const n = blockNumbers[row] ?? 0;
    const block = blocks[n];
    return block && (computed[n] ??= compute(block))[row - block.firstRow];
  };
}

/** What records say: parsed again from a table's bytes, or taken from where the import kept it. */
export class Contents {
  readonly #file: CaseFile;
  readonly #index: RecordIndex;
  readonly #rowReaders = new Map<IndexedReading, RowReader | undefined>();
  readonly #kept = new Recent<IndexedBlock, RecordContent[]>(RECENT_BLOCKS);
  readonly #columns = new Recent<string, ColumnReader<string | undefined>>(RECENT_COLUMNS);

  constructor(file: CaseFile, index: RecordIndex) {
    this.#file = file;
    this.#index = index;
  }

  at(row: number): RecordContent {
    const block = this.#index.blockOf(row);
    const content = fromIndex(
      this.#file.path,
      () =>
        this.rowReaderOf(block.reading)?.content(this.#index.bytesOf(row)) ??
        this.keptIn(block)[row - block.firstRow],
    );
    if (!content) throw indexDamaged(this.#file.path);
    // The import may have filled the owner in.
    const owner = this.#index.coded('owner', row);
    return owner === content.trace.owner
      ? content
      : { ...content, trace: { ...content.trace, owner } as RecordContent['trace'] };
  }

  column(field: string): ColumnReader<string | undefined> {
    const coded = CODED_COLUMNS.find((name) => name === field);
    if (coded) return (row) => this.#index.coded(coded, row);
    return this.#columns.get(field, () =>
      blockwise(this.#index, (block) => {
        const rows = this.rowReaderOf(block.reading);
        if (!rows) return this.keptIn(block).map((content) => valueOf(content, field));
        const { text, spans } = this.textOf(block);
        return rows.column(field, text, spans);
      }),
    );
  }

  rowReaderOf(reading: IndexedReading): RowReader | undefined {
    if (!this.#rowReaders.has(reading)) {
      this.#rowReaders.set(
        reading,
        fromIndex(this.#file.path, () => formatById(reading.format).rows?.(reading.layout)),
      );
    }
    return this.#rowReaders.get(reading);
  }

  keptIn(block: IndexedBlock): RecordContent[] {
    return this.#kept.get(block, () => {
      const stored = this.#file.readings.contents(block.reading.id, block.n);
      return stored ? fromIndex(this.#file.path, () => decodeContents(stored)) : [];
    });
  }

  /** The bytes from a table block's first row to its last, and each row's span in them. */
  textOf({ reading, firstRow, count }: IndexedBlock): { text: Buffer; spans: Span[] } {
    const base = this.#index.spanOf(firstRow).start;
    const spans = Array.from({ length: count }, (_, at) => {
      const { start, end } = this.#index.spanOf(firstRow + at);
      return { start: start - base, end: end - base };
    });
    return { text: reading.text.read(base, base + (spans.at(-1)?.end ?? 0)), spans };
  }
}
