import { isUtf8 } from 'node:buffer';
import { OPENING_BYTES } from '../model/bytes.ts';
import type { Seen } from './format.ts';
import { LineIds } from './text/line-ids.ts';

/** Other files are seldom asked for their ids, and are then looked through again. */
const SIGN_OF_LINKED_LINES = '"parentUuid"';

/** Takes from a file, while it is being stored, what would otherwise need it unpacked again. */
export class FirstLook {
  /** A copy of its first bytes. */
  opening: Buffer | undefined;
  #isUtf8 = true;
  #lineIds: LineIds | undefined;

  get seen(): Seen {
    return { isUtf8: this.#isUtf8, lineIds: this.#lineIds?.hashes };
  }

  add(piece: Buffer): void {
    if (!this.opening) {
      this.opening = Buffer.from(piece.subarray(0, OPENING_BYTES));
      if (this.opening.includes(SIGN_OF_LINKED_LINES)) this.#lineIds = new LineIds();
    }
    this.#isUtf8 &&= isUtf8(piece);
    this.#lineIds?.add(piece);
  }
}
