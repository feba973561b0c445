import { createContext } from 'svelte';
import type { Output } from '../host/index.ts';
import type { Query } from './query.svelte.ts';

/** The tally and the time axis of the current contract, asked once for the whole window. */
export const [contractSummary, shareContractSummary] =
  createContext<Query<Output<'contract.summary'>>>();
