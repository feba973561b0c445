import { isUtf8 } from 'node:buffer';
import { OPENING_BYTES, type Bytes } from '../model/bytes.ts';
import type { Seen } from './format.ts';
import { LineIds } from './text/line-ids.ts';

/** Other files are seldom asked for their ids, and are then looked through again. */
const SIGN_OF_LINKED_LINES = '"parentUuid"';

/** Takes from a file, while it is being stored, what would otherwise need it unpacked again. */
export class FirstLook {
  /** Its first bytes, by which it is recognised. */
  opening: Buffer | undefined;
  readonly #room: number;
  #hasBegun = false;
  #isUtf8 = true;
  #lineIds: LineIds | undefined;

  /** An opening of over `room` bytes is not kept. */
  constructor(room: number) {
    this.#room = room;
  }

  get seen(): Seen {
    return { isUtf8: this.#isUtf8, lineIds: this.#lineIds?.hashes };
  }

  add(piece: Buffer): void {
    if (!this.#hasBegun) {
      const opening = piece.subarray(0, OPENING_BYTES);
      if (opening.length <= this.#room) this.opening = Buffer.from(opening);
      if (opening.includes(SIGN_OF_LINKED_LINES)) this.#lineIds = new LineIds();
      this.#hasBegun = true;
    }
    this.#isUtf8 &&= isUtf8(piece);
    this.#lineIds?.add(piece);
  }
}

export function withOpening(bytes: Bytes, opening: Buffer | undefined): Bytes {
  if (!opening) return bytes;
  const { size } = bytes;
  return {
    size,
    read: (start, end, once) =>
      Math.min(end, size) <= opening.length
        ? opening.subarray(start, end)
        : bytes.read(start, end, once),
  };
}
