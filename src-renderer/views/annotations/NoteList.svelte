<script lang="ts">
  import StickyNote from '@lucide/svelte/icons/sticky-note';
  import { query, workspace } from '../../state/index.ts';
  import { counted, formatMoment } from '../../ui/format.ts';
  import { EmptyState, Loaded, RecordLink } from '../../ui/index.ts';
  import Hits from '../evidence/Hits.svelte';
  import SearchBox from '../evidence/SearchBox.svelte';

  const search = $derived(workspace.params.search);
  const notes = query('note.list', () => ({ contract: workspace.contract, search }));
</script>

<div class="toolbar"><SearchBox label="Search notes" placeholder="Search notes" /></div>
<Loaded query={notes}>
  {#snippet children(notes)}
    {#if notes.length === 0}
      <EmptyState
        icon={StickyNote}
        title={search ? 'No note matches' : 'No admitted record has a note'}
        description="Write one in the inspector, or tick rows under Records."
      />
    {:else}
      <ul class="page plain-list" aria-label="Notes">
        {#each notes as { id, text, by, at, records, total } (id)}
          <li class="card padded">
            <p class="text"><Hits {text} {search} /></p>
            <p class="muted small">{by} · {formatMoment(at)}</p>
            {#each records as line (line.ref)}<RecordLink {line} />{/each}
            {#if total > records.length}
              <p class="muted small">and {counted(total - records.length, 'other record')}</p>
            {/if}
          </li>
        {/each}
      </ul>
    {/if}
  {/snippet}
</Loaded>

<style>
  ul {
    gap: var(--space-2);
  }
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
  }
  .text {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
