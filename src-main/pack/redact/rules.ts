import { isIPv4, isIPv6 } from 'node:net';
import { PATH_RULES } from './path-rules.ts';
import { PEOPLE_RULES, PROCESS_COLUMNS, PROCESS_CUE } from './people-rules.ts';
import { PERSONAL_RULES } from './personal-rules.ts';
import { RuleSet, type Rule } from './rule.ts';
import { ASSIGNMENT_RULES } from './secrets/assignments.ts';
import { COMMAND_RULES } from './secrets/commands.ts';
import { KUBERNETES_RULES } from './secrets/kubernetes.ts';
import { SHAPE_RULES } from './secrets/shapes.ts';

const DOMAIN = String.raw`@(?:[\p{L}\p{N}-]{1,63}\.){1,8}(?:[A-Za-z]{2,24}|\p{L}{2,24})`;
const MAILBOX = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}\d_.%+'-]`;

const EMAIL: Rule = {
  kind: 'email',
  cue: /@[^\s@]{1,200}\.\P{ASCII}|@[^\s@/]{1,200}\.[A-Za-z]{2}/u,
  // Addresses with nothing between them cannot be told apart, so they go as one.
  pattern: new RegExp(
    String.raw`(?:(?![.'+-])${MAILBOX}{1,64}|\p{Lo}{1,16})${DOMAIN}(?:${MAILBOX}{0,64}${DOMAIN}){0,8}`,
    'gu',
  ),
  // A decorator after a line number, and the account under which everyone reaches a git host.
  accepts: (value) => !/^(?:\d+-|git)@/.test(value),
};

/** Only where the words before it say so: any such number is also an address. */
const SECTION_NUMBER = String.raw`(?<=[Ss]ections? (?:[\d.]{1,12},? (?:and |or )?){0,4}|§ ?|## )[1-9](?:\.[1-9]\d?){3}(?!\d)`;

const IP_RULES: Rule[] = [
  {
    kind: 'ip',
    cue: /:(?::(?![G-Zg-z_])|(?:[\dA-Fa-f]{1,4}:){6})/,
    pattern:
      /(?<!\w)(?:[\da-f]{1,4}|(?=::))(?::[\da-f]{0,4}){2,7}(?<![^:]:)(?:\.\d{1,3}){0,3}(?!\w)/gi,
    // Slices and scoped names, such as a[1::2] and Abc::def, are valid addresses too.
    accepts: (value) => isIPv6(value) && /^::1$|^(?=.*\d).*\w{3}/.test(value),
  },
  {
    kind: 'ip',
    cue: /\.\d{1,3}\.\d{1,3}\.\d/,
    pattern: new RegExp(
      String.raw`(?=\d)(?<!\d\.?|\bv|ubuntu|\w==|[Vv]ersion:? )(?!${SECTION_NUMBER})\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d|-(?:cp|py)\d|ubuntu|[+~]\w|-\d+(?:[a-z]| \[))`,
      'g',
    ),
    accepts: (value) => isIPv4(value.replace(/\b0+(?=\d)/g, '')),
  },
];

const PID_NAME = String.raw`(?:(?<![A-Za-z])(?:p?pid|[Pp]rocess[ _.-]?[Ii][Dd])|P?PID|Pid|PROCESS_ID)`;
export const PID_FIELD = new RegExp(`${PID_NAME}s?$`);

const PID_RULES: Rule[] = [
  {
    cue: ['pid', 'processid', 'process id', 'process_id', 'process.id', 'process-id'],
    pattern: new RegExp(String.raw`${PID_NAME}s?[ \t"':=#(]{0,6}(?<value>\d{1,10})(?![\d>])`, 'dg'),
  },
  {
    cue: ['process ', 'kill '],
    pattern: /\b(?:[Pp]rocess|kill(?: -\w{1,8})?) (?<value>\d{3,7})\b(?![.,:-]\d)/dg,
  },
  { cue: /\d\]:/, pattern: /(?<=\d:\d\d\S{0,20} \S{1,64} [\w./-]{1,64})\[(?<value>\d{2,7})\]:/dg },
  { cue: PROCESS_CUE, pattern: new RegExp(String.raw` (?<value>\d{1,7})${PROCESS_COLUMNS}`, 'dg') },
].map((rule) => ({ ...rule, kind: 'pid' }));

const SHORTEST_BLOB = 80;

/** Long names and paths use the same characters, but have more separators and fewer capitals. */
function looksEncoded(run: string): boolean {
  const sample = run.slice(0, 4000);
  const share = (pattern: RegExp): number => (sample.match(pattern)?.length ?? 0) / sample.length;
  // Digests, or the letters of a gene or a protein.
  const isDigests = /^(?:[\dA-F\s]+|[A-Z\s]+)$/.test(sample);
  return (
    run.length >= SHORTEST_BLOB && !isDigests && share(/[A-Z]/g) > 0.2 && share(/[-_/]/g) < 0.09
  );
}

/** It is tried only where a word starts, which keeps it quick. */
const LONG_WORD = /(?:^|[^\w+/-])[\w+/-]{60}/;

const BLOB_RULES: Rule[] = [
  { cue: [';base64,'], pattern: /;base64,(?<value>[\w+/=-]+)/dg },
  {
    cue: LONG_WORD,
    reach: 1,
    pattern:
      /(?<![\w+/-])[\w+/-]{60}[\w+/-]*(?:(?:\r?\n[\w+/-]{60,80}(?![\w+/-])){1,100000}(?:\r?\n[\w+/-]{1,59}(?==|\r?\n|$))?)?={0,2}/g,
    accepts: looksEncoded,
  },
  // Longer than any digest.
  { cue: LONG_WORD, pattern: /(?<![\da-f])[\da-f]{130}[\da-f]*/gi },
].map((rule) => ({ ...rule, kind: 'blob' }));

const SECRETS = [...SHAPE_RULES, ...COMMAND_RULES, ...KUBERNETES_RULES, ...ASSIGNMENT_RULES];

export const SECRET_RULES = new RuleSet(SECRETS);

/** Where two rules match the same characters, the earlier names the class. */
export const RULES = new RuleSet([
  ...SECRETS,
  EMAIL,
  ...PATH_RULES,
  ...PEOPLE_RULES,
  ...IP_RULES,
  ...PID_RULES,
  ...PERSONAL_RULES,
  ...BLOB_RULES,
]);

const PLAIN =
  /^(?:\d{4}-\d\d-\d\d[T ][\d:.]{5,18}Z?|[a-z_]{1,24}|(?!p?pid)[a-z_]{1,12}-?\d{1,7}|\d{0,8}|[\da-f]{8}(?:-[\da-f]{4}){4}[\da-f]{8})$/;

/** A time, a word, a count or a UUID: most values of a table or a log, and private only by their field. */
export function isPlain(text: string): boolean {
  return PLAIN.test(text);
}

/** Bytes that were never text, or text in an encoding that was not recognised. */
export function isBinaryText(text: string): boolean {
  if (text.includes('\0')) return true;
  if (!text.includes('\uFFFD')) return false;
  const undecoded = text.length - text.replaceAll('\uFFFD', '').length;
  return undecoded > 8 && undecoded > text.length / 8 && /[^\P{Cc}\s]/u.test(text);
}
