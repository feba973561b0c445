/** What can be removed. A class in capitals is the word in its markers. */
export const REDACTION_CLASSES = [
  'secret',
  'email',
  'path',
  'account',
  'ip',
  'pid',
  'card',
  'iban',
  'phone',
  'national_id',
  'term',
  'pattern',
  'blob',
  'column',
  'body',
] as const;
export type RedactionClass = (typeof REDACTION_CLASSES)[number];

export type RedactionCounts = Partial<Record<RedactionClass, number>>;

export interface PrivateValue {
  readonly kind: RedactionClass;
  /** With any escapes undone, so that each way of writing it gets the same pseudonym. */
  readonly value: string;
}

/** A private value, and the characters of some text that write it. */
export interface Hit extends PrivateValue {
  readonly start: number;
  readonly end: number;
}

export const MARKER = new RegExp(
  `\\[(?:${REDACTION_CLASSES.join('|').toUpperCase()})-(?:\\d{1,9}|DROPPED)\\]`,
  'g',
);

/** Lower case with plain spaces. It keeps the length, so offsets hold for the original. */
export function fold(text: string): string {
  if (!/[^ -~]/.test(text)) return text.toLowerCase();
  const lower = text.replaceAll('İ', 'i').toLowerCase();
  return lower.replaceAll('ς', 'σ').replace(/[^\S ]/g, ' ');
}

/** The match of a sticky or global pattern from `at` on. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** `matchAll` copies its pattern each time, which shows over a million records. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (match[0] !== '') matches.push(match);
    else pattern.lastIndex += (text.codePointAt(pattern.lastIndex) ?? 0) > 0xffff ? 2 : 1;
  }
  return matches;
}
