<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { query, workspace } from '../../state/index.ts';
  import { abridged, counted } from '../../ui/format.ts';
  import { Chooser, ErrorState } from '../../ui/index.ts';
  import { chooseOwner } from '../../state/contract-changes.ts';

  const { onchosen }: { onchosen: () => void } = $props();

  let search = $state('');
  const list = query('owner.list', () => ({ search, limit: 100 }));
  const { owners, total } = $derived(list.value ?? { owners: [], total: 0 });
  const items = $derived(search === '' ? [null, ...owners] : owners);

  function choose(owner: string | null): void {
    void chooseOwner(owner ?? undefined);
    onchosen();
  }
</script>

<Chooser label="Find an owner" bind:search {items} isLoading={list.isLoading} onchoose={choose}>
  {#snippet item(owner)}
    <span class={['grow', 'truncate', { mono: owner }]} title={owner}>
      {abridged(owner ?? 'All owners', 36)}
    </span>
    {#if owner === (workspace.contract.owner ?? null)}<Check size={14} />{/if}
  {/snippet}
</Chooser>
{#if list.error}<ErrorState error={list.error} />{/if}
{#if total > owners.length}
  <p class="muted small padded">
    {counted(total - owners.length, 'more owner')}. Type to narrow the list.
  </p>
{/if}
