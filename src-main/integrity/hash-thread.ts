import type { MessagePort } from 'node:worker_threads';

export interface HashOrder {
  readonly location: string;
  readonly algorithms: readonly string[];
}

/** The bytes hashed since the last message. At a batch's end, each file's digests, or null. */
export interface HashNews {
  readonly bytes: number;
  readonly digests?: (string[] | null)[];
}

/**
 * The whole program of a hashing thread. It is started from its own source text, which needs no
 * file of its own in a bundle, so it may use nothing from outside its body.
 */
export function hashThread(): void {
  const fs = process.getBuiltinModule('node:fs');
  const { createHash } = process.getBuiltinModule('node:crypto');
  const port = process.getBuiltinModule('node:worker_threads').parentPort as MessagePort;
  const piece = Buffer.allocUnsafe(256 * 1024);
  const newsEveryBytes = 64 * 1024 * 1024;
  let unreported = 0;

  function tell(digests?: HashNews['digests']): void {
    port.postMessage({ bytes: unreported, digests } satisfies HashNews);
    unreported = 0;
  }

  function digestsOf(descriptor: number, algorithms: readonly string[]): string[] | null {
    const hashes = algorithms.map((algorithm) => createHash(algorithm));
    const before = fs.fstatSync(descriptor);
    for (let left = before.size; left > 0;) {
      const length = fs.readSync(descriptor, piece);
      if (length === 0) return null;
      for (const hash of hashes) hash.update(piece.subarray(0, length));
      left -= length;
      if ((unreported += length) >= newsEveryBytes) tell();
    }
    const after = fs.fstatSync(descriptor);
    const isSteady = after.size === before.size && after.mtimeMs === before.mtimeMs;
    return isSteady ? hashes.map((hash) => hash.digest('hex')) : null;
  }

  function carryOut({ location, algorithms }: HashOrder): string[] | null {
    const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
    let descriptor: number | undefined;
    try {
      descriptor = fs.openSync(location, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
      return digestsOf(descriptor, algorithms);
    } catch {
      return null;
    } finally {
      if (descriptor !== undefined) fs.closeSync(descriptor);
    }
  }

  port.on('message', (batch: readonly HashOrder[]) => tell(batch.map(carryOut)));
}
