import { rules as maintainedRules } from '@secretlint/secretlint-rule-preset-recommend';
import { LONG_WORD, type Rule } from './rule.ts';

type Scanner = (typeof maintainedRules)[number];
type ScannerContext = Parameters<Scanner['create']>[0];
type ScannedFile = Parameters<NonNullable<ReturnType<Scanner['create']>['file']>>[0];

interface Report {
  readonly message: Readonly<Record<string, string>> | undefined;
  readonly range: readonly [number, number];
}

/** A comment in the evidence must not be able to switch the rules off. */
const scanners = maintainedRules.filter(({ meta }) => !meta.id.endsWith('filter-comments'));

/** Text without this holds nothing that secretlint looks for. */
export const MAY_HOLD_SECRET = new RegExp(`${LONG_WORD.source}|://|xox|xapp|_authToken`);

/** Some rules place their range on the name before a secret, but all quote the secret itself. */
function secretIn(text: string, { message, range: [start, end] }: Report): string {
  const nearby = text.slice(start, end + 100);
  const quoted = Object.values(message ?? {}).filter((value) => nearby.includes(value));
  return quoted.toSorted((a, b) => b.length - a.length)[0] ?? text.slice(start, end);
}

/**
 * What secretlint's recommended rules find. They are run directly: its own runner keeps a
 * profiling mark of every call, and takes quadratic time over many matches.
 */
export function secretsIn(text: string): string[] {
  const secrets: string[] = [];
  const context = {
    createTranslator: () => (_id: string, values: Report['message']) => values,
    report: (report: Report) => secrets.push(secretIn(text, report)),
  } as unknown as ScannerContext;
  const file = { content: text, filePath: '.npmrc', ext: '' } as ScannedFile;
  for (const scanner of scanners) void scanner.create(context, {}).file?.(file);
  return secrets;
}

const PASSWORD = 'pass(?:word|wd|phrase)';
const SECRET_NAME = `(?:${PASSWORD}|secret|token|(?:api|access|private|secret)[ _-]?key|credentials?|authorization|cookie)`;
const SECRET_FIELD = new RegExp(`${SECRET_NAME}$`, 'i');
const PASSWORD_NAME = new RegExp(PASSWORD, 'i');
const PLACEHOLDER = /^(?:[$<{%[*]|(?:null|none|true|false|undefined|string|password)$)/i;

function looksSecret(value: string, isCertainlyPassword: boolean): boolean {
  if (value.length < 4 || PLACEHOLDER.test(value)) return false;
  if (isCertainlyPassword) return true;
  const isMixed = /\d/.test(value) && /[a-z]/i.test(value);
  return value.length >= 20 ? isMixed || /^[\w+/=-]+$/.test(value) : isMixed && value.length >= 6;
}

/** True if a field's name says that its whole value is a secret. */
export function isSecretField(name: string, value: string): boolean {
  if (!SECRET_FIELD.test(name)) return false;
  const isPassword = PASSWORD_NAME.test(name);
  return (isPassword || /^(?:\w+ )?\S+$/.test(value)) && looksSecret(value, isPassword);
}

/** Shapes that secretlint leaves alone, because source code is full of harmless examples. */
export const SECRET_RULES: readonly Rule[] = [
  {
    kind: 'secret',
    cue: /-----BEGIN/,
    pattern:
      /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:[\s\S]{0,8000}?-----END [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----|[\w+/=\s]{0,8000})/g,
  },
  {
    kind: 'secret',
    cue: LONG_WORD,
    pattern:
      /(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{35}|(?:gh[pousr]_|github_pat_|glpat-|[sr]k_(?:live|test)_)\w{16,255}|(?<![A-Za-z])sk-(?=[\w-]{0,60}[\dA-Z])[\w-]{20,255}|eyJ[\w-]{13,4000}\.[\w-]{2,8000}\.[\w-]{0,2000}/g,
  },
  {
    kind: 'secret',
    cue: /bearer|basic/,
    pattern: /\b(?:Bearer|Authorization\W{1,4}Basic) +(?<value>[\w.~+/-]{7,4000}[\w=]=?)/dgi,
    accepts: (value) => /\d|.[A-Z]/.test(value),
  },
  {
    kind: 'secret',
    cue: /:\/\//,
    pattern: /:\/\/(?<value>[^\s:/@"']{0,100}:[^\s/"']{1,200})@/dg,
  },
  {
    kind: 'secret',
    cue: new RegExp(`${SECRET_NAME}["']? ?[:=]|--${PASSWORD}|--token`),
    pattern: new RegExp(
      String.raw`(?<name>${SECRET_NAME}["']? ?[:=]>? ?|--(?:${PASSWORD}|token) )(?<quote>["']?)(?<value>(?<=["'])[^\s"']{4,400}(?=["'])|[^\s"'\x60,;&()<>\\]{4,400}(?<![.\]}]))`,
      'dgi',
    ),
    accepts(value, { groups: { name = '', quote } = {} }) {
      const isAssigned = quote !== '' || name.endsWith('=') || /[^a-z]/i.test(value);
      return looksSecret(value, PASSWORD_NAME.test(name) && isAssigned);
    },
  },
];
