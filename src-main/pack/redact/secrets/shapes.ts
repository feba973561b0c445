import type { Span } from '../../../model/record.ts';
import { looksRandom } from '../randomness.ts';
import { LONG_WORD, type Rule } from '../rule.ts';
import { isPlaceholder, isSecretUnder } from './values.ts';

/** Tokens that secretlint does not know, or knows only between certain characters. */
const TOKENS = [
  '(?:AKIA|ASIA)[A-Z0-9]{16}',
  String.raw`AIza[\w-]{35}`,
  String.raw`(?:gh[pousr]_|github_pat_|glpat-|[sr]k_(?:live|test)_)\w{16,255}`,
  String.raw`(?<![A-Za-z])sk-(?=[\w-]{0,60}[\dA-Z])[\w-]{20,255}`,
  String.raw`eyJ[\w-]{13,4000}\.[\w-]{2,8000}\.[\w-]{0,2000}`,
];
const PREFIXES = String.raw`hf_|npm_|gsk_|r8_|whsec_|dop_v1_|dckr_pat_|lsv2_\w\w_|ntn_|sbp_|pypi-|xai-|pplx-|tvly-|nvapi-|GOCSPX-|AGE-SECRET-KEY-|ya29\.|hv[sb]\.|SG\.|\d{8,10}:AA`;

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
      cue: /-----BEGIN/,
      pattern:
        /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:[\s\S]{0,8000}?-----END [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----|[\w+/=\s]{0,8000})/g,
    },
    { cue: LONG_WORD, pattern: new RegExp(TOKENS.join('|'), 'g') },
    {
      cue: LONG_WORD,
      pattern: new RegExp(String.raw`(?<![A-Za-z\d])(?:${PREFIXES})[\w.-]{19,400}\w`, 'g'),
      accepts: looksRandom,
    },
    {
      cue: /\$(?:2[aby]|[156y]|apr1|argon2\w+)\$/,
      pattern: /\$(?:2[aby]|[156y]|apr1|argon2\w+)\$[\w./$=,+]{20,200}/g,
    },
    {
      cue: /bearer|authorization/,
      pattern:
        /\b(?:Bearer|Authorization\W{1,6}(?:Basic|Token|Bot|Api-?Key|Key|OAuth|Negotiate|NTLM|SSWS|Splunk)) +(?<value>[^\s"'`\\]{7,4000}[\w=])/dgi,
      accepts: (value) => (/\d|.[A-Z]/.test(value) ? !isPlaceholder(value) : looksRandom(value)),
    },
    {
      cue: /:\/\//,
      pattern:
        /:\/\/(?<value>[^\s:/"']{0,100}:(?<password>(?:(?!:\/\/|',)[^\s"]){1,200}))@(?=[\w[$<{/])/dg,
      spansAt: credentialsIn,
    },
    {
      cue: /@(?:tcp|unix)\(/,
      pattern: /(?<![\w.-])(?<value>[\w.-]{1,64}:(?<password>[^\s"]{1,200}))@(?:tcp|unix)\(/dg,
      spansAt: credentialsIn,
    },
    { cue: /:\/\//, pattern: /:\/\/(?<value>[\w.~-]{16,200})@/dg, accepts: looksRandom },
    {
      cue: /:\/\//,
      pattern:
        /(?:hooks\.slack\.com\/\w+|discord(?:app)?\.com\/api\/webhooks|webhook\.office\.com\/webhookb2)\/(?<value>[\w/@-]{16,400})/dg,
    },
    {
      cue: /[?&;](?:sig|hmac|jwt|code|ticket|x-)/,
      pattern: SIGNATURE_PARAMETER,
      accepts: (value) => isSecretUnder('token', value),
    },
    {
      cue: /cookie|curl/,
      pattern: /(?:\bcookies?["']?\s?[:=]|--cookie|\s-b) *["']?[\w.-]+=[^\r\n]{1,4096}/gi,
      spansAt: cookiesIn,
    },
  ] satisfies Omit<Rule, 'kind'>[]
).map((rule) => ({ ...rule, kind: 'secret' }));
