import { crc32 } from 'node:zlib';

/** Only an id's plain opening is taken, which reads the same however the rest is escaped. */
const LINE_ID = /"uuid"\s{0,16}:\s{0,16}(?:"|(?=[^"\s]))([\w-]{64}|[\w-]{0,63}(?=[^\w-]))/g;
/** A longer string is allocated apart, and is slow to collect. */
const WINDOW_BYTES = 64 * 1024;
/** Longer than any match. */
const OVERLAP_BYTES = 128;

/** 40 bits. With 32, some gigabytes of unrelated logs would all seem to share lines. */
const hashOf = (id: string): number => crc32(id) * 256 + (crc32(id.slice(id.length >> 1)) & 255);

export const hashOfLineId = (uuid: string): number => hashOf(/^[\w-]{0,64}/.exec(uuid)?.[0] ?? '');

/** Gathers the hash of each `uuid` in a text that comes in pieces. Nothing is parsed. */
export class LineIds {
  readonly #hashes: number[] = [];
  #overlap = '';

  get hashes(): Float64Array {
    return Float64Array.from(this.#hashes);
  }

  add(piece: Buffer): void {
    for (let start = 0; start < piece.length; start += WINDOW_BYTES) {
      const text = piece.toString('latin1', start, start + WINDOW_BYTES);
      for (const window of [this.#overlap + text.slice(0, OVERLAP_BYTES), text])
        for (const [, id = ''] of window.matchAll(LINE_ID)) this.#hashes.push(hashOf(id));
      this.#overlap = (text.length < OVERLAP_BYTES ? this.#overlap + text : text).slice(
        -OVERLAP_BYTES,
      );
    }
  }
}
