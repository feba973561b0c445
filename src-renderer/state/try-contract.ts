import type { Contract } from '../../src-main/model/contract.ts';
import { asCallError, call, type CallError } from '../host/index.ts';
import { workspace } from './workspace.svelte.ts';

/** Amends the contract only if the engine accepts the result; otherwise gives the reason. */
export async function tryContract(terms: Contract): Promise<CallError | undefined> {
  try {
    const { contract } = await call('contract.summary', {
      contract: { ...workspace.contract, ...terms },
    });
    workspace.setContract(contract);
    return undefined;
  } catch (error) {
    return asCallError(error);
  }
}

/** "What was knowable here?": the record's own owner, and what is strictly earlier. */
export function tryBefore(refOrId: string): Promise<CallError | undefined> {
  return tryContract({ before: refOrId, owner: undefined, cutoff: undefined });
}
