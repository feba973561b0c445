<script lang="ts">
  import { chooseOwner } from '../../state/contract-changes.ts';
  import { contractSummary } from '../../state/contract-summary.ts';
  import { Button, Notice } from '../../ui/index.ts';

  const summary = contractSummary();
</script>

{#if summary.value?.rejected.wrong_owner}
  <Notice tone="accent">
    The contract names one owner, so the others are left out here.
    {#snippet actions()}
      <Button size="sm" onclick={() => chooseOwner(undefined)}>Show all owners</Button>
    {/snippet}
  </Notice>
{/if}
