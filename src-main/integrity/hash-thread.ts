import type { MessagePort } from 'node:worker_threads';

export interface HashOrder {
  readonly location: string;
  readonly algorithms: readonly string[];
}

/** The bytes hashed since the last message, and at a file's end its digests, or null on trouble. */
export interface HashNews {
  readonly bytes: number;
  readonly digests?: string[] | null;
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

  function digestsOf(descriptor: number, algorithms: readonly string[]): HashNews {
    const hashes = algorithms.map((algorithm) => createHash(algorithm));
    const before = fs.fstatSync(descriptor);
    let bytes = 0;
    for (let left = before.size; left > 0;) {
      const length = fs.readSync(descriptor, piece);
      if (length === 0) return { bytes, digests: null };
      for (const hash of hashes) hash.update(piece.subarray(0, length));
      left -= length;
      bytes += length;
      if (bytes < newsEveryBytes) continue;
      port.postMessage({ bytes });
      bytes = 0;
    }
    const after = fs.fstatSync(descriptor);
    const isSteady = after.size === before.size && after.mtimeMs === before.mtimeMs;
    return { bytes, digests: isSteady ? hashes.map((hash) => hash.digest('hex')) : null };
  }

  port.on('message', ({ location, algorithms }: HashOrder) => {
    const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
    let descriptor: number | undefined;
    try {
      descriptor = fs.openSync(location, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
      port.postMessage(digestsOf(descriptor, algorithms));
    } catch {
      port.postMessage({ bytes: 0, digests: null });
    } finally {
      if (descriptor !== undefined) fs.closeSync(descriptor);
    }
  });
}
