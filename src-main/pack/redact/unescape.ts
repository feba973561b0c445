import { partitionPoint } from '../../model/partition-point.ts';

/** Text with its escapes undone, and the way back to where each character was written. */
export interface Unescaped {
  readonly text: string;
  /** Maps an offset between two characters of `text` to the same place in the original. */
  readonly writtenAt: (offset: number) => number;
}

const MOST_LAYERS = 4;
const MAY_BE_ESCAPED = /[\\%&]/;
/** The backslashes in `C:\new\table` are no escapes, so such a path is matched and left. */
const WINDOWS_PATH = String.raw`(?:(?<![A-Za-z\d])[A-Za-z]:|(?<![\w\\:])\\\\[\w.$-]{2,80}(?=\\[^\\"]))\\(?![\\"])(?:[^\s"\\]|\\(?!")| (?=[^\s\\"]{1,40}(?: [^\s\\"]{1,40}){0,3}\\)){0,1000}`;
const JSON_ESCAPE = String.raw`\\(?:u[\da-fA-F]{4}|["\\/nrt])`;
const PERCENT_ESCAPE = '%[0-7][\\da-fA-F]|%[c-fC-F][\\da-fA-F](?:%[89abAB][\\da-fA-F]){1,3}';
const ENTITY = '&(?:#\\d{1,6}|#x[\\da-fA-F]{1,5}|amp|lt|gt|quot|apos);';

export const ESCAPES = {
  any: new RegExp(`${WINDOWS_PATH}|${JSON_ESCAPE}|${PERCENT_ESCAPE}|${ENTITY}`, 'g'),
  json: new RegExp(JSON_ESCAPE, 'g'),
  html: new RegExp(ENTITY, 'g'),
};

const NAMED_ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

export function meaningOf(escape: string): string {
  if (escape.startsWith('&')) {
    const name = escape.slice(1, -1);
    return NAMED_ENTITIES[name] ?? String.fromCodePoint(Number(name.replace('#', '0')));
  }
  try {
    if (escape.startsWith('%')) return decodeURIComponent(escape);
    return /^\\(?:.|u....)$/.test(escape) ? (JSON.parse(`"${escape}"`) as string) : escape;
  } catch {
    return escape; // Percent signs that spell no UTF-8 are only percent signs.
  }
}

function unescapeOnce(written: Unescaped): Unescaped {
  const ends: number[] = [];
  const shifts: number[] = [];
  let shift = 0;
  const text = written.text.replace(ESCAPES.any, (escape, at: number) => {
    const meaning = meaningOf(escape);
    shift += escape.length - meaning.length;
    ends.push(at + escape.length - shift);
    shifts.push(shift);
    return meaning;
  });
  if (shift === 0) return written;
  const shiftAt = (offset: number): number =>
    shifts[partitionPoint(ends.length, (at) => (ends[at] ?? 0) <= offset) - 1] ?? 0;
  return { text, writtenAt: (offset) => written.writtenAt(offset + shiftAt(offset)) };
}

const inPlace = (offset: number): number => offset;

/** The text as written, then after each layer of JSON, URL or HTML escapes is undone. */
export function layersOf(text: string): Unescaped[] {
  let layer: Unescaped = { text, writtenAt: inPlace };
  const layers = [layer];
  while (layers.length <= MOST_LAYERS && MAY_BE_ESCAPED.test(layer.text)) {
    const next = unescapeOnce(layer);
    if (next === layer) break;
    layers.push((layer = next));
  }
  return layers;
}
