import type { Bytes } from '../model/bytes.ts';

const ROOM_BYTES = 32 * 1024 * 1024;

/** The first bytes of files that were just stored. Manifests, decoders and formats each go through them all. */
export class Openings {
  readonly #byStream = new Map<number, Buffer>();
  #room = ROOM_BYTES;

  /** Only while there is room. */
  keep(stream: number, opening: Buffer): void {
    if (opening.length > this.#room) return;
    this.#room -= opening.length;
    this.#byStream.set(stream, opening);
  }

  /** The stream's bytes, which are read from here where they can be. */
  over(stream: number, bytes: Bytes): Bytes {
    const { size } = bytes;
    return {
      size,
      read: (start, end, once) => {
        const opening = this.#byStream.get(stream);
        return opening && Math.min(end, size) <= opening.length
          ? opening.subarray(start, end)
          : bytes.read(start, end, once);
      },
    };
  }

  /** Reading the files needs the memory more. */
  forget(): void {
    this.#byStream.clear();
  }
}
