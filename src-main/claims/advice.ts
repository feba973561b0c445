import type { Claim } from '../model/claim.ts';
import type { EvidenceRecord } from '../model/record.ts';
import type { Assessment, WeighedLink } from './assessor.ts';
import type { Claims } from './ledger.ts';

/** Something that a careful colleague would point out. It blocks nothing and sets no state. */
export interface Advice {
  readonly code:
    'number_not_in_evidence' | 'no_limit' | 'own_account_only' | 'evidence_after_cutoff';
  readonly message: string;
}

const SCANNED_BYTES = 8 * 1024 * 1024;
/** Digits that continue a name, as in `E2` or `run-17`, are no number. Scripts without spaces are not names. */
const NUMBER = /(?<![A-Za-z\d_]|[A-Za-z]-|\d\.)(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?/g;
/** Kinds in which an actor tells of its own work. */
const OWN_ACCOUNTS = new Set(['report', 'execution', 'claim', 'self_report', 'summary']);

function numbersIn(text: string): string[] {
  return (
    text
      .normalize('NFKC')
      .replace(/(?<=\d)T(?=\d)/g, ' ')
      .match(NUMBER) ?? []
  );
}

/** `1,187`, `1187` and `1187.0` are one number. */
function plain(number: string): string {
  const [whole = '', fraction = ''] = number.replaceAll(',', '').split('.');
  return `${whole.replace(/^0+(?=\d)/, '')}.${fraction.replace(/0+$/, '')}`;
}

function textsOf({ resolved, weight }: WeighedLink, claims: Claims): string[] {
  if (resolved.type === 'record')
    return resolved.quote ? [resolved.quote.text] : Object.values(resolved.record.fields);
  if (resolved.type === 'source')
    return resolved.readings.map(({ text }) => text.read(0, SCANNED_BYTES).toString('utf8'));
  if (resolved.type === 'claim') return [claims.get(resolved.id)?.text ?? ''];
  return weight.state === 'admitted' ? [weight.says ?? ''] : [];
}

function missingNumbers(claim: Claim, support: readonly WeighedLink[], claims: Claims): string[] {
  const wanted = new Map(numbersIn(claim.text).map((number) => [plain(number), number]));
  for (const link of support) {
    if (wanted.size === 0) break;
    for (const number of textsOf(link, claims).flatMap(numbersIn)) {
      wanted.delete(plain(number));
      // In a whole CSV file, `8,109` is as likely to be two cells.
      if (link.resolved.type === 'source')
        for (const cell of number.split(',')) wanted.delete(plain(cell));
    }
  }
  return [...wanted.values()];
}

function isOwnAccount({ trace }: EvidenceRecord): boolean {
  const { actor, subject, owner, role, kind = '', provenance } = trace;
  if (provenance === 'observed') return false;
  const isAboutItself = actor !== undefined && (actor === subject || actor === owner);
  return isAboutItself || OWN_ACCOUNTS.has(kind) || (kind === 'message' && role === 'assistant');
}

function isIndependent({ resolved }: WeighedLink, { origin }: Claim): boolean {
  if (resolved.type !== 'record') return true;
  return resolved.record.sha256 !== origin?.sha256 && !isOwnAccount(resolved.record);
}

export function adviceOn(claim: Claim, { links }: Assessment, claims: Claims): Advice[] {
  const support = links.filter(
    ({ relation, weight }) => relation === 'supports' && weight.state === 'admitted',
  );
  const late = links.filter(
    ({ weight }) => weight.state === 'rejected' && weight.reason === 'after_cutoff',
  );
  const numbers = support.length > 0 ? missingNumbers(claim, support, claims) : [];
  const advice: (Advice | false)[] = [
    numbers.length > 0 && {
      code: 'number_not_in_evidence',
      message: `The supporting evidence does not contain ${new Intl.ListFormat('en', { type: 'disjunction' }).format(numbers)}.`,
    },
    claim.limit === '' && {
      code: 'no_limit',
      message: 'The claim does not say what it leaves unproved.',
    },
    support.length > 0 &&
      !support.some((link) => isIndependent(link, claim)) && {
        code: 'own_account_only',
        message: "All the support is the subject's own account. Look for an independent record.",
      },
    late.length > 0 && {
      code: 'evidence_after_cutoff',
      message: `${late.length === 1 ? 'One link is' : `${late.length} links are`} to evidence dated after the claim's cutoff.`,
    },
  ];
  return advice.filter((each) => each !== false);
}
