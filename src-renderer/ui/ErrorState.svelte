<script lang="ts">
  import type { RefusalData } from '../../src-main/model/refusal.ts';
  import Button from './Button.svelte';
  import Notice from './Notice.svelte';

  const { error, onretry }: { error: RefusalData; onretry?: () => void } = $props();
</script>

<div role="alert">
  <Notice tone="bad">
    <p>{error.message}</p>
    <p class="muted">{error.remedy}</p>
    {#snippet actions()}
      {#if onretry}<Button size="sm" onclick={() => onretry()}>Try again</Button>{/if}
    {/snippet}
  </Notice>
</div>
