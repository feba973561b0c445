import { z } from 'zod';
import type { Assessor } from '../../claims/assessor.ts';
import { draftKept, draftOf } from '../../claims/drafts.ts';
import {
  claimAdded,
  claimEdited,
  claimLinked,
  claimNamed,
  claimUndone,
  claimUnlinked,
  claimWithdrawn,
  nextClaimId,
  standingClaim,
} from '../../claims/ledger.ts';
import { pinned } from '../../claims/references.ts';
import {
  idOf,
  keyOf,
  Relation,
  spellingOf,
  Statement,
  termsOf,
  type Claim,
  type Link,
  type Quotation,
} from '../../model/claim.ts';
import { Contract } from '../../model/contract.ts';
import { Refusal } from '../../model/refusal.ts';
import { command, query, type CommandContext } from '../method.ts';
import { assessorOf } from './assessor.ts';
import { Presenter, type ShownClaim } from './present.ts';
import { LinkTarget, meaningOf, refuseCycle, Selected } from './targets.ts';

const Text = z.string().trim().min(1, 'A claim needs some words.');
const Limit = z.string().trim();
const About = z.strictObject({ id: z.string() });
const Linking = z.strictObject({ target: LinkTarget, relation: Relation.default('supports') });

/** Runs one change against the case as it is within the write, and shows the claim that it names. */
function changing(context: CommandContext, change: (assessor: Assessor) => string): ShownClaim {
  const id = context.file.write(() => change(assessorOf(context)));
  return new Presenter(context).claim(id);
}

/** Refuses a contract that cannot be applied, and pins `before` to a ref. */
function settled({ evidence }: Assessor, contract: Contract): Contract {
  const { before } = evidence.under(contract).contract;
  return { ...contract, before };
}

function originOf(assessor: Assessor, selected: z.infer<typeof Selected>): Quotation | undefined {
  const meaning = meaningOf(assessor, { type: 'quote', ...selected }, assessor.evidence.under({}));
  return meaning.type === 'record' ? meaning.quote : undefined;
}

function linkFor(
  assessor: Assessor,
  claim: Claim,
  { target, relation }: z.infer<typeof Linking>,
): Link {
  const meaning = meaningOf(assessor, target, assessor.viewFor(claim));
  if (meaning.type === 'claim') refuseCycle(assessor, claim, meaning.id);
  return { relation, target: pinned(meaning) };
}

/** The claim's links to what `link` leads to, however they spell it. */
function twinsOf(assessor: Assessor, claim: Claim, link: Link): Link[] {
  return assessor
    .resolve(claim)
    .filter(
      ({ resolved }) =>
        resolved.type !== 'broken' && keyOf(pinned(resolved)) === keyOf(link.target),
    );
}

function linkNamed(assessor: Assessor, claim: Claim, name: string): Link {
  const written = claim.links.find((link) => [idOf(link), spellingOf(link.target)].includes(name));
  const meaning = assessor.references.resolve({ type: 'named', name }, assessor.viewFor(claim));
  const [twin] =
    meaning.type === 'broken'
      ? []
      : twinsOf(assessor, claim, { relation: 'context', target: pinned(meaning) });
  const link = written ?? twin;
  if (link) return link;
  throw new Refusal('unknown_link', {
    message: `${claim.id} has no link to "${name}".`,
    remedy: 'See its links with "knowable claim show".',
  });
}

export const authoringMethods = {
  'claim.add': command(
    z.strictObject({
      text: Text,
      limit: Limit.default(''),
      contract: Contract.default({}),
      basis: Statement.shape.basis.default('source_reported'),
      origin: Selected.optional(),
      link: Linking.optional(),
    }),
    (context, { origin, link, ...statement }) =>
      changing(context, (assessor) => {
        const claim: Claim = {
          ...statement,
          id: nextClaimId(assessor.claims),
          contract: settled(assessor, statement.contract),
          origin: origin && originOf(assessor, origin),
          links: [],
          withdrawn: false,
          received: [],
        };
        const links = link ? [linkFor(assessor, claim, link)] : [];
        context.file.journal.append(claimAdded, { ...claim, links });
        return claim.id;
      }),
  ),

  'claim.edit': command(
    About.extend({
      text: Text.optional(),
      limit: Limit.optional(),
      contract: Contract.optional(),
      basis: Statement.shape.basis.optional(),
    }),
    (context, { id, text, limit, contract, basis }) =>
      changing(context, (assessor) => {
        const claim = standingClaim(assessor.claims, id);
        const statement: Statement = {
          text: text ?? claim.text,
          limit: limit ?? claim.limit,
          contract: contract ? settled(assessor, contract) : claim.contract,
          basis: basis ?? claim.basis,
        };
        if (termsOf(statement) !== termsOf(claim))
          context.file.journal.append(claimEdited, { id, ...statement });
        return id;
      }),
  ),

  /** Linking the same evidence again changes the relation, or with the same one nothing. */
  'claim.link': command(About.extend(Linking.shape), (context, { id, ...linking }) =>
    changing(context, (assessor) => {
      const claim = standingClaim(assessor.claims, id);
      const link = linkFor(assessor, claim, linking);
      const twins = twinsOf(assessor, claim, link);
      if (twins.length === 0 || twins.some(({ relation }) => relation !== link.relation))
        context.file.journal.append(claimLinked, { id, link, replaces: twins.map(idOf) });
      return id;
    }),
  ),

  /** `link` is a link's id, or its evidence in any spelling. A null relation removes the link. */
  'claim.changeLink': command(
    About.extend({ link: z.string(), relation: Relation.nullable() }),
    (context, { id, link: name, relation }) =>
      changing(context, (assessor) => {
        const { journal } = context.file;
        const link = linkNamed(assessor, standingClaim(assessor.claims, id), name);
        if (relation === null) journal.append(claimUnlinked, { id, link: idOf(link) });
        else if (relation !== link.relation) {
          const changed = { relation, target: link.target };
          journal.append(claimLinked, { id, link: changed, replaces: [idOf(link), idOf(changed)] });
        }
        return id;
      }),
  ),

  'claim.withdraw': command(About.extend({ reason: Limit.default('') }), (context, input) =>
    changing(context, ({ claims }) => {
      if (!claimNamed(claims, input.id).withdrawn)
        context.file.journal.append(claimWithdrawn, input);
      return input.id;
    }),
  ),

  'claim.undo': command(About, (context, { id }) =>
    changing(context, (assessor) => {
      const claim = claimNamed(assessor.claims, id);
      if (!claim.previous) {
        throw new Refusal('nothing_to_undo', {
          message: `${id} is as it was first written. Decisions are not undone.`,
          remedy: 'Withdraw the claim, or have a reviewer decide again.',
        });
      }
      const held = new Set(claim.links.map(idOf));
      for (const { resolved, ...link } of assessor.resolve(claim.previous))
        if (resolved.type === 'claim' && !held.has(idOf(link)))
          refuseCycle(assessor, claim, resolved.id);
      context.file.journal.append(claimUndone, { id });
      return id;
    }),
  ),

  'draft.get': query(z.strictObject({ key: z.string() }), ({ file }, { key }) => ({
    text: draftOf(file.journal, key),
  })),

  'draft.keep': command(draftKept.payload, ({ file }, draft) => {
    file.write(() => {
      if (draftOf(file.journal, draft.key) !== draft.text) file.journal.append(draftKept, draft);
    });
    return draft;
  }),
};
