import type { ReadContext, Source } from '../../../format.ts';
import { JsonNode } from '../../../text/json-node.ts';
import { jsonValuesOf } from '../../../text/json-values.ts';
import type { RunFormat } from '../run-format.ts';
import { ordinal, RunLog } from '../run-log.ts';
import { describeTrial, notOfThisLog, outcomeOf } from '../steps.ts';
import { addSteps } from './steps.ts';
import {
  firstTrajectoryIn,
  idOf,
  isSubAgentFile,
  isTrajectory,
  ownerOf,
  rewardedBy,
  taskOf,
  type Outline,
} from './trials.ts';

const READ_KEYS = [
  'schema_version',
  'session_id',
  'trajectory_id',
  'agent',
  'steps',
  'subagent_trajectories',
];

function addTrajectory(
  log: RunLog,
  trajectory: JsonNode,
  owner: string,
  isSubAgent: boolean,
): void {
  addSteps(log, trajectory, owner, isSubAgent);
  for (const child of trajectory.get('subagent_trajectories').items) {
    const name = child.get('trajectory_id', 'session_id').text || 'sub-agent';
    addTrajectory(log, child, log.unique(`${owner}/${name}`), true);
  }
  const fields = trajectory.fields(...READ_KEYS);
  if (Object.keys(fields).length > 0) log.outcome({ node: trajectory, owner, fields });
}

/** A verifier writes one number, or an object of named rewards. */
function addReward(log: RunLog, reward: JsonNode, owner: string, rewarded: Outline): void {
  const { lastTime, length } = rewarded;
  const time = lastTime ? log.time(reward.standingFor(lastTime)) : ordinal(length);
  const fields = reward.isObject ? reward.fields() : { reward: reward.text };
  const at = { node: reward, owner, time, timeAssumed: lastTime !== '', id: `${owner}:reward` };
  log.outcome({ ...at, fields }, outcomeOf(reward.isObject ? reward.get('reward') : reward));
}

function recognises(source: Source, context: ReadContext): boolean {
  return (firstTrajectoryIn(source) ?? rewardedBy(source, context)) !== undefined;
}

/** Harbor's Agent Trajectory Interchange Format, version 1. */
export const atifFormat: RunFormat = {
  id: 'atif',
  label: 'Harbor ATIF trajectory',
  records: ['times', 'reasoning', 'sub_agents', 'compactions', 'denials', 'outcome'],
  recognises,
  *read(source, context) {
    const log = new RunLog(source, context);
    const rewarded = rewardedBy(source, context);
    let runs = 0;
    for (const item of jsonValuesOf(source)) {
      if (!(item instanceof JsonNode)) {
        log.problem(item);
      } else if (rewarded) {
        addReward(log, item, ownerOf(rewarded.source, context), rewarded);
      } else if (isTrajectory(item)) {
        const name = runs++ === 0 ? ownerOf(source, context) : idOf(item) || log.defaultOwner;
        const owner = log.unique(name);
        const isSubAgent = isSubAgentFile(source, context);
        if (!isSubAgent) describeTrial(log, owner, taskOf(source));
        addTrajectory(log, item, owner, isSubAgent);
      } else {
        log.problem(notOfThisLog(item, 'an ATIF trajectory'));
      }
      yield* log.take();
    }
  },
};
