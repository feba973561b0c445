import { profileOfRun, type RunProfile } from '../../analysis/agents/jobs/profiles.ts';
import { sentenceNamed, type ShownStatement } from '../../analysis/agents/statements/digest.ts';
import { sceneOf } from '../../analysis/audit/scene.ts';
import {
  keyOf,
  termsOf,
  type Claim,
  type ClaimLink,
  type Relation,
  type Statement,
} from '../../model/claim.ts';
import type { Contract } from '../../model/contract.ts';
import { word } from '../../model/kinds.ts';
import type { EvidenceRecord } from '../../model/record.ts';
import { Refusal } from '../../model/refusal.ts';
import type { Assessor } from './assessor.ts';
import { settled, type Writing } from './authoring.ts';
import { claimAdded, claimLinked, nextClaimId } from './ledger.ts';
import { quotationIn } from './quotation.ts';

/** A verifier's verdict tells against a statement together with the output that explains it. */
function withFailedTests(statement: ShownStatement, run: RunProfile | undefined): ShownStatement {
  if (!run?.verdict_ref || !statement.against.includes(run.verdict_ref)) return statement;
  const shown = run.cause_refs.filter((ref) => ref !== statement.ref);
  return { ...statement, against: [...shown, ...statement.against] };
}

/** A command that hands work in is no sentence that a reviewer could accept. */
function textOf({ about, quote }: ShownStatement, { trace }: EvidenceRecord): string {
  const isSignal = about === 'done' && word(trace.kind) === 'tool_call';
  return isSignal ? `The task is done, as the agent signalled with “${quote}”.` : quote;
}

/** A claim quotes a whole sentence, so all that the sentence says bears on it. */
function sentenceFor(
  { journal, evidence }: Assessor,
  id: string,
  contract: Contract,
): [ShownStatement, ...ShownStatement[]] {
  const scene = sceneOf(journal, evidence, contract);
  const [statement, ...others] = sentenceNamed(scene, id);
  if (statement)
    return [
      withFailedTests(statement, profileOfRun(scene, statement.owner ?? undefined)),
      ...others,
    ];
  throw new Refusal('unknown_statement', {
    message: `The admitted records hold no statement "${id}". Nothing was changed.`,
    remedy: 'Take its id from the list of statements, and use the same contract here.',
  });
}

function refsOf(sentence: readonly ShownStatement[]): string[] {
  return [
    ...new Set(sentence.flatMap((each) => [...each.basis, ...each.against, ...each.answered_by])),
  ];
}

/** A run that covers less than the words, or another agent's word, does not support them. */
function linksOf(sentence: readonly ShownStatement[]): ClaimLink[] {
  const relationOf = (ref: string): Relation => {
    if (sentence.some(({ against }) => against.includes(ref))) return 'contradicts';
    const bearsOut = ({ state, basis }: ShownStatement): boolean =>
      (state === 'supported' || state === 'stale') && basis.includes(ref);
    return sentence.some(bearsOut) ? 'supports' : 'context';
  };
  return refsOf(sentence).map((ref) => ({
    relation: relationOf(ref),
    target: { type: 'record', ref },
  }));
}

/** The claim is of that run alone, unless what bears on it lies outside. */
function contractFor(
  { evidence }: Assessor,
  sentence: readonly ShownStatement[],
  given: Contract,
): Contract {
  const run = sentence[0]?.owner ?? null;
  if (run === null || (given.owner ?? given.run) !== undefined) return given;
  const view = evidence.under({ ...given, run });
  return refsOf(sentence).every((ref) => view.rowOf(ref) !== undefined) ? { ...given, run } : given;
}

/** Gives the claim's id. Words that are a claim already gain only the links that it never had. */
export function addFromStatement(
  { journal, assessor }: Writing,
  input: Pick<Statement, 'contract' | 'basis'> & { id: string; text?: string; limit?: string },
): string {
  const { evidence, claims } = assessor;
  const sentence = sentenceFor(assessor, input.id, input.contract);
  const [statement] = sentence;
  const reasons = new Set(sentence.map(({ reason }) => reason));
  const record = evidence.identify(statement.ref);
  const origin = quotationIn(evidence, record, statement.quote);
  const said: ClaimLink = {
    relation: 'context',
    target: origin ? { type: 'quote', ...origin } : { type: 'record', ref: statement.ref },
  };
  const claim: Claim = {
    id: nextClaimId(claims),
    text: input.text ?? textOf(statement, record),
    limit: input.limit ?? `These are the agent’s own words. ${[...reasons].join(' ')}`,
    contract: settled(assessor, contractFor(assessor, sentence, input.contract)),
    basis: input.basis,
    origin,
    links: [said, ...linksOf(sentence).filter((link) => keyOf(link.target) !== keyOf(said.target))],
    withdrawn: false,
    received: [],
  };
  const isTheSame = (first: Claim): boolean =>
    termsOf({ ...first, limit: '' }) === termsOf({ ...claim, limit: '' }) &&
    first.links.some(({ target }) => keyOf(target) === keyOf(said.target));
  const held = claims
    .values()
    .find(({ withdrawn, revisions: [first] }) => !withdrawn && first && isTheSame(first.claim));
  if (!held) {
    journal.append(claimAdded, claim);
    return claim.id;
  }
  const known = new Set(
    held.revisions.flatMap((each) => each.claim.links.map(({ target }) => keyOf(target))),
  );
  for (const link of claim.links.filter(({ target }) => !known.has(keyOf(target))))
    journal.append(claimLinked, { id: held.id, link, replaces: [] });
  return held.id;
}
