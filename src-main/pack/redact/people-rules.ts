import type { PrivateValue } from './hit.ts';
import { isAsOrdinaryAs, namesNobody, tierOf, wordsIn } from './ordinary.ts';
import type { Rule } from './rule.ts';

const HANDLE = String.raw`[A-Za-z\d][\w-]{0,38}`;
const NAME_WORD = String.raw`[\p{Lu}\p{Lo}][\p{L}\p{M}\d'’-]{0,30}(?:(?<!\p{Ll})\.)?`;
const PARTICLE = '(?:van|von|der?|den|da|di|del|dos|la|le|bin|al)';
const FULL_NAME = `${NAME_WORD}(?: (?:${PARTICLE} )*${NAME_WORD}){0,3}`;
const FORGE = String.raw`(?:(?:github|gitlab)\.com|bitbucket\.org|codeberg\.org|git(?:lab|ea|hub)?\.[\w.-]{1,80})`;
const GIT_LABEL = String.raw`(?:\b(?:Author|Commit(?:ter)?|Tagger):|-[Bb]y:|^(?:author|committer|tagger))`;

export const isPerson = (value: string): boolean => !namesNobody(value);
/** Where code or prose might stand too, a value must be more than everyday words. */
export const isHandle = (value: string): boolean =>
  /^[A-Za-z\d][\w.-]{1,38}$/.test(value) && isPerson(value) && !isAsOrdinaryAs('common', value);
const WRITTEN_AS_A_NAME = new RegExp(`^${FULL_NAME}$`, 'u');
export const isFullName = (value: string): boolean =>
  WRITTEN_AS_A_NAME.test(value) &&
  isPerson(value) &&
  !isAsOrdinaryAs(value.includes(' ') ? 'commonest' : 'uncommon', value);

const AUTHOR = ['author', 'commit:', 'committer', 'tagger', '-by:'];
const GIT_NAME = ['user.name', 'author_name', 'committer_name', '[user]'];
const AT_SIGN = /@/;

const NAME_RULES: Rule[] = (
  [
    {
      cue: AUTHOR,
      pattern: new RegExp(
        String.raw`${GIT_LABEL}[ \t*]+(?<value>\p{L}[^<>\n:"=(){}]{0,60}?) ?<[^<>\s]*@`,
        'dgmu',
      ),
    },
    {
      cue: AUTHOR,
      pattern: new RegExp(
        String.raw`${GIT_LABEL}[ \t*]+(?<value>${FULL_NAME})(?=[ \t]*(?:$|[|(])|, \p{L}|\s+Date:)`,
        'dgmu',
      ),
      accepts: isFullName,
    },
    {
      cue: AT_SIGN,
      pattern: new RegExp(
        String.raw`(?<![\p{L}\d])(?<value>${FULL_NAME})"? <[^<>\s]{1,64}@`,
        'dgu',
      ),
      accepts: isFullName,
    },
    {
      cue: GIT_NAME,
      pattern:
        /(?:\buser\.name|GIT_(?:AUTHOR|COMMITTER)_NAME)(?:"?(?:,|:| ?=)? ?["']|[=:] ?)(?<value>\p{L}[\p{L}\p{M}\d .’-]{0,60}?)(?=["']|[ \t]*$| GIT_| git )/dgmu,
      accepts: (value) =>
        isPerson(value) && (value.includes(' ') || isHandle(value) || isFullName(value)),
    },
    {
      cue: GIT_NAME,
      reach: 3,
      pattern: /\[user\](?:\s.{0,200}){0,3}?\sname ?= ?"?(?<value>\p{L}[^\r\n"]{0,60})/dgu,
    },
    {
      cue: ['"email"', '"login"'],
      reach: 1,
      pattern:
        /"name": ?"(?<value>[^"\n]{2,60})"(?=,\s*"(?:email|login)")|(?<="(?:email|login)": ?"[^"\n]{0,80}",\s{0,40})"name": ?"(?<value>[^"\n]{2,60})"/dg,
      accepts: isFullName,
    },
    {
      // As `git blame` prints it.
      cue: /:\d\d [+-]\d{4} +\d+\)/,
      pattern: /[\da-f]{7} (?:\S+ +)?\((?<value>\p{L}[^()\n]{0,60}?) +\d{4}-\d\d-\d\d \d\d:/dgu,
      accepts: (value) => value !== 'Not Committed Yet' && isPerson(value),
    },
  ] satisfies Omit<Rule, 'kind'>[]
).map((rule) => ({ accepts: isPerson, ...rule, kind: 'name' }));

const REMOTE = ['github.', 'gitlab.', 'bitbucket.', 'codeberg.', 'gitea.', '@git.', '/git.'];
/** `pnpm/pnpm` is a project's own account, and its name a word that commands use. */
const OWNER = String.raw`(?<value>${HANDLE})/(?!\k<value>\b)`;

/** The owner of a repository counts where it is the user's own remote, and not a dependency. */
const FORGE_PLACES: readonly [cue: readonly string[], source: string][] = [
  [REMOTE, String.raw`Logged in to \S+ (?:account|as) (?<value>${HANDLE})`],
  [REMOTE, String.raw`\bgit@${FORGE}[:/]${OWNER}`],
  [
    REMOTE,
    String.raw`(?:^(?:To|From)|\b(?:origin|upstream)|\burl ?=|remote:)\s+(?:\w+://(?:\S+@)?)?${FORGE}[:/]${OWNER}`,
  ],
  [REMOTE, String.raw`(?:^|\burl"?:\s*"?)https://${FORGE}/${OWNER}\S+/(?:pull|merge_requests)/\d`],
  [
    REMOTE,
    String.raw`(?<![\w.])(?:api\.github\.com/users|gist\.github\.com)/(?<value>${HANDLE})(?![\w%[-])`,
  ],
  [REMOTE, String.raw`(?<![\w.+-])(?:\d+\+)?(?<value>${HANDLE})@users\.noreply\.`],
  [['pull request #'], String.raw`Merge pull request #\d+ from (?<value>${HANDLE})/`],
  [['"login"'], String.raw`"login": ?"(?<value>${HANDLE})"`],
  [
    AUTHOR,
    String.raw`(?:\bAuthor: +|^author:\t)@?(?=\w*[a-z])(?<value>${HANDLE})(?=\s*$|, \w| \()`,
  ],
  [['on branch '], String.raw`\bOn branch (?<value>[a-z][a-z\d]{2,20}(?:[._-][a-z]+)?)/`],
];

const LISTING = String.raw`[-dlbcps](?:[-r][-w][-xsStT]){3}[@+.]? +\d+ +`;
const LISTING_CUE = ['-rw-', 'rwx', '-r--', 'r-x'];
const LISTED = String.raw`[^\s\d]\S{0,63}`;
export const PROCESS_COLUMNS = String.raw` +\d{1,3}\.\d +\d{1,3}\.\d +\d+ +\d+ `;
export const PROCESS_CUE = /\.\d +\d{1,3}\.\d /;
const PROMPT = String.raw`(?=:[~/]| [~/]| \S+ ?[$#%] )`;

const ID_CUE = ['"login"', 'avatars.', 'sha256:'];
/** A shorter one would recur by chance. */
export const isAccountId = (value: string): boolean =>
  /^[\w=+/-]{5,60}$/.test(value) && /[\dA-Z]/.test(value);

const ACCOUNT_RULES: Rule[] = [
  { cue: LISTING_CUE, pattern: new RegExp(`${LISTING}(?<value>${LISTED}) `, 'dg') },
  {
    cue: LISTING_CUE,
    pattern: new RegExp(String.raw`${LISTING}\S{1,64} +(?<value>${LISTED}) +\d`, 'dg'),
  },
  {
    cue: PROCESS_CUE,
    pattern: new RegExp(String.raw`^(?<value>${LISTED}) +\d+${PROCESS_COLUMNS}`, 'dgm'),
  },
  { cue: ['uid='], pattern: /\buid=\d+\((?<value>[\w.-]{1,32})\)/dg },
  {
    cue: ['user=', 'logname=', 'username='],
    pattern: /^(?:SUDO_)?(?:USER|LOGNAME|USERNAME)=(?<value>[\w.-]{2,32})$/dgm,
  },
  {
    cue: AT_SIGN,
    pattern: new RegExp(
      String.raw`(?<![^\s[])(?<value>[a-z][\w.-]{1,31})@[A-Za-z][\w-]*${PROMPT}`,
      'dg',
    ),
    accepts: isHandle,
  },
  // A forge's id for an account, its picture's address and its key name it as well as its handle.
  ...[
    String.raw`"login": ?"[^"\n]{1,80}",\s*"id": ?"?(?<value>[\w=-]+)`,
    String.raw`"login": ?"[^"\n]{1,80}",\s*"id": ?\d+,\s*"node_id": ?"(?<value>[\w=-]+)`,
    String.raw`"id": ?"(?<value>[\w=-]+)",\s*(?:"is_bot": ?\w+,\s*)?"login"`,
    String.raw`avatars\.githubusercontent\.com/u/(?<value>\d+)`,
    String.raw`\bSHA256:(?<value>[A-Za-z\d+/]{43})(?![\w+/=])`,
  ].map((source) => ({
    cue: ID_CUE,
    reach: 2,
    pattern: new RegExp(source, 'dg'),
    accepts: isAccountId,
  })),
  ...FORGE_PLACES.map(([cue, source]) => ({
    cue,
    pattern: new RegExp(source, 'dgm'),
    // A handle that is a plain word still is one after "Logged in".
    accepts: source.startsWith('Logged') ? isPerson : isHandle,
  })),
].map((rule) => ({ accepts: isPerson, ...rule, kind: 'account' }));

const COMPUTER =
  '(?:Mac[Bb]ook|MBP|MBA|iMac|Mac[ -](?:[Mm]ini|Studio|Pro)|Laptop|Desktop|Virtual-Machine|ThinkPad|PC|XPS)';
const OWNED_COMPUTER = new RegExp(`^(.+?)(?:['’]?s)?[ -]${COMPUTER}`, 'i');
const COMPUTER_CUE = [
  'macbook',
  '-mbp',
  '-mba',
  'imac',
  'mac-',
  's mac ',
  'laptop',
  'thinkpad',
  'desktop-',
];
const INTERNAL = ['.internal', '.corp', '.lan', '.local', '.intra', '.home.arpa', '.ts.net'];
const LABEL = String.raw`[A-Za-z\d][A-Za-z\d-]{0,62}`;
const INTERNAL_HOST = String.raw`(?:${LABEL}\.){1,6}(?:(?:internal|corp|intra(?:net)?)\.(?:${LABEL}\.){1,3}(?:com|net|org|io|example)|internal|corp|lan|local(?:domain)?|intranet|home\.arpa|ts\.net)(?![\w(-]|\.\w)`;

/** Not `localhost`, `host.docker.internal`, a variable or a container's random name. */
export const isComputer = (value: string): boolean =>
  /^[A-Za-z][\w.-]{2,200}$/.test(value) &&
  !/^[\da-f]{12}$/.test(value) &&
  !isAsOrdinaryAs('common', value.replace(/^metadata\./, ''));

const HOST_RULES: Rule[] = (
  [
    {
      cue: COMPUTER_CUE,
      pattern: new RegExp(
        String.raw`(?<![\w'’-])(?:(?:[A-Za-z\d]{2,30}-){1,3}(?:MacBook|macbook|MBP|MBA|iMac|Mac-(?:[Mm]ini|Studio|Pro)|Laptop|ThinkPad)(?:-(?:Pro|Air|pro|air|M?\d{1,2}))*|\p{Lu}\p{L}{1,20}['’]s ${COMPUTER}(?: Pro| Air)?|(?:DESKTOP|LAPTOP)-[A-Z\d]{7,8})(?:\.local)?(?![\w-])`,
        'gu',
      ),
      accepts: isPerson,
    },
    {
      cue: INTERNAL,
      pattern: new RegExp(String.raw`(?<=://|@|\b(?:ssh|ping|[Hh]ost:?) )${INTERNAL_HOST}`, 'g'),
      accepts: (value) => !/docker\.internal$|^metadata\.google/.test(value),
    },
    {
      // On its own it must not read as a file, a member or a Java package.
      cue: INTERNAL,
      pattern: new RegExp(
        String.raw`(?<![\w./-])(?!(?:com|org|net|io|java|jdk|sun|this|self)\.)(?=[a-z\d.]*[\d-]|\w+\.\w+\.)${INTERNAL_HOST}`,
        'gi',
      ),
    },
    {
      // A tunnel's name leads to a person's computer, and may spell its address.
      cue: ['.ngrok', '.trycloudflare.', '.nip.io', '.sslip.io'],
      pattern:
        /(?<![\w-])(?<value>[\w-]{6,80})\.(?:ngrok(?:-free)?\.(?:app|dev|io)|trycloudflare\.com|(?:nip|sslip)\.io)/dg,
      accepts: (value) => /[\d-]/.test(value),
    },
    {
      cue: ['darwin ', 'linux '],
      pattern: /\b(?:Darwin|Linux) (?<value>\S+) \d+\.\d+\.\d/dg,
    },
    {
      cue: ['hostname', 'computername'],
      pattern: /(?:^(?:HOSTNAME|COMPUTERNAME)=|Static hostname: )(?<value>\S+)$/dgm,
    },
    {
      cue: AT_SIGN,
      pattern: new RegExp(
        String.raw`(?<![^\s[])[a-z][\w.-]{1,31}@(?<value>[A-Za-z][\w-]*)${PROMPT}`,
        'dg',
      ),
    },
  ] satisfies Omit<Rule, 'kind'>[]
).map((rule) => ({ accepts: isComputer, ...rule, kind: 'host' }));

export const PEOPLE_RULES: readonly Rule[] = [...NAME_RULES, ...HOST_RULES, ...ACCOUNT_RULES];

/** What else a value gives away: each part of a name, and whose a computer is. */
export function namesWithin({ kind, value }: PrivateValue): PrivateValue[] {
  const isDotted = kind === 'account' && /^\p{L}{3,}[._]\p{L}{3,}$/u.test(value);
  const owner = kind === 'host' ? OWNED_COMPUTER.exec(value)?.[1] : undefined;
  const whole = kind === 'name' || isDotted ? value : (owner ?? '');
  // "Alice Developer" is a stand-in, and Alice anyone.
  const isStandIn = wordsIn(whole).some((word) => tierOf(word) === 'technical');
  const parts = !isStandIn && (/\s/.test(whole) || kind !== 'name') ? whole.split(/[\s._,-]+/) : [];
  const computer = kind === 'host' ? /^([\w-]+)\.local$/.exec(value)?.[1] : undefined;
  return [
    ...parts.filter(isPerson).map((part) => ({ kind: 'name' as const, value: part })),
    ...(computer && isComputer(computer) ? [{ kind, value: computer }] : []),
  ];
}

/** The handle that a branch such as `mirela/fix-login` starts with. */
export function ownerOfBranch(branch: string): string | undefined {
  const [, prefix = ''] = /^(?:users?\/|dev\/)?([A-Za-z][\w.-]{2,38})\//.exec(branch) ?? [];
  const isTicket = /-\d|\d\.\d/.test(prefix);
  return !isTicket && isPerson(prefix) && wordsIn(prefix).some((word) => tierOf(word) === 'rare')
    ? prefix
    : undefined;
}
