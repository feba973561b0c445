import type { Span } from '../../model/record.ts';
import { matchesOf, type Hit, type RedactionClass } from './hit.ts';

/** The cue of tokens and blobs. It is tried only where a word starts, which keeps it quick. */
export const LONG_WORD = /(?:^|[^\w+/-])[\w+/-]{16}/;

const LONG_VALUE = 100;

/** One shape of private value. Repetitions are bounded or anchored, so that none takes long. */
export interface Rule {
  readonly kind: RedactionClass;
  /** Part of every match, in any letter case. Text with no rule's cue is not searched. */
  readonly cue: RegExp;
  /** Global. With the `d` flag, the group `value` is what is removed. */
  readonly pattern: RegExp;
  readonly accepts?: (value: string) => boolean;
  /** For a pattern that finds only the place to look: where the values are. */
  readonly spansAt?: (match: RegExpExecArray) => readonly Span[];
  /** Set where a match depends on what stands before it, so it cannot be tried on a remainder. */
  readonly needsContext?: boolean;
}

function matchedSpan(match: RegExpExecArray): Span[] {
  const whole = [match.index, match.index + match[0].length] as const;
  const [start, end] = match.indices?.groups?.['value'] ?? whole;
  return [{ start, end }];
}

export function hitsOfRule(rule: Omit<Rule, 'cue'>, text: string): Hit[] {
  const { kind, pattern, accepts, spansAt = matchedSpan } = rule;
  const hits: Hit[] = [];
  for (const match of matchesOf(pattern, text)) {
    // Reading a long value again from each cue within it would take quadratic time.
    if ((hits.at(-1)?.end ?? 0) - match.index > LONG_VALUE) continue;
    for (const { start, end } of spansAt(match)) {
      const value = text.slice(start, end);
      if (accepts?.(value) ?? true) hits.push({ kind, value, start, end });
    }
  }
  return hits;
}
