import { base64RunsIn, decoded, isReadable } from './base64.ts';
import { fold, MARKER, matchesOf, type Hit, type PrivateValue } from './hit.ts';
import { KnownValues } from './known-values.ts';
import { accountIn } from './path-rules.ts';
import { PatternWatch } from './pattern-watch.ts';
import type { ProjectFolders } from './project-folders.ts';
import { hitsOfRule } from './rule.ts';
import { classOfField, ruleHits, secretHits } from './rules.ts';
import { compilePattern, type Redaction } from './settings.ts';
import { TextMemo } from './text-memo.ts';
import { layersOf, type Unescaped } from './unescape.ts';

/** Removing a value can lay bare the one beside it, so what is left is searched again. */
const MOST_ROUNDS = 8;
const SHORTEST_ENCODED = 12;

interface Searched {
  readonly hits: readonly Hit[];
  /** How many values were known before the search. With more, it might find more. */
  readonly known: number;
}

/** In order, with none inside another. Where two overlap in part, each keeps its own part. */
function withoutOverlaps(hits: Hit[]): Hit[] {
  const kept: Hit[] = [];
  let reached = 0;
  for (const hit of hits.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (hit.end <= reached) continue;
    kept.push(hit.start < reached ? { ...hit, start: reached } : hit);
    reached = hit.end;
  }
  return kept;
}

function asWritten(hits: Hit[], { writtenAt }: Unescaped): Hit[] {
  return hits.map((hit) => ({ ...hit, start: writtenAt(hit.start), end: writtenAt(hit.end) }));
}

/** A secret may hold what only looks like an escape, and undoing that would cut it short. */
function escapedSecretsIn(text: string): Hit[] {
  return secretHits(text).filter(({ value }) => /%[\da-f]{2}|&#?\w+;|\\["\\]/i.test(value));
}

/** Finds private values in text, and remembers each so as to find it again in any setting. */
export class Finder {
  readonly known = new KnownValues();
  /** Markers that the evidence came with. They are left as they are. */
  readonly earlierMarkers = new Set<string>();
  readonly watch: PatternWatch;
  readonly #patterns: ReadonlyMap<string, RegExp>;
  readonly #exempt: ReadonlySet<string>;
  readonly #keptClasses: ReadonlySet<string>;
  readonly #searched = new TextMemo<Searched>();
  #projects: ProjectFolders | undefined;

  constructor({ terms, patterns, exempt, keepClasses }: Redaction) {
    this.#patterns = new Map(patterns.map((written) => [written, compilePattern(written)]));
    this.watch = new PatternWatch(patterns.length > 0);
    this.#exempt = new Set(exempt.map(fold));
    this.#keptClasses = new Set(keepClasses);
    for (const value of terms) this.known.add({ kind: 'term', value });
  }

  isPrivate({ kind, value }: PrivateValue): boolean {
    if (this.#keptClasses.has(kind)) return false;
    return this.#exempt.size === 0 || !this.#exempt.has(fold(value));
  }

  remember(found: PrivateValue): void {
    if (this.isPrivate(found) && !this.#projects?.isLocal(found)) this.known.add(found);
    const account = found.kind === 'path' ? accountIn(found.value) : undefined;
    if (account) this.remember({ kind: 'account', value: account });
  }

  /** From now on, a path inside one of these folders loses only the folder. */
  spare(projects: ProjectFolders): void {
    this.#projects = projects;
    this.known.forget((known) => projects.isLocal(known));
    this.#searched.clear();
  }

  /** Remembers what is private in the value of the field `name`. */
  learn(text: string, name: string): void {
    if (!this.#wholeHit(text, name)) this.#searched.get(text, this.#searchAfresh, () => true);
  }

  /** What to remove from the value of the field `name`: in order, and without overlaps. */
  hitsIn(text: string, name: string): readonly Hit[] {
    const whole = this.#wholeHit(text, name);
    if (whole) return [whole];
    return this.#searched.get(text, this.#searchAfresh, this.#isCurrent).hits;
  }

  #wholeHit(text: string, name: string): Hit | undefined {
    const kind = classOfField(name, text);
    if (!kind || text.search(MARKER) === 0) return undefined;
    const whole = { kind, value: text, start: 0, end: text.length };
    this.remember(whole);
    return this.isPrivate(whole) ? whole : undefined;
  }

  readonly #searchAfresh = (text: string): Searched => ({
    known: this.known.size,
    hits: this.#search(text, 0),
  });

  readonly #isCurrent = ({ known }: Searched): boolean => known === this.known.size;

  /** `followsPath` says that the text was cut out just after a path, which it may continue. */
  #search(text: string, round: number, followsPath = false): Hit[] {
    const markers = text.includes('[') ? matchesOf(MARKER, text) : [];
    for (const [marker] of markers) this.earlierMarkers.add(marker);
    const hits = markers.length > 0 ? [] : this.#directHits(text, round > 0, followsPath);
    if (hits.length + markers.length === 0 || round === MOST_ROUNDS) return hits;
    const cuts = markers.map(({ 0: marker, index }) => ({
      start: index,
      end: index + marker.length,
      kind: marker.startsWith('[PATH') ? 'path' : undefined,
    }));
    const remainders: Hit[] = [];
    const last = { start: text.length, end: text.length, kind: undefined };
    let [from, wasPath] = [0, followsPath];
    for (const { start, end, kind } of [...cuts, ...hits, last]) {
      const nextRound = markers.length > 0 ? round : round + 1;
      const rest = text.slice(from, start);
      for (const hit of rest ? this.#search(rest, nextRound, wasPath) : [])
        remainders.push({ ...hit, start: hit.start + from, end: hit.end + from });
      [from, wasPath] = [end, kind === 'path'];
    }
    return withoutOverlaps(hits.concat(remainders));
  }

  /** Base64 that is too short to count as a blob, but that spells something private. */
  #encodedHits(text: string): Hit[] {
    if (text.length < SHORTEST_ENCODED) return [];
    return base64RunsIn(text).filter(({ value: run }) => {
      const hidden = run.length < SHORTEST_ENCODED ? '' : decoded(run);
      return hidden !== '' && isReadable(hidden) && this.#directHits(hidden, false).length > 0;
    });
  }

  #ruleHits(text: string, isRemainder: boolean, followsPath: boolean): Hit[] {
    const hits = ruleHits(text, isRemainder);
    const projects = this.#projects;
    if (!projects) return hits;
    return hits
      .filter(({ kind, start }) => !(followsPath && kind === 'path' && start === 0))
      .flatMap((hit) => projects.clip(hit));
  }

  #patternHits(layers: readonly Unescaped[]): Hit[] {
    return [...this.#patterns].flatMap(([written, pattern]) => {
      this.watch.current = written;
      return layers.flatMap((layer) =>
        asWritten(hitsOfRule({ kind: 'pattern', pattern }, layer.text), layer),
      );
    });
  }

  #directHits(text: string, isRemainder: boolean, followsPath = false): Hit[] {
    const layers = layersOf(text);
    const plainest = layers.at(-1) as Unescaped;
    const plain = plainest.text;
    const byRule = this.#ruleHits(plain, isRemainder, followsPath);
    let found = asWritten(byRule.concat(this.#encodedHits(plain)), plainest);
    if (layers.length > 1) found = found.concat(escapedSecretsIn(text));
    if (!isRemainder && this.#patterns.size > 0) found = found.concat(this.#patternHits(layers));
    for (const hit of found) this.remember(hit);
    const hits = found.filter((hit) => this.isPrivate(hit)).concat(this.known.hitsIn(text, layers));
    return hits.length > 1 ? withoutOverlaps(hits) : hits;
  }
}
