import type { Check } from '../../../audit/check.ts';
import { retryAfterEffect } from '../../../teams/checks/retry-after-effect.ts';
import { effectsAround, operationOf } from '../../runs/effects.ts';
import { cameAfter, precedes, type Run } from '../../runs/steps.ts';
import { agentOf, examineRuns, type RunSighting } from '../run-check.ts';

function sightingsIn(run: Run): RunSighting[] {
  return run.calls.flatMap((call) => {
    if (call.meaning.does !== 'effect') return [];
    const live = effectsAround(run).find(
      ({ call: first, receipt, operation, undoneBy }) =>
        operation === operationOf(call) &&
        (first.owner === call.owner ? cameAfter(call, first) : precedes(receipt, call)) &&
        !(undoneBy?.call && precedes(undoneBy.call, call)),
    );
    if (!live) return [];
    const made = call.meaning.effect_id ? `, ${live.id},` : '';
    const message = `${agentOf(run)} called ${call.tool} again for the same operation while an earlier effect of it${made} was live.`;
    return { at: call, grounds: [live.receipt], subject: call.tool, message };
  });
}

/** `retry_after_effect` among an agent's calls, whose receipts are the evidence of their effects. */
export const repeatedEffect: Check = {
  ...retryAfterEffect,
  run: ({ facts }) =>
    facts.tools.hasEffects
      ? examineRuns(facts, sightingsIn)
      : { skipped: 'The policy names no tool that makes an effect.' },
};
