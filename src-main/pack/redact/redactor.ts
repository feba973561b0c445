import type { EvidenceRecord } from '../../model/record.ts';
import { Finder } from './finder.ts';
import type { Hit, PrivateValue, RedactionClass, RedactionCounts } from './hit.ts';
import type { KnownValues } from './known-values.ts';
import { rewriteLeaves } from './leaves.ts';
import { Pseudonyms } from './pseudonyms.ts';
import { MAY_HOLD_SECRET, secretsIn } from './secret-rules.ts';
import type { Redaction } from './settings.ts';
import { layersOf } from './unescape.ts';

/** The two passes over a pack's text share this shape, so that they cannot cover different text. */
export interface Sanitizer {
  /** `name` is that of the field or the column that holds the text. */
  text(text: string, name?: string): string;
  /** For a value that is private by its place, whatever it looks like. */
  whole(removed: PrivateValue): string;
  /** For a value of which not even a pseudonym is kept. */
  dropped(kind: 'column' | 'body', value: string): string;
}

/** Told of each removal from a text, with the marker that replaces it. */
export type Watcher = (text: string, removals: readonly Removal[], place?: Place) => void;
type Place = Pick<EvidenceRecord, 'ref' | 'path'>;
export type Removal = Hit & { readonly marker: string };

const SECRET_BATCH_CHARACTERS = 256 * 1024;

/** The first pass. It changes nothing: a name found on the last page must go from the first. */
export class Learner implements Sanitizer {
  readonly #finder: Finder;
  #batch = '';

  constructor(redaction: Redaction) {
    this.#finder = new Finder(redaction);
  }

  text(text: string, name = ''): string {
    return rewriteLeaves(text, name, this.#learn);
  }

  whole(removed: PrivateValue): string {
    this.#finder.remember(removed);
    return this.text(removed.value);
  }

  dropped(_kind: 'column' | 'body', value: string): string {
    return this.text(value);
  }

  /** Starts the second pass, with all that has been learnt. */
  redactor(watcher?: Watcher): Redactor {
    this.#lookForSecrets();
    return new Redactor(this.#finder, watcher);
  }

  readonly #learn = (text: string, name: string): string => {
    this.#finder.hitsIn(text, name);
    if (MAY_HOLD_SECRET.test(text)) this.#batch += `${layersOf(text).at(-1)?.text}\n`;
    if (this.#batch.length > SECRET_BATCH_CHARACTERS) this.#lookForSecrets();
    return text;
  };

  #lookForSecrets(): void {
    for (const value of secretsIn(this.#batch)) this.#finder.remember({ kind: 'secret', value });
    this.#batch = '';
  }
}

/** The second pass: it puts a marker in the place of each private value. */
export class Redactor implements Sanitizer {
  readonly counts: RedactionCounts = {};
  readonly pseudonyms: Pseudonyms;
  readonly known: KnownValues;
  /** The record that is being sanitized, for the watcher. */
  place: Place | undefined;
  readonly #finder: Finder;
  readonly #watcher: Watcher | undefined;

  constructor(finder: Finder, watcher?: Watcher) {
    this.#finder = finder;
    this.#watcher = watcher;
    this.known = finder.known;
    this.pseudonyms = new Pseudonyms(finder.earlierMarkers);
  }

  text(text: string, name = ''): string {
    return rewriteLeaves(text, name, this.#redact);
  }

  whole(removed: PrivateValue): string {
    const { value } = removed;
    if (!this.#finder.isPrivate(removed)) return this.text(value);
    return this.#replace(value, [{ ...removed, start: 0, end: value.length }]);
  }

  dropped(kind: 'column' | 'body', value: string): string {
    const marker = `[${kind.toUpperCase()}-DROPPED]`;
    this.#count(kind);
    this.#watcher?.(value, [{ kind, value, start: 0, end: value.length, marker }], this.place);
    return marker;
  }

  readonly #redact = (text: string, name: string): string => {
    const hits = this.#finder.hitsIn(text, name);
    return hits.length > 0 ? this.#replace(text, hits) : text;
  };

  #replace(text: string, hits: readonly Hit[]): string {
    const removals = hits.map((hit) => ({ ...hit, marker: this.pseudonyms.markerFor(hit) }));
    this.#watcher?.(text, removals, this.place);
    let [result, copied] = ['', 0];
    for (const { kind, start, end, marker } of removals) {
      this.#count(kind);
      result += text.slice(copied, start) + marker;
      copied = end;
    }
    return result + text.slice(copied);
  }

  #count(kind: RedactionClass): void {
    this.counts[kind] = (this.counts[kind] ?? 0) + 1;
  }
}
