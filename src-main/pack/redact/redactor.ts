import type { EvidenceRecord } from '../../model/record.ts';
import { Finder } from './finder.ts';
import type { Hit, PrivateValue, RedactionClass, RedactionCounts } from './hit.ts';
import type { KnownValues } from './known-values.ts';
import { rewriteLeaves } from './leaves.ts';
import type { PatternWatch } from './pattern-watch.ts';
import { ProjectFolders } from './project-folders.ts';
import { Pseudonyms } from './pseudonyms.ts';
import { secretHits } from './rules.ts';
import { MAY_HOLD_SECRET, secretsIn } from './secrets/secretlint.ts';
import type { Redaction } from './settings.ts';
import { layersOf } from './unescape.ts';

/** The two passes over a pack's text share this shape, so that they cannot cover different text. */
export interface Sanitizer {
  /** The record that is being sanitized. */
  place?: Place | undefined;
  readonly watch: PatternWatch;
  /** `name` is that of the field or the column that holds the text. */
  text(text: string, name?: string): string;
  /** For a value that is private by its place, whatever it looks like. */
  whole(removed: PrivateValue): string;
  /** For a value of which not even a pseudonym is kept. */
  dropped(kind: 'column' | 'body', value: string): string;
}

export interface Observer {
  /** Told of each removal from a text, with the marker that replaces it. */
  removed(text: string, removals: readonly Removal[], place?: Place): void;
  /** Told of each text as it goes into the pack. */
  packed(text: string, name: string, place?: Place): void;
}
export type Place = Pick<EvidenceRecord, 'ref' | 'path'>;
export type Removal = Hit & { readonly marker: string };

const SECRET_BATCH_CHARACTERS = 256 * 1024;
/** In an argument list, or where a value comes before its name, one item tells of another. */
const TELLS_ACROSS_ITEMS = /",\s*"--?[A-Za-z]|\{\s*"[Vv]alue":\s*"/;

/** The first pass. It changes nothing: a name found on the last page must go from the first. */
export class Learner implements Sanitizer {
  readonly watch: PatternWatch;
  /** Undefined unless their paths are to be kept. */
  readonly projects: ProjectFolders | undefined;
  readonly #finder: Finder;
  #batch = '';

  constructor(redaction: Redaction) {
    this.#finder = new Finder(redaction);
    this.watch = this.#finder.watch;
    const { keepProjectPaths, projectFolders } = redaction;
    if (keepProjectPaths) this.projects = new ProjectFolders(projectFolders);
  }

  text(text: string, name = ''): string {
    if (TELLS_ACROSS_ITEMS.test(text))
      for (const hit of secretHits(text)) this.#finder.remember(hit);
    return this.watch.run(
      () => text.length,
      () => rewriteLeaves(text, name, this.#learn),
    );
  }

  whole(removed: PrivateValue): string {
    this.#finder.remember(removed);
    return this.text(removed.value);
  }

  dropped(_kind: 'column' | 'body', value: string): string {
    return this.text(value);
  }

  /** Starts the second pass, with all that has been learnt. */
  redactor(observer?: Observer): Redactor {
    this.#lookForSecrets();
    if (this.projects) this.#finder.spare(this.projects);
    return new Redactor(this.#finder, observer);
  }

  readonly #learn = (text: string, name: string): string => {
    this.#finder.learn(text, name);
    this.projects?.learn(text, name);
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
  readonly watch: PatternWatch;
  place: Place | undefined;
  readonly #finder: Finder;
  readonly #observer: Observer | undefined;

  constructor(finder: Finder, observer?: Observer) {
    this.#finder = finder;
    this.#observer = observer;
    this.watch = finder.watch;
    this.known = finder.known;
    this.pseudonyms = new Pseudonyms(finder.earlierMarkers);
  }

  text(text: string, name = ''): string {
    return this.watch.run(
      () => text.length,
      () => rewriteLeaves(text, name, this.#redact),
    );
  }

  whole(removed: PrivateValue): string {
    const { value } = removed;
    if (!this.#finder.isPrivate(removed)) return this.text(value);
    return this.#replace(value, [{ ...removed, start: 0, end: value.length }]);
  }

  dropped(kind: 'column' | 'body', value: string): string {
    const marker = `[${kind.toUpperCase()}-DROPPED]`;
    this.#count(kind);
    this.#observer?.removed(
      value,
      [{ kind, value, start: 0, end: value.length, marker }],
      this.place,
    );
    return marker;
  }

  readonly #redact = (text: string, name: string): string => {
    const hits = this.#finder.hitsIn(text, name);
    const packed = hits.length > 0 ? this.#replace(text, hits) : text;
    this.#observer?.packed(packed, name, this.place);
    return packed;
  };

  #replace(text: string, hits: readonly Hit[]): string {
    const removals = hits.map((hit) => ({ ...hit, marker: this.pseudonyms.markerFor(hit) }));
    this.#observer?.removed(text, removals, this.place);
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
