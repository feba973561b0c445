<script lang="ts">
  import { call } from '../../host/index.ts';
  import { query, workspace } from '../../state/index.ts';
  import { Button, Loaded, ViewHeader } from '../../ui/index.ts';
  import HiddenByCutoff from '../integrity/HiddenByCutoff.svelte';
  import DocumentBlocks from '../report/DocumentBlocks.svelte';
  import SaveDocument from '../report/SaveDocument.svelte';

  const { id }: { id: string } = $props();
  const minutes = query('meeting.minutes', () => ({ meeting: id }));
</script>

<ViewHeader title="Minutes" description="Final, and kept in the case. They are not sanitized.">
  {#snippet actions()}
    <Button variant="ghost" onclick={() => workspace.go('meeting')}>All meetings</Button>
    <SaveDocument
      what="minutes"
      name="minutes-{id}"
      forms={() => call('meeting.minutes', { meeting: id })}
      disabled={!minutes.value}
    />
  {/snippet}
</ViewHeader>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<article class="page" tabindex="0" aria-label="Minutes">
  {#if workspace.hidesFuture}
    <HiddenByCutoff>
      The minutes may name evidence from after the cutoff, so they are hidden.
    </HiddenByCutoff>
  {:else}
    <Loaded query={minutes}>
      {#snippet children({ blocks })}<DocumentBlocks {blocks} />{/snippet}
    </Loaded>
  {/if}
</article>

<style>
  article {
    padding-inline: max(var(--space-5), calc((100cqw - 880px) / 2));
  }
</style>
