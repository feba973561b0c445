const LONGEST = 16_000;
const ROOM = 8 * 1024 * 1024;
/** What an entry takes besides its text, in characters. */
const ENTRY_COST = 128;

/** What was worked out for the texts that were seen lately. Logs repeat most of what they say. */
export class TextMemo<Value> {
  readonly #values = new Map<string, Value>();
  #used = 0;

  get(text: string): Value | undefined {
    return text.length > LONGEST ? undefined : this.#values.get(text);
  }

  /** `work` is given a copy: a slice would keep the whole text that it was cut from in memory. */
  put(text: string, work: (text: string) => Value): Value {
    if (text.length > LONGEST) return work(text);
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
}
