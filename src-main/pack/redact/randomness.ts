/** For each letter from a to z, the letters that often follow it in English and in code. */
const FOLLOWERS = [
  'bcdfgiklmnprstuvwxy aeijlorsuy acehikloprtuy abdeiloprsuy abcdefgilmnopqrstvwxy aefilortuy',
  'aeghilnorsu aeiortu abcdefglmnoprstvxz aeosu aeins adeilostuy abeilmopsuy acdefgiklnopstuvy',
  'abcdefgiklmnoprstuvwx adehiloprstuy lu acdegiklmnorstuvy acehiklmopqstuwy acehilmoprstuy',
  'abcdefgilmnprst aeio aehinors aceipt elmnopst aeio',
]
  .join(' ')
  .split(' ');

const SEPARATORS = /[\s_./:-]+/;
const FEWEST_PAIRS = 5;
/** Words and names in code score about 0.9, and random letters and digits about 0.3. */
const SMOOTH_SHARE = 0.65;

export const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const DIGEST = /^(?=.*[a-f])(?=.*\d)[\da-f]{16,}$/i;

/** Whether the character at `at` follows the one before it as it might in a word or a number. */
function isSmooth(part: string, at: number): boolean {
  const pair = part.slice(at - 1, at + 1);
  if (/^\d\d$|^\P{ASCII}|\P{ASCII}$/u.test(pair)) return true;
  if (/^[a-z][A-Z]$/.test(pair)) return /^.[a-z]{2}/.test(part.slice(at, at + 3));
  if (!/^[a-z]{2}$/i.test(pair)) return false;
  const lower = pair.toLowerCase();
  return FOLLOWERS[lower.charCodeAt(0) - 'a'.charCodeAt(0)]?.includes(lower.charAt(1)) ?? false;
}

/** True of what a generator makes, and false of words, numbers and names in code. */
export function looksRandom(value: string): boolean {
  if (DIGEST.test(value) || UUID.test(value)) return true;
  let [pairs, smooth] = [0, 0];
  for (const part of value.slice(0, 200).split(SEPARATORS)) {
    for (let at = 1; at < part.length; at++) {
      pairs += 1;
      if (isSmooth(part, at)) smooth += 1;
    }
  }
  return pairs >= FEWEST_PAIRS && smooth / pairs < SMOOTH_SHARE;
}
