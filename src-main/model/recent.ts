/** A cache that keeps only the values that were used last. */
export class Recent<Key, Value> {
  readonly #values = new Map<Key, Value>();
  readonly #capacity: number;
  readonly #weightOf: (key: Key) => number;
  #weight = 0;

  /** `weightOf` says how much of the capacity a key's value takes: always the same whole number. */
  constructor(capacity: number, weightOf: (key: Key) => number = () => 1) {
    this.#capacity = capacity;
    this.#weightOf = weightOf;
  }

  peek(key: Key): Value | undefined {
    return this.#values.get(key);
  }

  get(key: Key, make: () => Value): Value {
    const value = this.#values.get(key) ?? make();
    if (!this.#values.delete(key)) this.#weight += this.#weightOf(key);
    this.#values.set(key, value);
    while (this.#weight > this.#capacity) {
      const oldest = this.#values.keys().next().value as Key;
      this.#values.delete(oldest);
      this.#weight -= this.#weightOf(oldest);
    }
    return value;
  }
}
