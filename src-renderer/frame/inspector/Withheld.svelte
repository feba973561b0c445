<script lang="ts">
  import Eye from '@lucide/svelte/icons/eye';
  import type { Rejection } from '../../../src-main/model/contract.ts';
  import { workspace } from '../../state/index.ts';
  import { Button, RejectionBadge } from '../../ui/index.ts';
  import { REJECTION_MEANINGS } from '../../ui/meanings.ts';

  const { ref, rejection }: { ref: string; rejection: Rejection } = $props();
  const isAnchor = $derived(workspace.contract.before === ref);
</script>

<div class="hatched withheld">
  <div class="card padded stack">
    <RejectionBadge reason={rejection} />
    <div>
      <strong>Not admitted under this contract</strong>
      <p>
        {isAnchor
          ? 'The contract stops just before this record: the window shows what was knowable here.'
          : REJECTION_MEANINGS[rejection]}
      </p>
    </div>
    {#if rejection !== 'withdrawn'}
      <div class="row wrap">
        <Button icon={Eye} onclick={() => (workspace.hindsight = true)}>Show with hindsight</Button>
        <Button variant="ghost" onclick={() => workspace.setContract({})}>
          Reset the contract
        </Button>
      </div>
    {/if}
  </div>
</div>

<style>
  .withheld {
    flex: 1;
    padding: var(--space-4);
  }
  strong {
    color: var(--text);
  }
</style>
