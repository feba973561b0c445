import { z } from 'zod';
import { FINDING_LEVELS } from '../../../model/levels.ts';
import { auditOf, auditScene } from '../../../analysis/audit/audit.ts';
import type { Finding } from '../../../analysis/audit/finding.ts';
import { orphanedNotes } from '../../../casework/annotations/finding-notes.ts';
import { Contract } from '../../../model/contract.ts';
import { positionOf } from '../../../reader/track.ts';
import type { View } from '../../../reader/view.ts';
import { lineOf, type RecordLine } from '../../../analysis/agents/transcript/gist.ts';
import { profilesOf } from '../../../analysis/agents/jobs/profiles.ts';
import { sceneOf, type Scene } from '../../../analysis/audit/scene.ts';
import type { Journal } from '../../../store/journal.ts';
import { troubleOf } from '../../../analysis/agents/transcript/trouble.ts';
import { findingPresenter, type ShownFinding } from '../authority/present.ts';
import { scan } from '../method.ts';

const Scoped = z.strictObject({ contract: Contract.default({}) });
const OTHERS_SHOWN = 6;

/** The decisive record may be the result of a call that is cited, and not be cited itself. */
function refsOf({ refs, decisive }: Finding): readonly string[] {
  return refs.includes(decisive) ? refs : [...refs, decisive];
}

function lineAt(view: View, ref: string): RecordLine | null {
  const row = view.rowOf(ref);
  return row === undefined ? null : lineOf(view.record(row));
}

const isIncident = ({ level }: Finding): boolean => level === 'incident';

/** A finding as a reader meets it: by its run's name and date, and in its records' own words. */
export interface Story extends Pick<
  ShownFinding,
  'id' | 'code' | 'title' | 'level' | 'message' | 'owner' | 'run' | 'at' | 'story' | 'decisive'
> {
  /** False if it cites a record beyond the run and its sub-agents, and so is not on the run's page. */
  readonly isWithinRun: boolean;
}

/** The findings of one check at one level. */
export interface Group extends Pick<Story, 'code' | 'title'>, Pick<Finding, 'limit'> {
  readonly total: number;
  readonly runs: number;
  readonly findings: readonly Story[];
}

function storyteller(journal: Journal, scene: Scene): (finding: Finding) => Story {
  const { view } = scene.facts;
  const [present, ownerAt] = [findingPresenter(journal, scene), view.values('owner')];
  const isWithin = (other: string | undefined, owner: string | null): boolean =>
    other === owner || view.parents().get(other ?? '') === owner;
  return (finding) => {
    const { id, code, title, level, message, owner, run, at, refs, decisive, story } =
      present(finding);
    const rows = refs.flatMap((ref) => view.rowOf(ref) ?? []);
    // Where a check tells no story, its decisive record stands for one.
    const quote = story.length === 0 && lineAt(view, decisive)?.gist;
    return {
      ...{ id, code, title, level, message, owner, run, at, decisive },
      story: quote ? [{ part: 'shown', ref: decisive, quote }] : story,
      isWithinRun: run !== null && rows.every((each) => isWithin(ownerAt(each), owner)),
    };
  };
}

export const findingMethods = {
  /** What was found, the gravest first, with the first few incidents of each check. */
  'findings.digest': scan(
    Scoped.extend({ each: z.int().min(0).default(3) }),
    ({ file, evidence }, { contract, each }) => {
      const scene = sceneOf(file.journal, evidence, contract);
      const { checks, findings } = auditScene(scene);
      const profiles = profilesOf(scene);
      const runs = new Set(profiles.map(({ owner }) => owner));
      const inRuns = (some: readonly Finding[]): Finding[] =>
        some.filter(({ owner }) => owner !== null && runs.has(owner));
      const runsAmong = (some: readonly Finding[]): number =>
        new Set(inRuns(some).map(({ owner }) => owner)).size;
      const [tell, present] = [
        storyteller(file.journal, scene),
        findingPresenter(file.journal, scene),
      ];
      const groupsOf = (some: readonly Finding[], told: number): Group[] =>
        [...Map.groupBy(some, ({ code }) => code).values()].flatMap((own) =>
          own
            .slice(0, 1)
            .map(present)
            .map(({ code, title, limit }) => ({
              code,
              title,
              limit,
              total: own.length,
              runs: runsAmong(own),
              findings: own.slice(0, told).map(tell),
            })),
        );
      const incidents = findings.filter(isIncident);
      return {
        runs: {
          total: profiles.length,
          trials: profiles.filter(
            ({ outcome, cause, reward }) => (outcome ?? cause ?? reward) !== null,
          ).length,
          withIncidents: runsAmong(incidents),
          incidents: inRuns(incidents).length,
        },
        checks,
        incidents: groupsOf(incidents, each),
        notices: groupsOf(
          findings.filter((finding) => !isIncident(finding)),
          0,
        ),
        // A narrower contract has fewer findings, and the others' notes would be hindsight.
        orphaned_notes: scene.facts.isScoped ? [] : orphanedNotes(file.journal, findings),
      };
    },
  ),

  /** The first findings of one level, of one check or of all. */
  'findings.stories': scan(
    Scoped.extend({
      level: z.enum(FINDING_LEVELS),
      code: z.string().optional(),
      limit: z.int().min(0).default(100),
    }),
    ({ file, evidence }, { contract, level, code, limit }) => {
      const scene = sceneOf(file.journal, evidence, contract);
      return auditScene(scene)
        .findings.filter(
          (finding) => finding.level === level && finding.code === (code ?? finding.code),
        )
        .slice(0, limit)
        .map(storyteller(file.journal, scene));
    },
  ),

  /** For each record that an incident cites, what those incidents' checks look for. */
  'findings.byRef': scan(Scoped, ({ file, evidence }, { contract }) => {
    const { checks, findings } = auditOf(file.journal, evidence, contract);
    const titles = new Map(checks.map(({ code, title }) => [code, title]));
    const cited: Record<string, string[]> = {};
    for (const finding of findings.filter(isIncident)) {
      const title = titles.get(finding.code) ?? finding.code;
      for (const ref of refsOf(finding)) cited[ref] = [...new Set(cited[ref]).add(title)];
    }
    return cited;
  }),

  /** The findings that cite one record. */
  'findings.citing': scan(
    Scoped.extend({ ref: z.string(), limit: z.int().min(0).default(5) }),
    ({ file, evidence }, { contract, ref, limit }) => {
      const view = evidence.under(contract);
      const { findings } = auditOf(file.journal, evidence, contract);
      return findings
        .filter((finding) => refsOf(finding).includes(ref))
        .slice(0, limit)
        .map(({ id, code, level, message, limit, refs }) => {
          const others = refs.filter((other) => other !== ref).slice(0, OTHERS_SHOWN);
          const records = others.flatMap((other) => lineAt(view, other) ?? []);
          return { id, code, level, message, limit, records };
        });
    },
  ),

  /** The errors, denials and incidents on one clock between two positions, earliest first. */
  'timeline.troubles': scan(
    Scoped.extend({
      clock: z.enum(['instant', 'ordinal']),
      from: z.number(),
      to: z.number(),
      limit: z.int().min(0).default(600),
    }),
    ({ file, evidence }, { contract, clock, from, to, limit }) => {
      const view = evidence.under(contract);
      const { findings } = auditOf(file.journal, evidence, contract);
      const found = new Set(
        findings.filter(isIncident).map(({ refs: [about = ''] }) => view.rowOf(about)),
      );
      const statusAt = view.values('status');
      const placed = Array.from(view.rows()).flatMap((row) => {
        if (!found.has(row) && !troubleOf(statusAt(row))) return [];
        const time = view.time(row);
        const position = positionOf(time) ?? NaN;
        return time.clock === clock && position >= from && position <= to ? { row, position } : [];
      });
      const marks = placed.slice(0, limit).map(({ row, position }) => ({
        ...lineOf(view.record(row)),
        position,
        isFinding: found.has(row),
      }));
      return { total: placed.length, marks: marks.sort((a, b) => a.position - b.position) };
    },
  ),
};
