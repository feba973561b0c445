<script lang="ts">
  import { query, workspace } from '../../state/index.ts';
  import { abridged, counted } from '../../ui/format.ts';

  const { onchoose }: { onchoose: (owner: string) => void } = $props();

  const list = query('owner.list', () => ({ limit: 12, contract: workspace.contract }));
  const { named: owners, total } = $derived(list.value ?? { named: [], total: 0 });
</script>

<ul class="row wrap plain-list" aria-label="Owners">
  {#each owners as { owner, name } (owner)}
    <li>
      <button type="button" class="control truncate" title={owner} onclick={() => onchoose(owner)}>
        {abridged(name, 34)}
      </button>
    </li>
  {/each}
  {#if total > owners.length}<li class="muted small">
      and {counted(total - owners.length, 'other')}, under Owner above
    </li>{/if}
</ul>

<style>
  ul {
    gap: 6px;
  }
  button {
    max-width: 280px;
    height: 26px;
    border-color: var(--border);
  }
  button:hover {
    border-color: var(--accent);
    color: var(--accent);
  }
</style>
