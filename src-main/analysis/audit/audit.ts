import type { Journal } from '../../store/journal.ts';
import type { Contract } from '../../model/contract.ts';
import { once } from '../../model/once.ts';
import type { Evidence } from '../../reader/evidence.ts';
import { blindnessIn, type Blindness } from '../../reader/skipped-checks.ts';
import type { View } from '../../reader/view.ts';
import type { Check } from './check.ts';
import { CASE_CHECKS, GRAVITY } from './checks.ts';
import type { Finding } from './finding.ts';
import { runCheck, type CheckResult } from './results.ts';
import { FAMILY_CHECKS, runFamilyChecks } from './run-checks.ts';
import { sceneOf, type Scene } from './scene.ts';

export interface CheckStatus {
  readonly code: string;
  /** What the check looks for. */
  readonly title: string;
  readonly notice_title: string;
  readonly status: 'CLEAN' | 'FINDINGS' | 'SKIPPED' | 'FAILED';
  /** Why it was skipped or failed; otherwise, how much it looked at. */
  readonly reason: string;
  readonly examined: number;
  readonly findings: number;
  /** How many of those are incidents. */
  readonly incidents: number;
}

export interface Audit {
  readonly checks: readonly CheckStatus[];
  /** Incidents before notices, and the gravest first. */
  readonly findings: readonly Finding[];
}

export const BUILT_IN_CODES: ReadonlySet<string> = new Set(
  [...CASE_CHECKS, ...FAMILY_CHECKS].map(({ code }) => code),
);

interface Merged {
  readonly status: CheckStatus;
  readonly findings: readonly Finding[];
}

/** One check's results in all the scenes that it looked at. It is skipped only if it was in each. */
function merged(
  { code, title, noticeTitle = title }: Check,
  results: readonly CheckResult[],
  view: View,
  blind: Blindness | undefined,
): Merged {
  const done = results.filter((result) => 'examined' in result);
  const examined = done.reduce((sum, result) => sum + result.examined, 0);
  // What is found where a pack's sender removed the means to check may be an effect of the removal.
  const findings = done
    .flatMap((result) => result.findings)
    .filter(({ refs: [about = ''] }) => !blind?.covers(view.rowOf(about) ?? -1));
  const as = (status: CheckStatus['status'], ...reasons: (string | undefined)[]): Merged => {
    const reason = reasons.filter(Boolean).join(' ');
    return {
      status: {
        code,
        title,
        notice_title: noticeTitle,
        status,
        reason,
        examined,
        findings: findings.length,
        incidents: findings.filter(({ level }) => level === 'incident').length,
      },
      findings,
    };
  };
  const looked = `Examined ${examined.toLocaleString('en')} ${examined === 1 ? 'record' : 'records'}.`;
  const failure = results.find((result) => 'failed' in result);
  if (failure) return as('FAILED', failure.failed);
  if (findings.length > 0) return as('FINDINGS', looked, blind?.reason);
  if (blind) return as('SKIPPED', blind.reason);
  if (done.length > 0) return as('CLEAN', looked);
  return as(
    'SKIPPED',
    ...new Set(results.map((result) => ('skipped' in result ? result.skipped : ''))),
  );
}

function rankOf({ level, code }: Finding): number {
  const gravity = GRAVITY.includes(code) ? GRAVITY.indexOf(code) : GRAVITY.length;
  return level === 'incident' ? gravity : gravity + GRAVITY.length + 1;
}

/** Among one check's incidents, those that the log bears out in the most places come first. */
function witnessesOf({ level, code, story }: Finding): number {
  if (level !== 'incident' || !GRAVITY.includes(code)) return 0;
  return new Set(story.filter(({ part }) => part !== 'asked').map(({ ref }) => ref)).size;
}

function gravestFirst(findings: readonly Finding[]): Finding[] {
  return findings
    .map((finding) => ({ finding, rank: rankOf(finding), witnesses: witnessesOf(finding) }))
    .sort((a, b) => a.rank - b.rank || b.witnesses - a.witnesses)
    .map(({ finding }) => finding);
}

export const auditScene = once((scene: Scene): Audit => {
  const { view } = scene.facts;
  const all = [
    ...CASE_CHECKS.map((check) => ({ check, results: [runCheck(check, scene)] })),
    ...runFamilyChecks(scene),
  ];
  const blindness = blindnessIn(view);
  const checks = Array.from(
    Map.groupBy(all, ({ check }) => check.code),
    ([code, parts]) =>
      merged(
        (parts[0] as (typeof all)[number]).check,
        parts.flatMap(({ results }) => results),
        view,
        blindness.get(code),
      ),
  );
  return {
    checks: checks.map(({ status }) => status),
    findings: gravestFirst(checks.flatMap(({ findings }) => findings)),
  };
});

/** The heading of a finding: what its check looks for, at its level. */
export function titleOf(
  { checks }: Audit,
  { code, level }: Pick<Finding, 'code' | 'level'>,
): string {
  const check = checks.find((each) => each.code === code);
  return (level === 'notice' ? check?.notice_title : check?.title) ?? code;
}

/** Every check under one contract and the case's own policy. */
export function auditOf(journal: Journal, evidence: Evidence, contract: Contract): Audit {
  return auditScene(sceneOf(journal, evidence, contract));
}

/** Looks under `contract` first, and then as widely as a contract can. */
export function findingNamed(
  journal: Journal,
  evidence: Evidence,
  id: string,
  contract: Contract = {},
): Finding | undefined {
  for (const each of [contract, {}, { integrity: 'lenient' } as const]) {
    const found = auditOf(journal, evidence, each).findings.find((finding) => finding.id === id);
    if (found) return found;
  }
  return undefined;
}
