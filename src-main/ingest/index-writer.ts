import type { StoredBlock } from '../store/block.ts';
import { ENOUGH_TO_COMMIT } from '../store/case-file.ts';
import type { Bytes } from '../model/bytes.ts';
import type { Problem } from '../model/problem.ts';
import type { CaptureText } from './capture-texts.ts';
import { SourceReader, type ReadResult } from './read-source.ts';
import { LARGEST_SHARED_BYTES, type ReadingThreads } from './reading-threads.ts';
import type { Staging } from './staging.ts';

export interface TextToIndex extends CaptureText<Bytes> {
  readonly stream: number;
}

/** A text whose reading has been begun. */
export interface IndexedText extends TextToIndex {
  readonly id: number;
  result?: ReadResult;
}

/** Writes the readings of one capture's texts, whichever thread reads each. */
export class IndexWriter {
  readonly #staging: Staging;
  readonly #threads: ReadingThreads;
  readonly #reader = new SourceReader();
  readonly #texts: readonly IndexedText[];
  readonly #total: number;
  #done = 0;

  constructor(staging: Staging, threads: ReadingThreads, texts: readonly TextToIndex[]) {
    this.#staging = staging;
    this.#threads = threads;
    this.#total = texts.reduce((sum, { source }) => sum + source.size, 0);
    // Begun in the capture's order, which is then theirs in whatever order they finish.
    this.#texts = texts.map((text) => {
      const id = staging.file.readings.begin({ ...text.reading, stream: text.stream });
      for (const problem of text.problems) this.#addProblem(id, problem);
      if (!text.earlier) return { ...text, id };
      const { layout, records } = text.earlier;
      staging.file.readings.repeat(id, text.earlier);
      this.#done += text.source.size;
      return { ...text, id, result: { layout, records } };
    });
  }

  async writeAll(): Promise<readonly IndexedText[]> {
    if (this.#threads.areAny) await this.#readWithThreads();
    for (const text of this.#texts) if (!text.result) this.#read(text);
    return this.#texts;
  }

  async #readWithThreads(): Promise<void> {
    const [texts, threads] = [this.#texts, this.#threads];
    const isShared = ({ format, source, earlier }: IndexedText): boolean =>
      !earlier && !format.readsTogether && source.size <= LARGEST_SHARED_BYTES;
    const shared = texts.flatMap((text, position) => (isShared(text) ? [position] : []));
    this.#staging.staged(ENOUGH_TO_COMMIT);
    threads.order({
      casePath: this.#staging.file.path,
      texts: texts.map(({ reading, stream, source }) => ({
        ...reading,
        stream,
        standing: source.standing,
        seen: source.seen,
      })),
      shared,
    });
    for (const text of texts) if (!text.result && !isShared(text)) this.#read(text);
    for (const position of threads.untaken(shared)) this.#read(texts[position] as IndexedText);
    await threads.ended();
    this.#collect();
  }

  #read(text: IndexedText): void {
    let blocks = 0;
    const result = this.#reader.read(text.format, text.source, text.context, {
      problem: (problem) => this.#addProblem(text.id, problem),
      block: (block, reached) => {
        this.#addBlock(text, blocks++, block, reached);
        this.#collect();
      },
    });
    this.#finish(text, result);
  }

  #collect(): void {
    for (const { position, blocks, problems, ...result } of this.#threads.finished()) {
      const text = this.#texts[position] as IndexedText;
      for (const problem of problems) this.#addProblem(text.id, problem);
      blocks.forEach((block, n) => this.#addBlock(text, n, block, text.source.size));
      this.#finish(text, result);
    }
  }

  #addProblem(reading: number, problem: Problem): void {
    this.#staging.file.readings.addProblem(reading, problem);
    this.#staging.staged(problem.message.length + problem.remedy.length);
  }

  #addBlock({ id, source }: IndexedText, n: number, block: StoredBlock, reached: number): void {
    const { file, job, staged } = this.#staging;
    file.readings.addBlock(id, n, block);
    job.report({ step: `Reading ${source.path}`, done: this.#done + reached, total: this.#total });
    staged(block.columns.length + block.dictionaries.length + (block.contents?.length ?? 0));
  }

  #finish(text: IndexedText, result: ReadResult): void {
    this.#staging.file.readings.finish(text.id, result.layout, result.records);
    text.result = result;
    this.#done += text.source.size;
  }
}
