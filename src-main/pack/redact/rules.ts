import { isIPv4, isIPv6 } from 'node:net';
import { fold, type Hit, type RedactionClass } from './hit.ts';
import { PATH_RULES } from './path-rules.ts';
import { PERSONAL_RULES, personalClassOf } from './personal-rules.ts';
import { hitsOfRule, LONG_WORD, type Rule } from './rule.ts';
import { ASSIGNMENT_RULES } from './secrets/assignments.ts';
import { COMMAND_RULES } from './secrets/commands.ts';
import { SHAPE_RULES } from './secrets/shapes.ts';
import { isSecretField } from './secrets/values.ts';

/** They name nobody, and are everyday words and roles, so they are not chased through the text. */
const COMMON_ACCOUNTS = new Set(
  'admin app default dev eval guest me name node nobody ops pm public qa root runtime shared staff system test unknown user username users wheel xxx you'.split(
    ' ',
  ),
);

export function isCommonAccount(name: string): boolean {
  return COMMON_ACCOUNTS.has(fold(name));
}

const DOMAIN = String.raw`@(?:[\p{L}\p{N}-]{1,63}\.){1,8}(?:[A-Za-z]{2,24}|\p{L}{2,24})`;
const MAILBOX = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}\d_.%+'-]`;

const EMAIL: Rule = {
  kind: 'email',
  cue: /@/,
  // Addresses with nothing between them cannot be told apart, so they go as one.
  pattern: new RegExp(
    String.raw`(?:(?![.'+-])${MAILBOX}{1,64}|\p{Lo}{1,16})${DOMAIN}(?:${MAILBOX}{0,64}${DOMAIN}){0,8}`,
    'gu',
  ),
  // A decorator after a line number, and the account under which everyone reaches a git host.
  accepts: (value) => !/^(?:\d+-|git)@/.test(value),
};

const LISTING = String.raw`[-dlbcps](?:[-r][-w][-xsStT]){3}[@+.]? +\d+ +`;
const LISTING_CUE = /[-r][-w][-xst][-r][-w]/;
const NAME = String.raw`[^\s\d]\S{0,63}`;
const PROCESS_COLUMNS = String.raw` +\d{1,3}\.\d +\d{1,3}\.\d +\d+ +\d+ `;
const PROCESS_CUE = /\d\.\d +\d/;

const ACCOUNT_RULES: Rule[] = [
  { cue: LISTING_CUE, pattern: new RegExp(`${LISTING}(?<value>${NAME}) `, 'dg') },
  {
    cue: LISTING_CUE,
    pattern: new RegExp(String.raw`${LISTING}\S{1,64} +(?<value>${NAME}) +\d`, 'dg'),
    accepts: (group: string) => !isCommonAccount(group),
  },
  {
    cue: PROCESS_CUE,
    pattern: new RegExp(String.raw`^(?<value>${NAME}) +\d+${PROCESS_COLUMNS}`, 'dgm'),
  },
  { cue: /id=\d/, pattern: /\buid=\d+\((?<value>[\w.-]{1,32})\)/dg },
].map((rule) => ({ ...rule, kind: 'account' }));

const IP_RULES: Rule[] = [
  {
    kind: 'ip',
    cue: /::|(?::[\da-f]{1,4}){7}/,
    pattern:
      /(?<!\w)(?:[\da-f]{1,4}|(?=::))(?::[\da-f]{0,4}){2,7}(?<![^:]:)(?:\.\d{1,3}){0,3}(?!\w)/gi,
    // Slices and scoped names, such as a[1::2] and Abc::def, are valid addresses too.
    accepts: (value) => isIPv6(value) && /^::1$|^(?=.*\d).*\w{3}/.test(value),
  },
  {
    kind: 'ip',
    cue: /\d\.\d{1,3}\.\d/,
    pattern: /(?<!\d\.?|\bv)\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)/g,
    accepts: (value) => isIPv4(value.replace(/\b0+(?=\d)/g, '')),
  },
];

const PID_NAME = String.raw`(?:(?<![A-Za-z])(?:p?pid|[Pp]rocess[ _.-]?[Ii][Dd])|P?PID|Pid|PROCESS_ID)`;
const PID_FIELD = new RegExp(`${PID_NAME}s?$`);

const PID_RULES: Rule[] = [
  {
    cue: /pid|process/,
    pattern: new RegExp(String.raw`${PID_NAME}s?[\s"':=#(]{0,6}(?<value>\d{1,10})(?!\d)`, 'dg'),
  },
  {
    cue: /process|kill/,
    pattern: /\b(?:[Pp]rocess|kill(?: -\w{1,8})?) (?<value>\d{3,7})\b(?![.,:-]\d)/dg,
  },
  { cue: /\]:/, pattern: /(?<=\d:\d\d\S{0,20} \S{1,64} [\w./-]{1,64})\[(?<value>\d{2,7})\]:/dg },
  { cue: PROCESS_CUE, pattern: new RegExp(String.raw` (?<value>\d{1,7})${PROCESS_COLUMNS}`, 'dg') },
].map((rule) => ({ ...rule, kind: 'pid' }));

const SHORTEST_BLOB = 80;

/** Long names and paths use the same characters, but have more separators and fewer capitals. */
function looksEncoded(run: string): boolean {
  const sample = run.slice(0, 4000);
  const share = (pattern: RegExp): number => (sample.match(pattern)?.length ?? 0) / sample.length;
  const isDigests = /^[\dA-F\s]+$/.test(sample);
  return (
    run.length >= SHORTEST_BLOB && !isDigests && share(/[A-Z]/g) > 0.2 && share(/[-_/]/g) < 0.09
  );
}

const BLOB_RULES: Rule[] = [
  { cue: /;base64,/, pattern: /;base64,(?<value>[\w+/=-]+)/dg },
  {
    cue: LONG_WORD,
    pattern:
      /(?<![\w+/-])[\w+/-]{60}[\w+/-]*(?:(?:\r?\n[\w+/-]{60,80}(?![\w+/-])){1,100000}(?:\r?\n[\w+/-]{1,59}(?==|\r?\n|$))?)?={0,2}/g,
    accepts: looksEncoded,
  },
  // Longer than any digest.
  { cue: LONG_WORD, pattern: /(?<![\da-f])[\da-f]{130}[\da-f]*/gi },
].map((rule) => ({ ...rule, kind: 'blob' }));

const SECRET_RULES = [...SHAPE_RULES, ...COMMAND_RULES, ...ASSIGNMENT_RULES];

/** Where two rules match the same characters, the earlier names the class. */
const RULES: readonly Rule[] = [
  ...SECRET_RULES,
  EMAIL,
  ...PATH_RULES,
  ...ACCOUNT_RULES,
  ...IP_RULES,
  ...PID_RULES,
  ...PERSONAL_RULES,
  ...BLOB_RULES,
];

const CUED_RULES = Map.groupBy(RULES, ({ cue }) => cue.source)
  .entries()
  .map(([source, rules]) => ({ cue: new RegExp(source, 'i'), rules }))
  .toArray();
/** A time, a word or a UUID: most values of a table or a log, and private only by their field. */
const PLAIN =
  /^(?:\d{4}-\d\d-\d\d[T ][\d:.]{5,18}Z?|[a-z_]{1,12}(?:-\d{1,7})?|[\da-f]{8}(?:-[\da-f]{4}){4}[\da-f]{8})$/i;

/** What the built-in rules find. `isRemainder` says that the text was cut out of a longer one. */
export function ruleHits(text: string, isRemainder: boolean): Hit[] {
  if (PLAIN.test(text)) return [];
  const cued: Rule[] = [];
  for (const { cue, rules } of CUED_RULES) if (cue.test(text)) cued.push(...rules);
  return cued
    .filter(({ needsContext }) => !(needsContext && isRemainder))
    .sort((a, b) => RULES.indexOf(a) - RULES.indexOf(b))
    .flatMap((rule) => hitsOfRule(rule, text));
}

export function secretHits(text: string): Hit[] {
  return SECRET_RULES.flatMap((rule) => hitsOfRule(rule, text));
}

/** Bytes that were never text, or text in an encoding that was not recognised. */
function isBinaryText(text: string): boolean {
  if (text.includes('\0')) return true;
  if (!text.includes('\uFFFD')) return false;
  const undecoded = text.length - text.replaceAll('\uFFFD', '').length;
  return undecoded > 8 && undecoded > text.length / 8 && /[^\P{Cc}\s]/u.test(text);
}

/** The class of a value that is private as a whole, given the name of its field. */
export function classOfField(name: string, value: string): RedactionClass | undefined {
  if (isBinaryText(value)) return 'blob';
  if (value.length <= 10 && /^\d+$/.test(value) && PID_FIELD.test(name)) return 'pid';
  return isSecretField(name, value) ? 'secret' : personalClassOf(name, value);
}
