import { createHash } from 'node:crypto';
import type { CaseFile } from '../store/case-file.ts';
import { caseDamaged } from '../store/errors.ts';
import type { StoredSource } from '../store/streams.ts';
import { bytesInMemory, digestOf, release, type Pieces } from '../model/bytes.ts';
import { errorCodeOf } from '../model/refusal.ts';
import type { FileSet, FoundFile, SkippedFile } from './files/file-set.ts';
import { FirstLook } from './first-look.ts';
import { contextsFor } from './read-source.ts';
import { formatFor } from './registry.ts';
import type { Staging, StoredFile } from './staging.ts';

/** Up to this size, unpacking a whole file costs little more than finding a part of it. */
const SMALL_FILE_BYTES = 64 * 1024;

/** A table's rows and a trace's spans are read in any order, so their files stay uncompressed. */
function isReadAtRandom(path: string, opening: Buffer): boolean {
  if (opening.length <= SMALL_FILE_BYTES) return false;
  const source = { ...bytesInMemory(opening), path, sha256: '', part: '' };
  try {
    const { rows, readsTogether } = formatFor(source, contextsFor([source])({}));
    return rows !== undefined || readsTogether === true;
  } catch {
    return false; // Its reading will say what is wrong with it.
  }
}

export function storeStream(
  { file, staged }: Staging,
  path: string,
  pieces: Pieces,
  report: (bytes: number) => void,
): Promise<StoredSource> {
  return file.streams.store(pieces, {
    isReadAtRandom: (opening) => isReadAtRandom(path, opening),
    afterPiece: (bytes) => {
      report(bytes);
      staged(bytes);
    },
  });
}

/** Bytes that were altered in the case must not be read under the digest of the original. */
export function intactSource(
  file: CaseFile,
  path: string,
  sha256: string,
): StoredSource | undefined {
  const source = file.streams.source(sha256);
  if (!source || digestOf(file.streams.open(source)) === sha256) return source;
  throw caseDamaged(file.path, `the stored bytes of "${path}" have changed`);
}

export interface Stored {
  readonly files: readonly StoredFile[];
  /** The paths of files that were being written, and were taken as far as they stood. */
  readonly grown: readonly string[];
  readonly skipped: readonly SkippedFile[];
}

/** Puts each distinct content into the case once. */
class FileStore {
  readonly grown: string[] = [];
  readonly #staging: Staging;
  readonly #staged = new Map<string, StoredSource>();
  readonly #knownSizes: ReadonlySet<number>;
  readonly #total: number;
  #done = 0;

  constructor(staging: Staging, files: readonly FoundFile[]) {
    this.#staging = staging;
    this.#knownSizes = new Set(staging.file.streams.sources().map(({ size }) => size));
    this.#total = files.reduce((sum, { size }) => sum + size, 0);
  }

  async add(found: FoundFile): Promise<StoredFile> {
    const { path, size, pieces } = found;
    const known = this.#knownSizes.has(size) ? await this.#held(found) : undefined;
    if (known) return { ...known, path };
    const look = new FirstLook();
    const { grown } = this;
    async function* watched(): AsyncGenerator<Buffer> {
      for await (const piece of pieces(() => grown.push(path))) {
        look.add(piece);
        yield piece;
      }
    }
    const fresh = await storeStream(this.#staging, path, watched(), (bytes) =>
      this.#report(path, bytes),
    );
    // A stream that nothing names is cleared when the import ends.
    const source =
      this.#staged.get(fresh.sha256) ??
      intactSource(this.#staging.file, path, fresh.sha256) ??
      fresh;
    this.#staged.set(fresh.sha256, source);
    if (look.opening) this.#staging.openings.keep(source.stream, look.opening);
    return { ...source, path, seen: look.seen };
  }

  /** Hashing a file first is far cheaper than storing it again. */
  async #held({ path, size, pieces }: FoundFile): Promise<StoredSource | undefined> {
    const hash = createHash('sha256');
    for await (const piece of pieces(() => undefined)) {
      hash.update(piece);
      release(piece);
    }
    const source = intactSource(this.#staging.file, path, hash.digest('hex'));
    this.#report(path, source ? size : 0);
    return source;
  }

  #report(path: string, bytes: number): void {
    const [done, total] = [(this.#done += bytes), this.#total];
    this.#staging.job.report({ step: `Storing ${path}`, done: Math.min(done, total), total });
  }
}

const isRewritten = (error: unknown): boolean => errorCodeOf(error) === 'source_changed';

export async function storeFiles(staging: Staging, found: FileSet): Promise<Stored> {
  const store = new FileStore(staging, found.files);
  const [files, skipped]: [StoredFile[], SkippedFile[]] = [[], [...found.skipped]];
  const add = async (file: FoundFile): Promise<void> => void files.push(await store.add(file));
  for (const file of found.files) {
    // Some agents write their whole log again at each step. That takes a moment, and is then over.
    await add(file)
      .catch((error: unknown) => (isRewritten(error) ? add(file) : Promise.reject(error)))
      .catch((error: unknown) => {
        if (!isRewritten(error) || found.files.length === 1) throw error;
        skipped.push({
          path: file.path,
          reason: 'it was being rewritten, so no copy would be exact',
        });
      });
  }
  await staging.file.streams.settle();
  return { files, grown: store.grown, skipped };
}
