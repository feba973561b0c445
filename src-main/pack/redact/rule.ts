import { matchesOf, type Hit, type RedactionClass } from './hit.ts';

/** The cue of tokens and blobs. It is tried only where a word starts, which keeps it quick. */
export const LONG_WORD = /(?:^|[^\w+/-])[\w+/-]{16}/;

/** One shape of private value. Repetitions are bounded or anchored, so that none takes long. */
export interface Rule {
  readonly kind: RedactionClass;
  /** Part of every match, in any letter case. Text with no rule's cue is not searched. */
  readonly cue: RegExp;
  /** Global. With the `d` flag, the group `value` is what is removed. */
  readonly pattern: RegExp;
  readonly accepts?: (value: string, match: RegExpExecArray) => boolean;
  /** Set where a match depends on what stands before it, so it cannot be tried on a remainder. */
  readonly needsContext?: boolean;
}

export function hitsOfRule({ kind, pattern, accepts }: Omit<Rule, 'cue'>, text: string): Hit[] {
  const hits: Hit[] = [];
  for (const match of matchesOf(pattern, text)) {
    const whole = [match.index, match.index + match[0].length] as const;
    const [start, end] = match.indices?.groups?.['value'] ?? whole;
    const value = text.slice(start, end);
    if (accepts?.(value, match) ?? true) hits.push({ kind, value, start, end });
  }
  return hits;
}
