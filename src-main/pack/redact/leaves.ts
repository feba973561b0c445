import { matchAt } from './hit.ts';

/** Gives the text to put in place of a value, which sits under a field's or a JSON key's name. */
export type Rewrite = (value: string, name: string) => string;

const MOST_NESTING = 6;
const LOOKS_LIKE_JSON = /^\s*(?:\{\s*"|\[|"\s*[{[])/;
const SCALAR_START = /["\w-]/g;
const BARE_SCALAR = /[\w.+-]+/y;
const COLON = /\s*:/y;
/** In attribute lists, as in `{"key": "pid", "value": 7}`, the name is itself a value. */
const NAMES_THE_NEXT = /^(?:parameter)?(?:key|name)$/i;
const HOLDS_THE_VALUE = /^(?:string|int|parameter)?value$/i;

function isJson(text: string): boolean {
  if (!LOOKS_LIKE_JSON.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function endOfScalar(json: string, start: number): number {
  if (json[start] !== '"') return start + (matchAt(BARE_SCALAR, json, start)?.[0].length ?? 1);
  let at = start + 1;
  while (json[at] !== '"') at += json[at] === '\\' ? 2 : 1;
  return at + 1;
}

/**
 * Rewrites a text, or each key and value in it if it is JSON. JSON so stays JSON, and whatever is
 * not rewritten keeps its spelling.
 */
export function rewriteLeaves(text: string, name: string, rewrite: Rewrite, depth = 0): string {
  if (depth >= MOST_NESTING || !isJson(text)) return rewrite(text, name);
  let [result, copied, key, attribute, wasKey] = ['', 0, name, '', false];
  for (let next = matchAt(SCALAR_START, text, 0); next;) {
    const end = endOfScalar(text, next.index);
    const written = text.slice(next.index, end);
    const value = written.startsWith('"') ? (JSON.parse(written) as string) : written;
    const isKey = matchAt(COLON, text, end) !== null;
    const under = attribute && HOLDS_THE_VALUE.test(key) ? attribute : key;
    const rewritten = rewriteLeaves(value, isKey ? '' : under, rewrite, depth + 1);
    // In `{"password": {"value": …}}` the outer key names the value.
    if (isKey && wasKey && !HOLDS_THE_VALUE.test(key)) attribute = key;
    if (isKey) key = value;
    else attribute = NAMES_THE_NEXT.test(key) ? value : '';
    wasKey = isKey;
    if (rewritten !== value) {
      result += text.slice(copied, next.index) + JSON.stringify(rewritten);
      copied = end;
    }
    next = matchAt(SCALAR_START, text, end);
  }
  return result + text.slice(copied);
}

/** The text itself, or each key and value in it if it is JSON. */
export function leavesOf(text: string): string[] {
  const leaves: string[] = [];
  rewriteLeaves(text, '', (leaf) => (leaves.push(leaf), leaf));
  return leaves;
}
