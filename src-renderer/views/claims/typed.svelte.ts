import { SvelteMap } from 'svelte/reactivity';
import { boundCase } from '../../host/client.ts';
import { beforeQuit } from '../../host/index.ts';
import { command, query } from '../../state/index.ts';

/** Words that the case does not hold yet. They outlive their field, so a failed write loses none. */
const unwritten = new SvelteMap<string, string>();

/** A field's text, which is written to the case when its view is left or the app quits. */
export class Typed {
  hasFailed = $state(false);
  #stored: string;
  #writing: string | undefined;
  readonly #key: string;
  readonly #write: (text: string) => Promise<unknown>;

  /** Make it while a component is set up. `write` gives `undefined` if it fails. */
  constructor(name: string, stored: () => string, write: (text: string) => Promise<unknown>) {
    const casePath = boundCase();
    this.#key = JSON.stringify([casePath, name]);
    this.#stored = $derived(stored());
    this.#write = write;
    $effect(() => {
      const stop = beforeQuit(() => this.save());
      return () => {
        stop();
        if (boundCase() === casePath) void this.save();
      };
    });
  }

  get text(): string {
    return unwritten.get(this.#key) ?? this.#stored;
  }

  set text(text: string) {
    if (text === this.#stored && this.#writing === undefined) unwritten.delete(this.#key);
    else unwritten.set(this.#key, text);
  }

  async save(): Promise<void> {
    const text = unwritten.get(this.#key);
    if (text === undefined || text === this.#writing) return;
    this.#writing = text;
    this.hasFailed = (await this.#write(text)) === undefined;
    this.#writing = undefined;
    if (this.hasFailed || unwritten.get(this.#key) !== text) return;
    this.#stored = text;
    unwritten.delete(this.#key);
  }
}

/** Words for a form that has not been submitted. Empty them once it has. */
export function draft(key: string, suggestion = ''): Typed {
  const kept = query('draft.get', () => ({ key }));
  return new Typed(
    key,
    () => kept.value?.text || suggestion,
    (text) => command('draft.keep', { key, text }),
  );
}

const AFTER_SPEAKER = '\u001F';

/** A draft with whose words it is. They are kept as one, so neither comes back without the other. */
export class SpokenDraft {
  readonly #kept: Typed;
  readonly #offered: () => string;

  /** `offered` is who speaks until someone is chosen or words are typed. */
  constructor(key: string, offered: () => string) {
    this.#kept = draft(key);
    this.#offered = offered;
  }

  get by(): string {
    const end = this.#kept.text.indexOf(AFTER_SPEAKER);
    return end > 0 ? this.#kept.text.slice(0, end) : this.#offered();
  }

  set by(name: string) {
    this.#kept.text = name + AFTER_SPEAKER + this.text;
  }

  get text(): string {
    return this.#kept.text.slice(this.#kept.text.indexOf(AFTER_SPEAKER) + 1);
  }

  set text(words: string) {
    this.#kept.text = this.by + AFTER_SPEAKER + words;
  }

  clear(): void {
    this.#kept.text = '';
  }
}
