import type { Span } from '../../../model/record.ts';
import { looksRandom } from '../randomness.ts';
import type { Rule } from '../rule.ts';
import { isPlaceholder, isSecretUnder } from './values.ts';

/** Tokens that secretlint does not know, or knows only between certain characters. */
const TOKENS = [
  '(?:AKIA|ASIA)[A-Z0-9]{16}',
  String.raw`AIza[\w-]{35}`,
  String.raw`(?:gh[pousr]_|github_pat_|glpat-|[sr]k_(?:live|test)_)\w{16,255}`,
  String.raw`(?<![A-Za-z])sk-(?!ssh-|ecdsa-)(?=[\w-]{0,60}[\dA-Z])[\w-]{20,255}`,
  String.raw`eyJ[\w-]{13,4000}\.[\w-]{2,8000}\.[\w-]{0,2000}`,
];
const TOKEN_CUE =
  'akia asia aiza ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- k_live_ k_test_ sk- eyj'.split(' ');
const PREFIXES =
  'hf_ npm_ gsk_ r8_ whsec_ dop_v1_ dckr_pat_ lsv2_ ntn_ sbp_ pypi- xai- pplx- tvly- nvapi- GOCSPX- AGE-SECRET-KEY- ya29. hvs. hvb. SG.'.split(
    ' ',
  );
const ANY_PREFIX = String.raw`${PREFIXES.join('|').replaceAll('.', '\\.')}|\d{8,10}:AA`;
const IN_A_URL = ['://'];

const SIGNATURE_PARAMETER =
  /[?&;](?:sig|signature|hmac|jwt|code|ticket|x-(?:amz|goog)-(?:signature|credential))=(?<value>[^\s&"'<>]{8,2000})(?<![.,)])/dgi;
const COOKIE = /([\w.-]{1,80})=([^\s;"']{6,})/dg;

function cookiesIn({ index, 0: header }: RegExpExecArray): Span[] {
  return [...header.matchAll(COOKIE)].flatMap(({ 1: name = '', 2: value = '', indices }) => {
    const [start = 0, end = 0] = indices?.[2] ?? [];
    const isSecret = isSecretUnder(/sess|sid|auth/i.test(name) ? 'credential' : 'hint', value);
    return isSecret ? [{ start: index + start, end: index + end }] : [];
  });
}

/** The account goes with its password, which is also noted alone so as to be found again. */
function credentialsIn({ indices, groups }: RegExpExecArray): Span[] {
  const password = groups?.['password'] ?? '';
  if (/^\d{1,5}[/?#]/.test(password) || (/^[$<{*%]/.test(password) && isPlaceholder(password)))
    return [];
  const [start = 0, end = 0] = indices?.groups?.['value'] ?? [];
  return [
    { start, end },
    { start: end - password.length, end },
  ];
}

/** Secrets that are known by their own shape, or by their place in a URL or a header. */
export const SHAPE_RULES: readonly Rule[] = (
  [
    {
      cue: ['private key'],
      reach: 200,
      pattern:
        /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:[\s\S]{0,8000}?-----END [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----|[\w+/=\s]{0,8000})/g,
    },
    { cue: TOKEN_CUE, pattern: new RegExp(TOKENS.join('|'), 'g') },
    {
      cue: [...PREFIXES, ':AA'],
      pattern: new RegExp(String.raw`(?<![A-Za-z\d])(?:${ANY_PREFIX})[\w.-]{19,400}\w`, 'g'),
      accepts: looksRandom,
    },
    {
      cue: ['$2a$', '$2b$', '$2y$', '$1$', '$5$', '$6$', '$y$', '$apr1$', '$argon2'],
      pattern: /\$(?:2[aby]|[156y]|apr1|argon2\w+)\$[\w./$=,+]{20,200}/g,
    },
    {
      cue: ['bearer', 'authorization'],
      pattern:
        /\b(?:Bearer|Authorization\W{1,6}(?:Basic|Token|Bot|Api-?Key|Key|OAuth|Negotiate|NTLM|SSWS|Splunk)) +(?<value>[^\s"'`\\]{7,4000}[\w=])/dgi,
      accepts: (value) => !isPlaceholder(value) && (/\d|.[A-Z]/.test(value) || looksRandom(value)),
    },
    {
      cue: IN_A_URL,
      pattern:
        /:\/\/(?<value>[^\s:/"']{0,100}:(?<password>(?:(?!:\/\/|',)[^\s"]){1,200}))@(?=[\w[$<{/])/dg,
      spansAt: credentialsIn,
    },
    {
      cue: ['@tcp(', '@unix('],
      pattern: /(?<![\w.-])(?<value>[\w.-]{1,64}:(?<password>[^\s"]{1,200}))@(?:tcp|unix)\(/dg,
      spansAt: credentialsIn,
    },
    { cue: IN_A_URL, pattern: /:\/\/(?<value>[\w.~-]{16,200})@/dg, accepts: looksRandom },
    {
      cue: IN_A_URL,
      pattern:
        /(?:hooks\.slack\.com\/\w+|discord(?:app)?\.com\/api\/webhooks|webhook\.office\.com\/webhookb2)\/(?<value>[\w/@-]{16,400})/dg,
    },
    {
      cue: ['sig=', 'signature=', 'hmac=', 'jwt=', 'code=', 'ticket=', 'credential='],
      pattern: SIGNATURE_PARAMETER,
      accepts: (value) => isSecretUnder('token', value),
    },
    {
      cue: ['cookie', 'curl'],
      reach: 8,
      pattern: /(?:\bcookies?["']?\s?[:=]|--cookie|\s-b) *["']?[\w.-]+=[^\r\n]{1,4096}/gi,
      spansAt: cookiesIn,
    },
  ] satisfies Omit<Rule, 'kind'>[]
).map((rule) => ({ ...rule, kind: 'secret' }));
