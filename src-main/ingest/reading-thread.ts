import type { StoredBlock } from '../store/block.ts';
import { CaseFile } from '../store/case-file.ts';
import type { NewReading } from '../store/readings.ts';
import type { Problem } from '../model/problem.ts';
import { serve, type Untaken } from '../model/threads.ts';
import type { Source } from './format.ts';
import { contextsFor, SourceReader, type ReadResult } from './read-source.ts';
import { formatById } from './registry.ts';

export interface StoredText
  extends Omit<NewReading, 'standing'>, Pick<Source, 'standing' | 'seen'> {}

export interface Orders {
  readonly casePath: string;
  /** Every text of the capture, since a format may look at a file's neighbours. */
  readonly texts: readonly StoredText[];
  /** Positions in `texts`. Whichever thread is free takes the next. */
  readonly shared: readonly number[];
}

export interface TextRead extends ReadResult {
  readonly position: number;
  readonly blocks: readonly StoredBlock[];
  readonly problems: readonly Problem[];
}

function* carryOut({ casePath, texts, shared }: Orders, untaken: Untaken): Generator<TextRead> {
  using file = CaseFile.open(casePath);
  const sources = texts.map((text): Source => {
    const { path, sha256, part, standing, seen } = text;
    return { ...file.streams.open(text), path, sha256, part, standing, seen };
  });
  const [reader, contextWith] = [new SourceReader(), contextsFor(sources)];
  for (const position of untaken(shared)) {
    const [text, source] = [texts[position], sources[position]];
    if (!text || !source) return;
    const [blocks, problems]: [StoredBlock[], Problem[]] = [[], []];
    const result = reader.read(formatById(text.format), source, contextWith(text.settings), {
      block: (block) => blocks.push(block),
      problem: (problem) => problems.push(problem),
    });
    yield { ...result, position, blocks, problems };
  }
}

serve(carryOut);
