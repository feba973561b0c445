import { z } from 'zod';
import { FINDING_LEVELS } from '../../../model/levels.ts';
import { auditScene, findingNamed } from '../../../analysis/audit/audit.ts';
import {
  aboutOf,
  findingAcknowledged,
  findingAnnotated,
  findingNotes,
  orphanedNotes,
} from '../../../casework/annotations/finding-notes.ts';
import type { Finding } from '../../../analysis/audit/finding.ts';
import { sceneOf } from '../../../analysis/audit/scene.ts';
import { nameOf } from '../../../analysis/facts/node.ts';
import { Policy } from '../../../analysis/facts/policy.ts';
import { Contract } from '../../../model/contract.ts';
import { Refusal } from '../../../model/refusal.ts';
import { command, scan, type QueryContext } from '../method.ts';
import { findingPresenter, presentNode } from './present.ts';

const Paged = z.strictObject({
  contract: Contract.default({}),
  offset: z.int().min(0).default(0),
  /** Everything, unless stated. */
  limit: z.int().min(0).default(Number.MAX_SAFE_INTEGER),
});

const OneFinding = z.strictObject({ id: z.string(), contract: Contract.default({}) });

const GROUNDS_SHOWN = 8;

function requireFinding(
  { file, evidence }: QueryContext,
  { id, contract }: z.infer<typeof OneFinding>,
): Finding {
  const finding = findingNamed(file.journal, evidence, id, contract);
  if (finding) return finding;
  throw new Refusal('unknown_finding', {
    message: `The audit has no finding "${id}".`,
    remedy: 'List the findings with "knowable audit", and give the same contract here.',
  });
}

export const auditMethods = {
  /** Every check's status, and a page of the findings. `policy` stands in for the case's own. */
  'audit.run': scan(
    Paged.extend({
      policy: Policy.optional(),
      code: z.string().optional(),
      level: z.enum(FINDING_LEVELS).optional(),
    }),
    ({ file, evidence }, { contract, policy, code, level, offset, limit }) => {
      const scene = sceneOf(file.journal, evidence, contract, policy);
      const { checks, findings } = auditScene(scene);
      const wanted = findings.filter(
        (each) => each.code === (code ?? each.code) && each.level === (level ?? each.level),
      );
      const incidents = findings.filter((each) => each.level === 'incident').length;
      const { admitted, rejected } = scene.facts.view;
      return {
        checks,
        findings: wanted.slice(offset, offset + limit).map(findingPresenter(file.journal, scene)),
        total: wanted.length,
        incidents,
        notices: findings.length - incidents,
        // A narrower contract has fewer findings, and the others' notes would be hindsight.
        orphaned_notes: scene.facts.isScoped ? [] : orphanedNotes(file.journal, findings),
        admitted,
        rejected,
      };
    },
  ),

  /** The decisions in the evidence: who, what, when, and on what basis. */
  'audit.decisions': scan(Paged, ({ file, evidence }, { contract, offset, limit }) => {
    const { facts, links } = sceneOf(file.journal, evidence, contract);
    const { decisions } = links;
    return {
      total: decisions.length,
      decisions: decisions.slice(offset, offset + limit).map((node) => ({
        ...presentNode(facts.view, node),
        basis: node.details.basis ?? null,
        grounds: links
          .into(node)
          .slice(0, GROUNDS_SHOWN)
          .map(({ from, grade }) => ({ ref: from.ref, name: nameOf(from), grade })),
        not_admitted: facts.citedInVain(node).slice(0, GROUNDS_SHOWN),
      })),
    };
  }),

  'finding.acknowledge': command(
    OneFinding.extend({ acknowledged: z.boolean().default(true) }),
    (context, input) => {
      const finding = requireFinding(context, input);
      const { file } = context;
      const { id, acknowledged } = input;
      const changed = Boolean(findingNotes(file.journal)(finding).acknowledged) !== acknowledged;
      if (changed)
        file.write(() => file.journal.append(findingAcknowledged, { finding: id, acknowledged }));
      return { id, changed, ...findingNotes(file.journal)(finding) };
    },
  ),

  'finding.annotate': command(
    OneFinding.extend({ text: z.string().trim().min(1) }),
    (context, input) => {
      const finding = requireFinding(context, input);
      const { file } = context;
      const { id, text } = input;
      file.write(() =>
        file.journal.append(findingAnnotated, { finding: id, text, about: aboutOf(finding) }),
      );
      return { id, ...findingNotes(file.journal)(finding) };
    },
  ),
};
