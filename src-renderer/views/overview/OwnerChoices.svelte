<script lang="ts">
  import { abridged, counted } from '../../ui/format.ts';

  const {
    owners,
    total,
    onchoose,
  }: { owners: readonly string[]; total: number; onchoose: (owner: string) => void } = $props();
</script>

<ul class="row wrap plain-list" aria-label="Owners">
  {#each owners as owner (owner)}
    <li>
      <button
        type="button"
        class="control mono truncate"
        title={owner}
        onclick={() => onchoose(owner)}
      >
        {abridged(owner, 30)}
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
