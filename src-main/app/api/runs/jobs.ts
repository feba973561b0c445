import { z } from 'zod';
import { FINDING_LEVELS } from '../../../model/levels.ts';
import { tallyOf } from '../../../model/run-table.ts';
import { patternsOf } from '../../../analysis/agents/jobs/patterns.ts';
import { profilesOf } from '../../../analysis/agents/jobs/profiles.ts';
import { explanationOf } from '../../../analysis/agents/trials/causes.ts';
import { verdictOf } from '../../../analysis/agents/trials/verdict.ts';
import { auditOf, titleOf } from '../../../analysis/audit/audit.ts';
import { sceneOf } from '../../../analysis/audit/scene.ts';
import { sceneOfFamily } from '../../../analysis/families/digest.ts';
import { Contract } from '../../../model/contract.ts';
import { scan } from '../method.ts';

const Scoped = z.strictObject({ contract: Contract.default({}) });
const OUTPUT_CHARACTERS = 20_000;

export const jobMethods = {
  /** What many runs share, the most telling first, and each check's findings folded into one line. */
  'patterns.list': scan(
    Scoped.extend({ offset: z.int().min(0).default(0), limit: z.int().min(0).default(20) }),
    ({ file, evidence }, { contract, offset, limit }) => {
      const scene = sceneOf(file.journal, evidence, contract);
      const [patterns, runs] = [patternsOf(scene), profilesOf(scene)];
      const audit = auditOf(file.journal, evidence, contract);
      const alike = Map.groupBy(audit.findings, ({ level, code }) => `${level} ${code}`);
      const folded = FINDING_LEVELS.flatMap((level) =>
        audit.checks.flatMap(({ code }) => {
          const own = alike.get(`${level} ${code}`) ?? [];
          const owners = new Set(own.map(({ owner }) => owner));
          const tally = tallyOf(runs.filter(({ owner }) => owners.has(owner)));
          return tally.runs > 0
            ? {
                code,
                level,
                title: titleOf(audit, { code, level }),
                findings: own.length,
                ...tally,
                owners: [...owners],
              }
            : [];
        }),
      );
      return {
        total: patterns.length,
        patterns: patterns.slice(offset, offset + limit),
        findings: folded,
      };
    },
  ),

  /** How one run was graded, or null while nothing of that is admitted. */
  'runs.verdict': scan(
    Scoped.extend({ owner: z.string() }),
    ({ file, evidence }, { contract, owner }) => {
      const { facts } = sceneOfFamily(sceneOf(file.journal, evidence, contract), owner);
      const verdict = verdictOf({ owner }, facts);
      if (!verdict) return null;
      const { outcome, reward, graded, exception, failedTests, stop, output, end } = verdict;
      const explanation = explanationOf(verdict, facts.runOf(owner));
      const refOf = ({ row }: { row: number }): string => facts.view.ref(row);
      return {
        owner,
        outcome,
        reward,
        graded,
        ref: end ? refOf(end) : null,
        cause: explanation
          ? {
              cause: explanation.cause,
              quote: explanation.quote,
              refs: explanation.records.map(refOf),
            }
          : null,
        exception: stop ? { type: exception, message: stop.text, ref: refOf(stop) } : null,
        failed_tests: failedTests.map(({ name, message, at }) => ({
          name,
          message,
          ref: refOf(at),
        })),
        output: output
          ? {
              ref: refOf(output),
              ending: output.text.slice(-OUTPUT_CHARACTERS),
              omitted: Math.max(0, output.text.length - OUTPUT_CHARACTERS),
            }
          : null,
      };
    },
  ),
};
