import { sha256Of } from '../model/bytes.ts';

/** What a check observed. It has no power. */
export interface Finding {
  /** The same under every contract and policy, and after a rebuild. */
  readonly id: string;
  readonly code: string;
  readonly subject: string | null;
  readonly message: string;
  /** What the finding cannot show. */
  readonly limit: string;
  /** The record that the finding is about, then those that it rests on. */
  readonly refs: readonly string[];
}

export function findingId(code: string, ref: string, aspect = ''): string {
  return `F-${sha256Of(`${code}\n${ref}\n${aspect}`).slice(0, 12)}`;
}

export function isFindingId(text: string): boolean {
  return /^F-[0-9a-f]{12}$/.test(text);
}
