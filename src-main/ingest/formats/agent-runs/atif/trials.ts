/** How the files of Harbor's trials name each other. */
import { posix } from 'node:path';
import type { ReadContext, Source } from '../../../format.ts';
import type { JsonNode } from '../../../text/json-node.ts';
import { sampleOf } from '../../../text/json-values.ts';
import { unnamedRunOf } from '../run-names.ts';

const HINT = /"ATIF-v1|"step_id"\s*:/;
const REWARD_FILE = /(?<=^|\/)verifier\/reward\.(txt|json)$/;
const TRIAL_FOLDER = /([^/]+)__\w+\/agent\/[^/]+$/;

/** What other files need to know of a trajectory. */
export interface Outline {
  readonly source: Source;
  readonly id: string;
  readonly subAgentPaths: readonly string[];
  readonly continuedIn: string | undefined;
  readonly length: number;
  readonly lastTime: string;
}

export function isTrajectory(node: JsonNode): boolean {
  return node.get('schema_version').text.startsWith('ATIF-v1') && node.get('steps').isList;
}

export function firstTrajectoryIn(source: Source): JsonNode | undefined {
  return sampleOf(source, HINT).find(isTrajectory);
}

export function idOf(trajectory: JsonNode): string {
  return trajectory.get('session_id', 'trajectory_id').text;
}

/** Harbor names a trial's folder after its task. */
export function taskOf({ path }: Source): string | undefined {
  return TRIAL_FOLDER.exec(path)?.[1];
}

function outlineOf(source: Source, trajectory: JsonNode): Outline {
  const steps = trajectory.get('steps').items;
  const beside = ({ text }: JsonNode): string => posix.join(posix.dirname(source.path), text);
  const continuation = trajectory.get('continued_trajectory_ref');
  // A file that fails its manifest says nothing about any other.
  const isTrusted = source.standing !== 'mismatch';
  const refs = (isTrusted ? steps : [])
    .flatMap((step) => step.get('observation').get('results').items)
    .flatMap((result) => result.get('subagent_trajectory_ref').items);
  return {
    source,
    id: idOf(trajectory),
    subAgentPaths: refs.map((ref) => beside(ref.get('trajectory_path'))),
    continuedIn: isTrusted && continuation.exists ? beside(continuation) : undefined,
    length: steps.length,
    lastTime: steps.map((step) => step.get('timestamp').text).findLast(Boolean) ?? '',
  };
}

function surveyTrials(sources: readonly Source[]): {
  byPath: Map<string, Outline>;
  parentByPath: Map<string, Outline>;
  rootsById: Map<string, Outline[]>;
} {
  const outlines = sources.flatMap((source) => {
    const trajectory = firstTrajectoryIn(source);
    return trajectory ? outlineOf(source, trajectory) : [];
  });
  const parentByPath = new Map(
    outlines.flatMap((parent) => parent.subAgentPaths.map((path) => [path, parent] as const)),
  );
  const roots = outlines.filter(({ source }) => !parentByPath.has(source.path));
  return {
    byPath: new Map(outlines.map((outline) => [outline.source.path, outline])),
    parentByPath,
    rootsById: Map.groupBy(roots, ({ id }) => id),
  };
}

/** The owner of a file's first trajectory. A session id may be shared by several files. */
export function ownerOf(
  source: Source,
  context: ReadContext,
  below: readonly string[] = [],
): string {
  const { byPath, parentByPath, rootsById } = context.survey(surveyTrials);
  const { path, sha256 } = source;
  const parent = below.includes(path) ? undefined : parentByPath.get(path);
  if (parent)
    return `${ownerOf(parent.source, context, [...below, path])}/${posix.basename(path, '.json')}`;
  const id = byPath.get(path)?.id;
  if (!id) return unnamedRunOf(source, context);
  const isShared = rootsById.get(id)?.some((other) => other.source.sha256 !== sha256);
  return isShared ? `${id}:${path}` : id;
}

/** For a verifier's reward: the trajectory with which its trial ended. */
export function rewardedBy({ path }: Source, context: ReadContext): Outline | undefined {
  if (!REWARD_FILE.test(path)) return undefined;
  const { byPath } = context.survey(surveyTrials);
  const first = byPath.get(path.replace(REWARD_FILE, 'agent/trajectory.json'));
  const parts = new Set(first ? [first] : []);
  for (const { continuedIn = '' } of parts) {
    const next = byPath.get(continuedIn);
    if (next) parts.add(next);
  }
  return [...parts].at(-1);
}

export function isSubAgentFile({ path }: Source, context: ReadContext): boolean {
  return context.survey(surveyTrials).parentByPath.has(path);
}
