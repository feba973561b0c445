import type { Span } from '../../../model/record.ts';
import { matchAt } from '../hit.ts';
import { looksRandom, UUID } from '../randomness.ts';
import { namesACode, tellingOf, type Telling } from './names.ts';

/** A value as a shell, a config file or a program would read it. */
export interface WrittenValue extends Span {
  readonly value: string;
  readonly isQuoted: boolean;
}

/** A quote within a value is followed by more of it, and one that closes it is not. */
const QUOTED =
  /(?:[bru@$]|rb|br)?(?<quote>"""|'''|["'`])(?<value>(?:\\.|[^\n]){0,2000}?)\k<quote>(?![A-Za-z\d])/dy;
/** As in an ODBC connection string. */
const BRACED = /(?<==)\{(?<value>[^{}\n]*[^\w.{}\n][^{}\n]*)\}(?=;)/dy;
const BARE =
  /(?:(?!\\[nrt"]|<\/|<br|["'`](?![\w!@#$%^&*+=~?-]))[^\s\p{Cc}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}。、]){1,2000}/uy;
const NEXT_SETTING = /[,;&]([A-Za-z][\w.-]{0,30})(?:=(?!=|$)|$)/g;
const CLOSING_PUNCTUATION = /[.,;:)\]}>\\]+$/;

/** Cuts `secret;User=sa` and `secret&page=2` before the next setting. */
function firstSetting(run: string): string {
  const next = run
    .matchAll(NEXT_SETTING)
    .find(([setting, name = '']) => !looksRandom(name) && /=$|^;(?:User|Data)$/.test(setting));
  return run.slice(0, next?.index);
}

/** The value that starts at `at`. One that `hasLineAlone` is not cut short at punctuation. */
export function valueAt(text: string, at: number, hasLineAlone = false): WrittenValue | undefined {
  const enclosed = matchAt(QUOTED, text, at) ?? matchAt(BRACED, text, at);
  const [start, end] = enclosed?.indices?.groups?.['value'] ?? [];
  if (start !== undefined && end !== undefined)
    return { start, end, value: text.slice(start, end), isQuoted: true };
  const [run] = matchAt(BARE, text, at) ?? [];
  if (run === undefined) return undefined;
  const value = (hasLineAlone ? run : firstSetting(run)).replace(CLOSING_PUNCTUATION, '');
  return { start: at, end: at + value.length, value, isQuoted: false };
}

const NO_VALUE =
  /^(?:null|nil|none|true|false|undefined|yes|empty|unset|required|optional|missing|invalid|hidden|masked|redacted|set|not set|enabled|disabled|include|omit|same-origin|str|string|text|bytes|bool|boolean|number|object|unknown|varchar.*|value|base64|utf-?8|latin-?1|ascii|0x\w{1,4}|sha\d+|u?int\d+|pass(?:word|wd|phrase)?|secret|token|bearer|basic)$/i;
const STAND_IN =
  /^(?:(.)\1*|.*(?:\*{3}|x{5}|•{3})|.{0,12}(?:\.{3}|…)|(?:your|insert|enter|replace)[ _-].*|.*[ _-]here|\[?<[\w |/-]+>?|\[[A-Za-z _-]+\]?|%(?:\(\w+\))?s|(?:\$\(|\$?\{\{|<%).*)$/is;
/** A key with its middle left out, or the shape of one. */
const ELIDED = /^(?:0x)?(?:[\da-f]{2,8}|\{\w+\})(?:\.{3}|…)(?:[\da-f]{2,8}|\{\w+\}?)$/i;
/** A line of a program, as prose quotes it. */
const STATEMENT = /^(?:const|let|var) \w+ = (?:await |new )?[\w.]+\([\w., ]*\);?$/;
/** What sort of key it is. */
const ALGORITHM =
  /^(?:secp\d{3}[kr]1|(?:ed|x|curve)25519|u?int\d{1,2}array|(?:hkdf|hmac|aes|rsa|ecdsa)-(?:sha)?\d{3,4}|\d{1,4}-(?:byte|bit|char)s?|vec[!<])(?:$|[a-z]{3,12}$|[-_(:[<]|u8)/i;
const VARIABLE = /^(?:\$(?:env:)?\{?|#?\{|%)([A-Za-z_][\w.]*)(?:[}%]?$|[:[(}]|![rs])/;
const VARIABLE_NAME = /^[A-Z]+(?:_[A-Z]+\d?)+$/;
const SECRET_WORD = /pass|pw|secret|token|key|cred|auth/i;
const LOCATION =
  /^(?:https?:\/\/|(?:~|\.{0,2})\/[\w.-]+(?:\/|$)|[A-Za-z]:[\\/]|(?:[a-z][\w-]*\/)+[\w-]*\.[a-z]{1,5}$)/;

/** It stands for a secret, or says where one is, and is none itself. */
export function isPlaceholder(value: string): boolean {
  if (NO_VALUE.test(value) || STAND_IN.test(value) || VARIABLE_NAME.test(value)) return true;
  if ([ALGORITHM, ELIDED, STATEMENT].some((each) => each.test(value))) return true;
  const [, variable] = VARIABLE.exec(value) ?? [];
  if (variable !== undefined)
    return /[_.]/.test(variable) || !(looksRandom(variable) || /\d\d|\d[a-z]/i.test(variable));
  if (LOCATION.test(value)) return value.startsWith('http') || !looksRandom(value);
  // A label or a message, such as "Wrong password".
  return /^\D*\s\D*$/.test(value) && /\b(?:password|token|key)\b/i.test(value);
}

/** Letters with digits, as in `hunter2`, or with marks that no word has. */
function isMoreThanAWord(value: string): boolean {
  if (/\s/.test(value) || !/[a-z]/i.test(value)) return false;
  return looksRandom(value) || /\d|\w[!@#$%^&*+]/.test(value);
}

const IS_SECRET: Record<Telling, (value: string) => boolean> = {
  password: (value) => value.length >= 3,
  credential: (value) => value.length >= 6,
  token: (value) => (value.length >= 6 && isMoreThanAWord(value)) || /^[a-z\d]{20,}$/i.test(value),
  hint: (value) => value.length >= 12 && !/[\s[\\|]/.test(value) && looksRandom(value),
};

export function isSecretUnder(telling: Telling, value: string): boolean {
  return IS_SECRET[telling](value) && !isPlaceholder(value);
}

/** True if a name says that this value, which is known to be no code, is a secret. */
export function isSecretField(name: string, value: string): boolean {
  const telling = tellingOf(name);
  if (!telling) return /^\d{3,8}$/.test(value) && namesACode(name);
  if (/cookie$/i.test(name) && /^[\w.-]+=\S/.test(value)) return true;
  if (telling !== 'hint')
    return isSecretUnder(telling, value.replace(/^[A-Z][a-z]+ (?=\S{16})/, ''));
  // In the environment, a key is seldom anything but a secret. Elsewhere it is often an id.
  if (/^[A-Z\d_]+_(?:KEY|AUTH)$/.test(name)) return isSecretUnder('token', value);
  return !UUID.test(value) && isSecretUnder('hint', value);
}

const EXPRESSION =
  /^[!&*@([{]*([A-Za-z_$][\w$]*(?:(?:[?!]?\.|::|->)[A-Za-z_$][\w$]*)*)(?:(!?[([<]|\?\.)|[?!]?$)/;

/** Whether a value without quotes reads as a name, a member or a call in a program. */
export function looksLikeCode(value: string): boolean {
  const [, name, opening] = EXPRESSION.exec(value) ?? [];
  if (name === undefined) return /^[([{\W]*$|^[([{]["'{[]/.test(value);
  if (/^(?:self|this|os|process|env|config|args|req|settings)\./.test(name)) return true;
  if (looksRandom(name) || (opening && /\d/.test(name) && looksRandom(value))) return false;
  return /[.:>_]/.test(name) ? !/\d\d/.test(name) : !/\d/.test(name);
}

/** A name for a secret, such as `newPassword`, is passed on in code far more often than it is one. */
export function namesASecret(value: string): boolean {
  return /[a-z][A-Z]|[_.([]|^\w{1,8}$/.test(value) && SECRET_WORD.test(value);
}
