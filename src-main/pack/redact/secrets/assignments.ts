import type { Span } from '../../../model/record.ts';
import { matchAt } from '../hit.ts';
import { looksRandom } from '../randomness.ts';
import type { Rule } from '../rule.ts';
import { NAME_CUE, namesACode, tellingOf } from './names.ts';
import {
  isSecretField,
  isSecretUnder,
  looksLikeCode,
  namesASecret,
  valueAt,
  type WrittenValue,
} from './values.ts';

/** A secret-like name where it stands in a text. */
interface Mention extends Span {
  readonly text: string;
  readonly name: string;
  /** The start of its line, up to the name. */
  readonly lead: string;
}

/** Given where a separator ends, the secret that follows it, if one does. */
type Reader = (mention: Mention, at: number) => Span | undefined;

const LONGEST_LEAD = 80;
const STARTS_LINE = /^\s*(?:[-+>#]\s*|\d+[:→\t]\s*|export |set |ENV )?$/;
const ENDS_LINE = /[ \t]*(?:#.*)?(?:\r?\n|$)/y;
const REST_OF_LINE = /[^\r\n#]{1,200}(?<! )(?=\s*(?:[\r\n#]|$))/y;
/** Names with digits, as in `base64.b64encode(x)`, would pass for random. */
const CALL =
  /(?=[\w.]*(?:[a-z]{4}|Sync))[\w.]{1,80}[([](?:.{0,200}[)\],;:]|)[ \t]*(?:#.*)?(?:\r?\n|$)/y;
const PROSE =
  /\b(?:a|an|the|is|are|was|be|must|should|not|no|to|of|for|from|in|if|or|and|with|your|this|that|will|can|see|use|new|await|flag|option)\b|[(){}=|<>:"'`,;]/i;

/** A variable is joined on, or a list of names in code goes on. */
const QUOTE_AND_JOINT = /(["'`])(?: ?\+ ?[a-z]|, `\w+=`)/y;
const MARKED_UP_WORD = /^[A-Za-z]+(?:'[a-z]{1,2}$|\]\()|^\*{0,2}[A-Za-z-]+\*\*$/;

const holds = (pattern: RegExp, text: string, at: number): boolean =>
  matchAt(pattern, text, at) !== null;

/** A word alone is a value in a config file or a shell, and a variable or prose elsewhere. */
function isPlainValue({ text, name, lead, end }: Mention, written: WrittenValue): boolean {
  const { value } = written;
  if (/[([<]|^\W/.test(value) || PROSE.test(value)) return false;
  const isTight = text.slice(end, written.start) === '=';
  if (isTight && name === name.toUpperCase()) return true;
  if (namesASecret(value) || value.includes('.')) return false;
  // As in `private_key: Zeroizing`, a type.
  if (tellingOf(name) !== 'password' && /^[A-Z][a-z]+$/.test(value)) return false;
  if (isTight) return !holds(/[,)]/y, text, written.end);
  return STARTS_LINE.test(lead) && holds(ENDS_LINE, text, written.end);
}

/** Several words to the end of the line, as YAML and INI files allow. */
function passphraseAt({ text, name, lead, end }: Mention, start: number): Span | undefined {
  const [words = ''] = matchAt(REST_OF_LINE, text, start) ?? [];
  const isPhrase = /^[^\s-]\S*(?: [\p{L}\d]\S*){1,23}$/u.test(words) && !PROSE.test(words);
  const isMeant = tellingOf(name) === 'password' && STARTS_LINE.test(lead) && start > end + 1;
  return isPhrase && isMeant && isSecretField(name, words)
    ? { start, end: start + words.length }
    : undefined;
}

/** As in `"secret: " + value`: the quote after the name ends the text that the name is in. */
function closesAQuotation({ text, lead, end }: Mention, at: number): boolean {
  const [, quote = ''] = matchAt(QUOTE_AND_JOINT, text, at) ?? [];
  return quote !== '' && lead.endsWith(quote) && !text.slice(end, at).includes(quote);
}

const assigned: Reader = (mention, at) => {
  const { text, name, lead } = mention;
  if (closesAQuotation(mention, at)) return undefined;
  const written = valueAt(text, at, name === name.toUpperCase() && STARTS_LINE.test(lead));
  if (!written) return undefined;
  const { value, isQuoted } = written;
  const phrase = isQuoted || looksRandom(value) ? undefined : passphraseAt(mention, at);
  if (phrase || !isSecretField(name, value)) return phrase;
  if (text[at - 1] === ' ' && holds(CALL, text, at)) return undefined;
  return isQuoted || !looksLikeCode(value) || isPlainValue(mention, written) ? written : undefined;
};

/** With no sign of assignment, only a value that could be nothing else counts. */
const beside: Reader = ({ text, name }, at) => {
  const written = valueAt(text, at);
  if (!written || !isSecretField(name, written.value)) return undefined;
  const { value, isQuoted } = written;
  const telling = tellingOf(name);
  if (telling === 'hint' && !/^[A-Z\d_]+_KEY$|^-/.test(name)) return undefined;
  if (!telling) return written;
  // As in "@param privateKey - Web3Auth key to sign with".
  const startsAPhrase = value.length < 12 && holds(/ [A-Za-z]/y, text, written.end);
  if (telling !== 'password' && startsAPhrase && !isQuoted) return undefined;
  if (!isQuoted && MARKED_UP_WORD.test(value)) return undefined;
  const isCertain = isSecretUnder(
    telling === 'token' || name.toLowerCase() === 'secret' ? 'hint' : 'token',
    value,
  );
  return isCertain && (isQuoted || !(looksLikeCode(value) || /^[-(]|^[A-Za-z_]+=[^=]/.test(value)))
    ? written
    : undefined;
};

const afterSpace: Reader = (mention, at) => {
  const { text, name } = mention;
  const isSetting = /^-|^(?:requirepass|masterauth)$/.test(name);
  const written = isSetting && tellingOf(name) !== 'hint' ? valueAt(text, at) : undefined;
  if (!written) return beside(mention, at);
  const { value } = written;
  const isUsage = /^[-[<]|^[A-Z_]+$/.test(value) || PROSE.test(value);
  const isValue = written.isQuoted || looksRandom(value) || !isUsage;
  return isValue && isSecretField(name, value) ? written : undefined;
};

const inElement: Reader = ({ text, name, lead, end }, start) => {
  // The name is the element's own, or an attribute's whole value: not one class among several.
  if (!/<(?:\w+:)?$|>$/.test(lead) && !holds(/["']/y, text, end)) return undefined;
  const [value] = matchAt(/[^<\n]{1,2000}?(?=\s*(?:\]\]>)?<\/)/y, text, start) ?? [];
  // In a property list, `<key>` holds a name.
  return value && name !== 'key' && isSecretField(name, value)
    ? { start, end: start + value.length }
    : undefined;
};

const CLOSE = String.raw`(?::?[*_]{1,2}|["'\x60][\])]?|\])?\*{0,2}`;
const REMARK = String.raw`(?: ?\([^()\n]{1,30}\)| \[[^\]\n]{1,30}\]| ?\.{3,40}| for (?:user )?\S{1,80}?(?=: ))?`;
const OPERATOR = String.raw`(?::=|:-(?<=\$\{\w{1,80}:-)|=>| -> | <- |[?+!=]?==?|:(?!:)|是|为)(?:\*\*(?=\s))?`;
const ASSIGNS = String.raw`${CLOSE}${REMARK}[ \t]*${OPERATOR}[ \t]*`;
const TYPE = String.raw`(?:[?!]?[ \t]*:[ \t]*[\w&'.<>[\]|? ]{1,40}| +[Ss]tring| As String|\[\d*\])`;
const BEFORE_QUOTE = String.raw`(?=[bru@]{0,2}["'\x60])`;

/** What can stand between a name and its value. They are tried in this order. */
const SEPARATORS = (
  [
    // The name is itself a value, as in an environment list or a tag's attributes.
    [
      String.raw`["']?(?:,| \{)?\s*["']?(?:\w{0,9}[Vv]alue|content|default)["']?\s*[:=][ \t]*`,
      assigned,
    ],
    [String.raw`["']?(?: [^<>\n]{1,80})?>\s*(?:<!\[CDATA\[|<value>)?`, inElement],
    [String.raw`</(?:key|name)>\s*<(?:string|value)>`, inElement],
    [String.raw`${TYPE}[ \t]*=\s*${BEFORE_QUOTE}`, assigned],
    [String.raw`${CLOSE}[ \t]*:[ \t]*[|>][+-]?\r?\n\s*`, assigned],
    [String.raw`${ASSIGNS}\(?\s*${BEFORE_QUOTE}`, assigned],
    [String.raw`${ASSIGNS}(?:new )?(?:\[\])?[\w.:]{1,40}\(\s*(?:\w+=)?${BEFORE_QUOTE}`, beside],
    [String.raw`${ASSIGNS}\[\s*${BEFORE_QUOTE}`, beside],
    [ASSIGNS, assigned],
    [String.raw`${ASSIGNS}\r?\n\s*(?:- |value: *)?(?=\S+[ \t]*(?:\r?\n|$))(?![\w.-]+[:=])`, beside],
    [String.raw`${CLOSE}\s*(?:\|\||\?\?|\?:|or)\s*(?=["'])`, assigned],
    [String.raw`(?:["']\s*,\s*(?:\w+ ?= ?)?|\(\s*)${BEFORE_QUOTE}`, afterSpace],
    [String.raw`:?</\w{1,8}>\s*:?\s*(?:<\w{1,8}>)?`, beside],
    [String.raw`${CLOSE}(?: for \S{1,40})? (?:is now|is|was|(?:\w{1,8} ){0,2}to):? `, beside],
    [String.raw`${CLOSE}(?:[ \t]*[|│][ \t]*|[ \t]+[-–—→][ \t]+|[ \t]+)`, afterSpace],
  ] as const
).map(([source, read]) => ({ separator: new RegExp(source, 'y'), read }));

const NAME_AFTER_VALUE = /["']?,?\s*["']?(?:name|key)["']?\s*:\s*["']?([\w.-]{1,80})/iy;
const NAME_CHARACTER = /[\w.-]/;
const QUALIFIER = /(?:api|access|secret|private|account|auth|license|signing|bot|refresh) $/i;

/** The whole name around a cue, with the word before it where the two make one, as in "API key". */
function mentionAt({ input: text, index, 0: cue }: RegExpExecArray): Mention {
  let [start, end] = [index, index + cue.length];
  const floor = Math.max(0, index - LONGEST_LEAD);
  if (/^\w+$/.test(cue)) {
    while (start > floor && NAME_CHARACTER.test(text.charAt(start - 1))) start -= 1;
    end += matchAt(/(?:[\w.-]{0,80}\w)?/y, text, end)?.[0].length ?? 0;
    start -= QUALIFIER.exec(text.slice(Math.max(0, start - 8), start))?.[0].length ?? 0;
  }
  const before = text.slice(Math.min(floor, start), start);
  const lead = before.slice(before.lastIndexOf('\n') + 1);
  return { text, start, end, name: text.slice(start, end), lead };
}

function secretAfter(cue: RegExpExecArray): Span[] {
  const mention = mentionAt(cue);
  const { text, name, end } = mention;
  if (name.length > LONGEST_LEAD) return [];
  // Test runners print `PASS: name`.
  if (text.startsWith('PASS:', mention.start) || !(tellingOf(name) || namesACode(name))) return [];
  for (const { separator, read } of SEPARATORS) {
    const [between] = matchAt(separator, text, end) ?? [];
    const secret = between === undefined ? undefined : read(mention, end + between.length);
    if (secret) return [secret];
  }
  return [];
}

function valueBeforeName({ input, index, 0: opening }: RegExpExecArray): Span[] {
  const written = valueAt(input, index + opening.length, true);
  const [, name] = (written && matchAt(NAME_AFTER_VALUE, input, written.end)) ?? [];
  return written && name && isSecretField(name, written.value) ? [written] : [];
}

/** A value given to a secret-like name, in code, config, the environment, markup or prose. */
export const ASSIGNMENT_RULES: readonly Rule[] = [
  // Names are so frequent in code that finding their lines first would gain nothing.
  { cue: /^[^]/, reach: Infinity, pattern: new RegExp(NAME_CUE, 'gi'), spansAt: secretAfter },
  {
    cue: ['value:', 'value":', "value':", 'value :'],
    reach: 2,
    pattern: /(?:- |\{\s*["']?)value["']?\s*:\s*/gi,
    spansAt: valueBeforeName,
  },
].map((rule) => ({ ...rule, kind: 'secret' }));
