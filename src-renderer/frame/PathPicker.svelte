<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Check from '@lucide/svelte/icons/check';
  import File from '@lucide/svelte/icons/file';
  import Folder from '@lucide/svelte/icons/folder';
  import House from '@lucide/svelte/icons/house';
  import type { Picker } from '../host/picker.svelte.ts';
  import { Button, Dialog, IconButton, TextInput } from '../ui/index.ts';

  const { picker }: { picker: Picker } = $props();

  const request = $derived(picker.request);
  const rows = $derived(picker.rows);
</script>

<div data-picker>
  <Dialog title={request.title} onclose={() => picker.cancel()} onsubmit={() => picker.confirm()}>
    <TextInput
      label="Name or path"
      error={picker.replacing ? 'A file of that name exists. Replace it?' : picker.problem}
      bind:value={() => picker.typed, (text = '') => picker.type(text)}
    />
    <div class="folder">
      <nav aria-label="Folder">
        <IconButton
          icon={ArrowUp}
          label="Up one folder"
          disabled={picker.listing?.parent === null}
          onclick={() => picker.enter(picker.listing?.parent ?? '.')}
        />
        <IconButton icon={House} label="Home folder" onclick={() => picker.enter('~')} />
        <span class="path">{picker.listing?.path ?? 'Loading…'}</span>
      </nav>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <ul aria-label="Files and folders" tabindex="0">
        {#each rows.shown as entry (entry.path)}
          <li>
            <button
              type="button"
              aria-pressed={entry.isFolder ? undefined : picker.selected.includes(entry.path)}
              disabled={!entry.isFolder && request.kind === 'folder'}
              onclick={() => picker.activate(entry)}
            >
              {#if entry.isFolder}<Folder size={15} />{:else}<File size={15} />{/if}
              <span>{entry.name}</span>
              {#if picker.selected.includes(entry.path)}<Check size={15} />{/if}
            </button>
          </li>
        {:else}
          <li class="note">Nothing to show here.</li>
        {/each}
        {#if rows.more > 0}
          <li class="note">{rows.more.toLocaleString()} more. Type a name to reach one.</li>
        {/if}
      </ul>
    </div>
    {#snippet footer()}
      <Button onclick={() => picker.cancel()}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={!picker.canConfirm}>{picker.verb}</Button>
    {/snippet}
  </Dialog>
</div>

<style>
  .folder {
    overflow: hidden;
    border: var(--hairline);
    border-radius: var(--radius);
  }
  nav {
    display: flex;
    align-items: center;
    gap: 2px;
    padding: var(--space-1);
    border-bottom: var(--hairline);
    background: var(--bg-subtle);
  }
  .path {
    padding: 0 var(--space-2);
    color: var(--text-muted);
    font: var(--text-sm) var(--font-mono);
    overflow-wrap: anywhere;
  }
  ul {
    height: 300px;
    margin: 0;
    padding: var(--space-1);
    overflow: auto;
    list-style: none;
    outline-offset: -2px;
  }
  button {
    display: grid;
    grid-template-columns: auto 1fr auto;
    align-items: center;
    gap: var(--space-2);
    width: 100%;
    height: var(--control);
    padding: 0 var(--space-2);
    border-radius: var(--radius-sm);
    color: var(--text-faint);
    text-align: left;
    outline-offset: -2px;
  }
  button span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: pre;
  }
  button:enabled span {
    color: var(--text);
  }
  button:enabled:hover {
    background: var(--bg-hover);
  }
  button[aria-pressed='true']:enabled {
    background: var(--accent-soft);
    color: var(--accent);
  }
  .note {
    padding: var(--space-2);
    color: var(--text-muted);
  }
</style>
