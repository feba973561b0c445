import { matchAt } from './hit.ts';

/** Gives the text to put in place of a value, which sits under a field's or a JSON key's name. */
export type Rewrite = (value: string, name: string) => string;

/** A key or a value in JSON text. */
interface Scalar {
  readonly start: number;
  readonly end: number;
  readonly value: string;
  isKey: boolean;
  /** How many objects it lies in. */
  readonly depth: number;
}

const MOST_NESTING = 6;
const LOOKS_LIKE_JSON = /^\s*(?:\{\s*"|\[|"\s*[{[])/;
const BARE_SCALAR = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
/** In attribute lists, as in `{"key": "pid", "value": 7}`, the name is itself a value. */
const NAMES_THE_NEXT = /^(?:parameter)?(?:key|name)$/i;
const HOLDS_THE_VALUE = /^(?:string|int|parameter)?value$/i;
const BACKSLASH = 0x5c;

/** Just past the quote that closes the string which opens at `start`, or 0 if none does. */
function endOfString(json: string, start: number): number {
  for (let at = json.indexOf('"', start + 1); at >= 0; at = json.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (json.charCodeAt(at - 1 - backslashes) === BACKSLASH) backslashes += 1;
    if (backslashes % 2 === 0) return at + 1;
  }
  return 0;
}

function stringAt(json: string, start: number, end: number): string | undefined {
  const inner = json.slice(start + 1, end - 1);
  if (!inner.includes('\\')) return inner.includes('\n') ? undefined : inner;
  try {
    return JSON.parse(json.slice(start, end)) as string;
  } catch {
    return undefined;
  }
}

/** Undefined unless the text is JSON, or several values of it. One pass tells that and reads it. */
function scalarsOf(json: string): Scalar[] | undefined {
  const scalars: Scalar[] = [];
  let depth = 0;
  let last: Scalar | undefined;
  for (let start = 0; start < json.length; start++) {
    const character = json.charAt(start);
    if (character === '{') depth += 1;
    else if (character === '}') depth -= 1;
    else if (character === ':' && last && json[last.start] === '"') last.isKey = true;
    else if (character <= ' ') continue;
    else if (character !== ',' && character !== '[' && character !== ']') {
      const bare = character === '"' ? undefined : (matchAt(BARE_SCALAR, json, start)?.[0] ?? '');
      const end = bare === undefined ? endOfString(json, start) : start + bare.length;
      // Two scalars with no punctuation between them, as in a phone number, are text.
      const value = end > start && !last ? (bare ?? stringAt(json, start, end)) : undefined;
      if (value === undefined) return undefined;
      scalars.push((last = { start, end, value, isKey: false, depth }));
      start = end - 1;
      continue;
    }
    last = undefined;
  }
  return depth === 0 && /[\]}"]$/.test(json.trimEnd().slice(-1)) ? scalars : undefined;
}

const isSecretManifest = (scalars: readonly Scalar[]): boolean =>
  scalars.some(({ value }, at) => value === 'Secret' && scalars[at - 1]?.value === 'kind');

/** A `name` beside a `login` or an `email`. */
const isOfAPerson = (scalars: readonly Scalar[], at: number): boolean =>
  [scalars[at - 3], scalars[at + 1]].some(
    (key) => key?.isKey && key.depth === scalars[at]?.depth && /^(?:login|email)$/.test(key.value),
  );

/** An id among the first members of an object that has a `login`. */
const isOfALogin = (scalars: readonly Scalar[], at: number): boolean =>
  [at - 5, at - 3, at + 1, at + 3].some(
    (near) =>
      scalars[near]?.isKey &&
      scalars[near].value === 'login' &&
      scalars
        .slice(Math.min(at, near), Math.max(at, near) + 1)
        .every(({ depth }) => depth === scalars[at]?.depth),
  );

/**
 * Rewrites a text, or each key and value in it if it is JSON. JSON so stays JSON, and whatever is
 * not rewritten keeps its spelling.
 */
export function rewriteLeaves(text: string, name: string, rewrite: Rewrite, nesting = 0): string {
  const scalars = nesting < MOST_NESTING && LOOKS_LIKE_JSON.test(text) && scalarsOf(text);
  if (!scalars || scalars.length === 0) return rewrite(text, name);
  const holdsSecrets = isSecretManifest(scalars);
  let [result, copied, key, attribute, wasKey, dataDepth] = ['', 0, name, '', false, Infinity];
  for (let at = 0, scalar; (scalar = scalars[at]); at++) {
    const { start, end, value, isKey, depth } = scalar;
    if (depth <= dataDepth) dataDepth = Infinity;
    let under = !isKey && attribute && HOLDS_THE_VALUE.test(key) ? attribute : key;
    // Whatever a Kubernetes Secret calls its entries, each is one.
    if (depth > dataDepth) under = 'password';
    if (under === 'name' && isOfAPerson(scalars, at)) under = 'author_name';
    if (/^(?:node_)?id$/.test(under) && isOfALogin(scalars, at)) under = 'login_id';
    const rewritten = rewriteLeaves(value, isKey ? '' : under, rewrite, nesting + 1);
    // In `{"password": {"value": …}}` the outer key names the value.
    if (isKey && wasKey && !HOLDS_THE_VALUE.test(key)) attribute = key;
    if (isKey) key = value;
    else attribute = NAMES_THE_NEXT.test(key) ? value : '';
    if (isKey && holdsSecrets && /^(?:data|stringData)$/.test(key))
      dataDepth = Math.min(dataDepth, depth);
    wasKey = isKey;
    if (rewritten !== value) {
      result += text.slice(copied, start) + JSON.stringify(rewritten);
      copied = end;
    }
  }
  return copied === 0 ? text : result + text.slice(copied);
}

/** The text itself, or each key and value in it if it is JSON. */
export function leavesOf(text: string): string[] {
  const leaves: string[] = [];
  rewriteLeaves(text, '', (leaf) => (leaves.push(leaf), leaf));
  return leaves;
}
