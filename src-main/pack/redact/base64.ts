import { matchesOf, type Hit } from './hit.ts';

/** Base64 mixes its letter cases. A match is widened to the whole run. */
const MIXED_CASE = /[A-Z](?:(?<=[a-z]\d{0,8}.)|(?=[\dA-Z]{0,12}[a-z=]))[\w+/-]*=?=?/g;
const BASE64_CHARACTER = /[\w+/-]/;
const SHORTEST_RUN = 6;

/** Each stretch of a text that may be base64, as a hit on the whole of it. */
export function base64RunsIn(text: string): Hit[] {
  const runs: Hit[] = [];
  for (const { 0: rest, index } of matchesOf(MIXED_CASE, text)) {
    let start = index;
    while (start > 0 && BASE64_CHARACTER.test(text.charAt(start - 1))) start -= 1;
    const end = index + rest.length;
    if (end - start >= SHORTEST_RUN)
      runs.push({ kind: 'blob', value: text.slice(start, end), start, end });
  }
  return runs;
}

export function decoded(run: string): string {
  return Buffer.from(run, 'base64').toString('utf8');
}

/** Random bytes spell a short word now and then; they seldom spell nothing but text. */
export function isReadable(text: string): boolean {
  return !/\uFFFD|[^\P{Cc}\s]/u.test(text);
}
