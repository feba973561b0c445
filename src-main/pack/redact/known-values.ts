import { base64RunsIn, decoded, isReadable } from './base64.ts';
import { fold, type Hit, type PrivateValue, type RedactionClass } from './hit.ts';
import { isCommonAccount } from './rules.ts';
import { layersOf, rewritten, type Unescaped } from './unescape.ts';

/**
 * For each class, the shortest value that is removed wherever it recurs, and the shortest that is
 * removed even inside a longer word. Shorter ones would match by chance.
 */
const RECURRENCE: Partial<Record<RedactionClass, { alone: number; within: number }>> = {
  term: { alone: 1, within: 1 },
  email: { alone: 1, within: 1 },
  account: { alone: 2, within: 5 },
  secret: { alone: 4, within: 8 },
  path: { alone: 4, within: 8 },
  pattern: { alone: 4, within: 8 },
  ip: { alone: 4, within: Infinity },
  pid: { alone: 4, within: Infinity },
  card: { alone: 4, within: Infinity },
  iban: { alone: 4, within: 8 },
  phone: { alone: 7, within: Infinity },
  national_id: { alone: 6, within: Infinity },
  column: { alone: 2, within: Infinity },
};

/** As passwords they are removed where they are set. Elsewhere they are everyday words. */
const COMMON_PASSWORD =
  /^(?:admin|changeme|default|demo|dummy|example|guest|local|mysql|pass(?:word)?|postgres|redis|root|secret|test(?:ing)?|token|user)$/i;
const SPACE_RUN = /\s{2,}/g;

/** Any long word looks like base64, and words repeat. */
const REMEMBERED_RUNS = { longest: 64, most: 50_000 };

const OPENING = 3;
const SLOTS = 2 ** 18;
/** Up to this many, searching for each value in turn is faster than the table of openings. */
const FEW = 8;

/** Each character shifts the earlier ones up, so that only the last `OPENING` are left. */
const slotAfter = (slot: number, code: number): number => ((slot << 6) ^ code) & (SLOTS - 1);

function slotOf(spelling: string): number {
  return [0, 1, 2].map((at) => spelling.charCodeAt(at)).reduce(slotAfter, 0);
}

/** Where an opening may start, with its slot. Apart from its caller, this loop stays tight. */
function openingsIn(text: string, isSlotUsed: Uint8Array): [start: number, slot: number][] {
  const found: [number, number][] = [];
  for (let at = 0, slot = 0; at < text.length; at++) {
    slot = slotAfter(slot, text.charCodeAt(at));
    if (isSlotUsed[slot] === 1 && at >= OPENING - 1) found.push([at - OPENING + 1, slot]);
  }
  return found;
}

function standsAlone(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 2), start + 1);
  const after = text.slice(end - 1, end + 2);
  // The 2026 of a date or of a decimal is part of a longer number.
  const isJoinedBefore = start > 0 && /[a-z\d]{2}$|\d[.:-]\d$/.test(before);
  return !isJoinedBefore && !/^[a-z\d]{2}|^\d[.:-]\d/.test(after);
}

/** A term may be written decomposed, in capitals of another length, or joined as in a file name. */
function spellingsOf({ kind, value }: PrivateValue): string[] {
  if (['card', 'iban', 'phone', 'national_id'].includes(kind))
    return [value, value.replace(/[ .()-]/g, '')];
  if (kind !== 'term' && kind !== 'account') return [value];
  const [written = '', plain = written] = layersOf(value.replace(/\s+/g, ' ')).map(
    ({ text }) => text,
  );
  const forms = [
    written,
    plain,
    written.normalize('NFC'),
    written.normalize('NFD'),
    written.toUpperCase(),
  ];
  return forms.flatMap((form) => [' ', '+', '-', '_'].map((gap) => form.replaceAll(' ', gap)));
}

/** The values that must appear nowhere. Searching takes about as long for a million as for one. */
export class KnownValues {
  readonly #values = new Map<string, PrivateValue>();
  readonly #lengthsBySlot = new Map<number, number[]>();
  readonly #isSlotUsed = new Uint8Array(SLOTS);
  readonly #searchedInTurn: string[] = [];
  readonly #hideNothing = new Set<string>();
  #hasPhrases = false;

  get size(): number {
    return this.#values.size;
  }

  add({ kind, value }: PrivateValue): void {
    if (value.length < (RECURRENCE[kind]?.alone ?? Infinity)) return;
    if (kind === 'account' && isCommonAccount(value)) return;
    if (kind === 'secret' && COMMON_PASSWORD.test(value)) return;
    this.#hasPhrases ||= kind === 'term' && /\s/.test(value);
    for (const spelling of spellingsOf({ kind, value }).map(fold)) {
      if (this.#values.has(spelling)) continue;
      // A slice would keep the whole text that it was cut from in memory.
      const copy = structuredClone(value);
      this.#values.set(spelling === copy ? copy : spelling, { kind, value: copy });
      this.#index(spelling);
      this.#hideNothing.clear();
    }
  }

  forget(isHarmless: (known: PrivateValue) => boolean): void {
    for (const [spelling, known] of this.#values)
      if (isHarmless(known)) this.#values.delete(spelling);
  }

  /** Where known values are written: in any letter case or spacing, under escapes, or in base64. */
  hitsIn(text: string, layers = layersOf(text)): Hit[] {
    if (this.#values.size === 0) return [];
    const hits: Hit[] = [];
    for (const { text: layer, writtenAt } of this.#withSingleSpaces(layers)) {
      for (const { kind, value, start, end } of this.#plainHits(layer).concat(
        this.#encodedHits(layer),
      ))
        hits.push({ kind, value, start: writtenAt(start), end: writtenAt(end) });
    }
    return hits;
  }

  #withSingleSpaces(layers: Unescaped[]): Unescaped[] {
    if (!this.#hasPhrases) return layers;
    return layers.flatMap((layer) => [...new Set([layer, rewritten(layer, SPACE_RUN, () => ' ')])]);
  }

  #index(spelling: string): void {
    if (spelling.length < OPENING || this.#values.size <= FEW) {
      this.#searchedInTurn.push(spelling);
      return;
    }
    const slot = slotOf(spelling);
    const lengths = this.#lengthsBySlot.get(slot) ?? [];
    if (!lengths.includes(spelling.length)) lengths.push(spelling.length);
    this.#lengthsBySlot.set(slot, lengths);
    this.#isSlotUsed[slot] = 1;
  }

  #plainHits(text: string): Hit[] {
    const folded = fold(text);
    const hits: Hit[] = [];
    const tryAt = (start: number, end: number): void => {
      const known = end <= folded.length && this.#values.get(folded.slice(start, end));
      if (!known) return;
      const isDistinctive = end - start >= (RECURRENCE[known.kind]?.within ?? 0);
      if (isDistinctive || standsAlone(folded, start, end)) hits.push({ ...known, start, end });
    };
    for (const [at, slot] of this.#lengthsBySlot.size > 0
      ? openingsIn(folded, this.#isSlotUsed)
      : [])
      for (const length of this.#lengthsBySlot.get(slot) ?? []) tryAt(at, at + length);
    for (const spelling of this.#searchedInTurn) {
      for (let at = folded.indexOf(spelling); at >= 0; at = folded.indexOf(spelling, at + 1))
        tryAt(at, at + spelling.length);
    }
    return hits;
  }

  /** A run of base64 that hides a value is a hit as a whole. */
  #encodedHits(text: string): Hit[] {
    return base64RunsIn(text).filter(({ value: run }) => {
      if (this.#hideNothing.has(run)) return false;
      if (this.#hidesAValue(run)) return true;
      if (this.#hideNothing.size === REMEMBERED_RUNS.most) this.#hideNothing.clear();
      if (run.length <= REMEMBERED_RUNS.longest) this.#hideNothing.add(structuredClone(run));
      return false;
    });
  }

  /** The run may start in mid-group. */
  #hidesAValue(run: string): boolean {
    return [0, 1, 2, 3].some((skipped) => {
      const hidden = decoded(run.slice(skipped));
      return this.#plainHits(hidden).some(
        ({ start, end }) => end - start >= (isReadable(hidden) ? 4 : 6),
      );
    });
  }
}
