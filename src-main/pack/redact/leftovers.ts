import { looseName } from '../../model/record.ts';
import { MARKER, matchesOf } from './hit.ts';
import { looksRandom, UUID } from './randomness.ts';
import type { Place } from './redactor.ts';
import { layersOf } from './unescape.ts';

export type LeftoverKind = 'name' | 'host' | 'path' | 'random';

/** Some words, `middle`, with the text around them. */
export interface Passage {
  readonly lead: string;
  readonly middle: string;
  readonly tail: string;
}

/** Something that stays in the pack, and that its sender may not want there. */
export interface Leftover {
  readonly kind: LeftoverKind;
  /** What to add as a term. */
  readonly value: string;
  readonly count: number;
  /** Where it first occurs; null for a file's name, a claim, a note or a finding. */
  readonly record: Place | null;
  readonly passage: Passage;
}

interface Sign {
  readonly kind: LeftoverKind;
  /** Global. With the `d` flag, the group `value` is what is listed. */
  readonly pattern: RegExp;
  /** How much the value may tell, from 0 (nothing) to 9. `name` is its field's. */
  readonly weigh: (value: string, name: string) => number;
}

const MOST_VALUES_OF_A_WEIGHT = 5000;
const CONTEXT_CHARACTERS = 50;

const PERSON_FIELD =
  /^(?:(?:first|last|full|given|family|user|customer|contact)name|surname|author|customer|company|organi[sz]ation|login|userid|customerid|address1?|street)$/;
const INTRODUCTION = String.raw`(?:[Nn]ame is|I am|I'm|Dear|Hi|Hello|Thanks,|Thank you,|Mrs?\.?|Ms\.?|Dr\.?|Author:|[Ss]igned-off-by:)`;
const CAPITALISED = String.raw`\p{Lu}\p{Ll}{1,20}(?:[-']\p{Lu}\p{Ll}{1,20})?`;
const COMPANY = /\s(?:Ltd|Inc|Corp|Corporation|Limited|Bank|Street|Road|Avenue)$/;
const PUBLIC_HOST =
  /(?:^|\.)(?:example\.\w+|(?:github|githubusercontent|gitlab|google|googleapis|microsoft|apple|npmjs|openai|anthropic|claude|stackoverflow)\.com|(?:w3|python|pypi|npmjs|nodejs|mozilla|wikipedia|apache|json-schema|gnu)\.org)$/i;
const INTERNAL_HOST = /\b(?:internal|intranet|corp|lan|local|staging|prod)\b/i;
/** The ids that models' providers and agents give to messages and calls. */
const RUN_ID = /^(?:toolu|srvtoolu|call|msg|req|resp|rs|fc|ctc|chatcmpl|run|ses|prt)[_-]/;

function weighRandom(value: string, name: string): number {
  if (!/\d|[a-z][A-Z]/.test(value) || !looksRandom(value)) return 0;
  const isId =
    UUID.test(value) || /[\da-f]{16}/.test(value) || RUN_ID.test(value) || /id$/i.test(name);
  // Many keys are 32 hexadecimal digits, and few digests in a run are.
  if (/^[\da-f]{32}$/.test(value) && !/id$/i.test(name)) return 4;
  if (isId || /[\da-f]{8}-[\da-f]{4}-|\d{4}-\d\d-\d\d/.test(value)) return 1;
  return /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)/.test(value) ? 9 : 4;
}

function weighHost(host: string): number {
  if (PUBLIC_HOST.test(host)) return 1;
  return INTERNAL_HOST.test(host) ? 8 : 6;
}

const SIGNS: readonly Sign[] = [
  { kind: 'random', pattern: /(?<![\w+-])[\w+-]{16,200}={0,2}(?![\w+-])/g, weigh: weighRandom },
  {
    kind: 'name',
    pattern: /^[^\n]{2,60}$/g,
    weigh: (value, name) =>
      PERSON_FIELD.test(looseName(name)) && /\p{L}/u.test(value) && value !== 'null' ? 7 : 0,
  },
  {
    kind: 'name',
    pattern: new RegExp(
      String.raw`\b${INTRODUCTION} (?<value>${CAPITALISED}(?: ${CAPITALISED}){0,2})(?!\p{L})`,
      'dgu',
    ),
    weigh: () => 8,
  },
  {
    kind: 'name',
    pattern: new RegExp(
      String.raw`(?<![\p{L}\d])(?!${INTRODUCTION} |The |An? )${CAPITALISED}(?: ${CAPITALISED}){1,3}(?![\p{L}\d])`,
      'gu',
    ),
    weigh: (value) => (COMPANY.test(value) ? 7 : 5),
  },
  {
    kind: 'name',
    pattern: /\b(?:github|gitlab)\.com[/:](?<value>[\w-]{2,40})\//dg,
    weigh: () => 6,
  },
  {
    kind: 'host',
    pattern: /:\/\/(?:[^\s/@]{1,200}@)?(?<value>[a-z\d][a-z\d-]*(?:\.[a-z\d-]+)+)/dgi,
    weigh: weighHost,
  },
  {
    kind: 'host',
    pattern:
      /(?<![\w.-])(?:[a-z\d-]{1,63}\.){1,6}(?:com|net|org|io|cloud|internal|corp|lan|example|(?<=\..+\.)(?:local|dev|ai|cn|de|uk))(?![\w(-]|\.\w)/g,
    weigh: weighHost,
  },
  { kind: 'path', pattern: /~[\\/][\w.@+\\/-]{1,200}\w/g, weigh: () => 6 },
  {
    kind: 'path',
    pattern: /(?<![\w.~/@:-])\/?(?:[\w.@-]{1,80}\/){1,12}[\w.-]{1,80}\.[A-Za-z]\w{0,7}\b/g,
    weigh: () => 3,
  },
];

type Tally = { -readonly [Key in keyof Leftover]: Leftover[Key] } & { weight: number };

/** A value that is all of its field is shown after the field's name. */
function passageOf(text: string, name: string, start: number, end: number): Passage {
  const isWhole = name !== '' && end - start === text.length;
  return {
    lead: isWhole ? `${name}: ` : text.slice(Math.max(0, start - CONTEXT_CHARACTERS), start),
    middle: text.slice(start, end),
    tail: text.slice(end, end + CONTEXT_CHARACTERS),
  };
}

/** Gathers the names, hosts, paths and random-looking strings that the rules let through. */
export class Leftovers {
  readonly #found = new Map<string, Tally>();
  readonly #countsByWeight = new Array<number>(10).fill(0);
  /** Words met in lower case. Capitalised, they make a title and no name. */
  readonly #plainWords = new Set<string>();

  note(packed: string, name: string, place: Place | undefined): void {
    if (packed.length < 2) return;
    const text = layersOf(packed).at(-1)?.text ?? packed;
    const counted = new Set<number>();
    for (const { kind, pattern, weigh } of SIGNS) {
      for (const match of matchesOf(pattern, text)) {
        const [start = match.index, end = start + match[0].length] =
          match.indices?.groups?.['value'] ?? [];
        const value = text.slice(start, end);
        const weight = value.search(MARKER) < 0 && !counted.has(start) ? weigh(value, name) : 0;
        if (weight === 0) continue;
        counted.add(start);
        const tally =
          this.#found.get(value) ??
          this.#add(kind, weight, passageOf(text, name, start, end), place);
        if (!tally) continue;
        tally.count += 1;
        tally.weight = Math.max(tally.weight, weight);
      }
    }
    if (text.includes(' ') && this.#plainWords.size < 10 * MOST_VALUES_OF_A_WEIGHT)
      for (const [word] of matchesOf(/(?<= )[a-z]{2,20}(?=[ ,])/g, text))
        if (!this.#plainWords.has(word)) this.#plainWords.add(structuredClone(word));
  }

  /** Most telling first, and among equals the most frequent. `limit` is for each kind. */
  ranked(limit: number): Leftover[] {
    const listed = { name: 0, host: 0, path: 0, random: 0 };
    return [...this.#found.values()]
      .map(({ weight, ...leftover }) => ({ leftover, weight: this.#settled(leftover, weight) }))
      .sort((a, b) => b.weight - a.weight || b.leftover.count - a.leftover.count)
      .map(({ leftover }) => leftover)
      .filter(({ kind }) => listed[kind]++ < limit);
  }

  #settled({ kind, value }: Leftover, weight: number): number {
    if (kind !== 'name' || weight !== 5) return weight;
    const words = value.toLowerCase().split(' ');
    const plain = words.filter((word) => this.#plainWords.has(word)).length;
    return weight - (4 * plain) / words.length;
  }

  #add(
    kind: LeftoverKind,
    weight: number,
    passage: Passage,
    place: Place | undefined,
  ): Tally | undefined {
    const held = this.#countsByWeight[weight] ?? 0;
    if (held === MOST_VALUES_OF_A_WEIGHT) return undefined;
    this.#countsByWeight[weight] = held + 1;
    const record = place ? { ref: place.ref, path: place.path } : null;
    // Slices would keep their whole records in memory.
    const tally = structuredClone({
      kind,
      value: passage.middle,
      count: 0,
      record,
      passage,
      weight,
    });
    this.#found.set(tally.value, tally);
    return tally;
  }
}
