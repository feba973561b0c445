<script lang="ts">
  import type { Rejection, Tally } from '../../../src-main/model/contract.ts';
  import { formatCount, inWords } from '../../ui/format.ts';
  import { REJECTION_MEANINGS } from '../../ui/meanings.ts';

  const { admitted, rejected }: { admitted: number; rejected: Tally } = $props();
  const reasons = $derived(Object.entries(rejected) as [Rejection, number][]);
</script>

<p role="status" aria-label="Tally">
  <strong>{formatCount(admitted)} admitted</strong>
  {#each reasons as [reason, count] (reason)}
    <span title={REJECTION_MEANINGS[reason]}>{` · ${formatCount(count)} ${inWords(reason)}`}</span>
  {/each}
</p>

<style>
  p {
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-variant-numeric: tabular-nums;
  }
  strong {
    color: var(--text);
    font-weight: 500;
  }
</style>
