<script lang="ts">
  import { query, workspace } from '../../state/index.ts';
  import { counted } from '../../ui/format.ts';
  import { Loaded, Notice, Tabs } from '../../ui/index.ts';
  import Pager from '../../ui/Pager.svelte';
  import FileEvent from './FileEvent.svelte';
  import { partsOf } from './wording.ts';

  const { path }: { path: string } = $props();

  const PAGE = 25;
  let offset = $state(0);
  const file = query('files.get', () => ({
    contract: workspace.contract,
    path,
    offset,
    limit: PAGE,
  }));
  const tab = $derived(workspace.params['tab'] === 'content' ? 'content' : 'events');
</script>

<Loaded query={file}>
  {#snippet children({ path: whole, events, total, content, why })}
    <div class="stack">
      <div>
        <h2>{partsOf(whole).name}</h2>
        <p class="muted small mono truncate" title={whole}>{whole}</p>
      </div>
      <div class="row">
        <Tabs
          label="What to show of the file"
          options={[
            { value: 'events', label: 'Reads and writes', count: total },
            { value: 'content', label: 'Content' },
          ]}
          value={tab}
          onchange={(next) => workspace.setParams({ tab: next })}
        />
        <span class="grow"></span>
        {#if tab === 'events'}<Pager noun="events" bind:offset size={PAGE} {total} />{/if}
      </div>
      {#if tab === 'events' && total > 0}
        <ol class="plain-list stack">
          {#each events as event, at (offset + at)}<FileEvent {event} />{/each}
        </ol>
      {:else if content === null}
        <Notice>The log cannot tell its content. {why}</Notice>
      {:else}
        <p class="muted small">
          {counted(content.length, 'character')}, as the admitted writes leave it. A program or a
          person may have changed it unseen.
        </p>
        <pre class="card padded mono" aria-label="Content of the file">{content}</pre>
      {/if}
    </div>
  {/snippet}
</Loaded>

<style>
  ol {
    gap: var(--space-4);
  }

  pre {
    margin: 0;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
