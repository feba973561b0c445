const LONGEST = 16_000;
const ROOM = 8 * 1024 * 1024;
/** What an entry takes besides its text, in characters. */
const ENTRY_COST = 128;
const SIGHTINGS = 2 ** 16;
const SAMPLED = 8;

/** From a few characters only: to tell a new text must cost far less than to look one up. */
function sketchOf(text: string): number {
  const { length } = text;
  let sketch = length;
  for (let n = 0; n < Math.min(SAMPLED, length); n++) {
    sketch = Math.imul(sketch ^ text.charCodeAt(length - 1 - n), 0x01000193);
    sketch = Math.imul(sketch ^ text.charCodeAt(Math.floor((n * length) / SAMPLED)), 0x01000193);
  }
  return sketch ^ (sketch >>> 15);
}

/**
 * What was worked out for the texts that recur. Logs repeat most of what they say and tables very
 * little, so a text is kept only from its second sighting.
 */
export class TextMemo<Value> {
  readonly #values = new Map<string, Value>();
  readonly #sightings = new Int32Array(SIGHTINGS);
  #used = 0;

  /** The kept value if it `stillHolds`, else a new one. */
  get(text: string, work: (text: string) => Value, stillHolds: (kept: Value) => boolean): Value {
    if (text.length > LONGEST || this.#isNew(text)) return work(text);
    const kept = this.#values.get(text);
    if (kept !== undefined && stillHolds(kept)) return kept;
    // A slice would keep the whole text that it was cut from in memory.
    const copy = ` ${text}`.slice(1);
    const value = work(copy);
    if ((this.#used += copy.length + ENTRY_COST) > ROOM) this.clear();
    this.#values.set(copy, value);
    return value;
  }

  clear(): void {
    this.#values.clear();
    this.#used = 0;
  }

  #isNew(text: string): boolean {
    const sketch = sketchOf(text);
    const slot = sketch & (SIGHTINGS - 1);
    const isNew = this.#sightings[slot] !== sketch;
    this.#sightings[slot] = sketch;
    return isNew;
  }
}
