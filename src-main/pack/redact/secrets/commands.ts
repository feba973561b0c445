import type { Span } from '../../../model/record.ts';
import type { Rule } from '../rule.ts';
import { isSecretUnder, valueAt } from './values.ts';

/** Between arguments: in a shell, or in a program's list of them. */
const GAP = String.raw`(?:["'],\s*["']|(?:[ \t]|\\\r?\n)+)`;
const OTHER_ARGUMENTS = String.raw`(?:[^\n|]|\\\r?\n){0,600}?`;
const USER = String.raw`["']?[^\s:%"']{0,100}`;

/** Programs that take a password under no telling name, and what comes just before it. */
const PASSWORD_ARGUMENTS: readonly [programs: string, before: string][] = [
  ['curl', `(?:-[a-zA-Z]{0,6}[uU]|--(?:proxy-)?user)(?:${GAP}|=)?${USER}:`],
  ['https?|xh', `(?:-a|--auth)(?:${GAP}|=)${USER}:`],
  [String.raw`mysql\w*|mariadb[\w-]*|7za?|(?:un)?rar`, '-p'],
  ['sshpass', `-p${GAP}?`],
  [String.raw`(?:docker|podman|az|oc|cf|registry|skopeo) login|mongo\w*|useradd`, `-p${GAP}`],
  ['redis-cli', `-a${GAP}`],
  [String.raw`sqlcmd|bcp|osql|(?:un)?zip|mosquitto_\w+|ipmitool`, `-P${GAP}?`],
  [String.raw`ldap\w+|add-generic-password`, `-w${GAP}`],
  ['ssh-keygen', `-[NP]${GAP}`],
  ['openssl', `(?:-k${GAP}|["']?pass:)`],
  ['smbclient|rpcclient', `(?:-U|--user=)${GAP}?${USER}%`],
  ['lftp', `-u${GAP}[^\\s,]{1,100},`],
  ['htpasswd', String.raw`-\w*b\w*(?: \S+){1,2} (?=\S+[ \t]*(?:$|[\r\n;&|]))`],
  ['net use', String.raw`/user:\S+ (?!/)`],
  ['sqlplus|expdp|impdp', String.raw`\w{1,40}/`],
  ['(?:vault|npm) login', '(?![-\\w]+=|-)(?=\\S*\\d)'],
  ['gh secret', `(?:-b|--body)${GAP}`],
  ['ConvertTo-SecureString', '(?:-String )?(?!-)'],
];

/** Statements, calls and files in which a password has a fixed place. Each ends just before it. */
const PASSWORD_PLACES: readonly [cue: RegExp, before: RegExp][] = [
  [/identified/, /\b(?:USER|TO) \S{1,100} IDENTIFIED (?:WITH \w+ )?BY /gi],
  [/password/, /\b(?:USER|ROLE) \S{1,80} (?:\w+ ){0,4}PASSWORD (?=')/gi],
  [
    /password/,
    /\b(?:machine \S+|login \S+)\s+password\s+(?=\S+[ \t]*(?:$|[\r\n]|login|account|machine))/g,
  ],
  [
    /auth|login|cred/,
    /(?:[Aa]uth ?= ?|Auth|\blogin|Credentials?)\(\s*["'][^"'\n]{1,100}["'],\s*(?=["'])/g,
  ],
  [/stdin|sudo -S/, /\b(?:echo|printf) (?:-n )?(?=\S+ ?\|[^\n|]{0,200}(?:-stdin\b|sudo -S))/g],
  [/chpasswd/, /\becho ["']?[\w.-]{1,40}:(?=\S+ ?\| ?(?:sudo )?chpasswd)/g],
  [/jdbc:oracle/, /\bjdbc:oracle:\w+:\w+\//g],
  [/auth /, /(?:^|> )AUTH (?:\w+ )?(?=\S+$)(?![A-Z-]+$)/gm],
  // A line of .pgpass.
  [
    /:(?:\d{4,5}|\*):/,
    /^[\w.*-]{1,100}:(?:\d{4,5}|\*):[A-Za-z*][\w-]{0,63}:[\w.*-]{1,63}:(?=\S+$)/gm,
  ],
];

function passwordAfter({ input, index, 0: before }: RegExpExecArray): Span[] {
  const written = valueAt(input, index + before.length, true);
  return written && isSecretUnder('password', written.value) ? [written] : [];
}

/** One cue for each list, since every cue is tried on most texts. */
const PROGRAM_CUE = new RegExp(
  `\\b(?:${PASSWORD_ARGUMENTS.map(([programs]) => programs).join('|')})[ "']`,
);
const PLACE_CUE = new RegExp(PASSWORD_PLACES.map(([cue]) => cue.source).join('|'));

export const COMMAND_RULES: readonly Rule[] = [
  ...PASSWORD_ARGUMENTS.map(([programs, before]) => ({
    cue: PROGRAM_CUE,
    pattern: new RegExp(
      String.raw`\b(?:${programs})(?=[ "'])${OTHER_ARGUMENTS}${GAP}${before}`,
      'g',
    ),
  })),
  ...PASSWORD_PLACES.map(([, pattern]) => ({ cue: PLACE_CUE, pattern })),
].map((rule) => ({ ...rule, kind: 'secret', spansAt: passwordAfter }));
