const STRING = String.raw`"[^"\\\x00-\x1f]*(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})[^"\\\x00-\x1f]*)*"`;
const NUMBER = String.raw`-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?`;
const SCALAR = `${STRING}|${NUMBER}|true|false|null`;
const LIST = String.raw`\[ ?(?:(?:${SCALAR})(?:, ?(?:${SCALAR}))*)? ?\]`;

/** Beyond these a pattern is slow to compile, or could overflow its stack. */
const MOST_KEYS = 64;
const MOST_CHARACTERS = 16 * 1024;

/** An object's values as written, from index 1. Null says nothing of whether the text is valid. */
export type FlatReader = (text: string) => RegExpExecArray | null;

/**
 * Reads objects that have just these keys, as written, and no nested object. One match both proves
 * the text valid and finds its values, several times faster than parsing it and then scanning it.
 */
export function flatReader(keys: readonly string[]): FlatReader {
  if (keys.length > MOST_KEYS) return () => null;
  const members = keys.map((key) => `${RegExp.escape(key)}: ?(${SCALAR}|${LIST})`);
  const pattern = new RegExp(`^\\{${members.join(', ?')}\\}$`);
  return (text) => (text.length > MOST_CHARACTERS ? null : pattern.exec(text));
}
