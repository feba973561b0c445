<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Check from '@lucide/svelte/icons/check';
  import File from '@lucide/svelte/icons/file';
  import Folder from '@lucide/svelte/icons/folder';
  import House from '@lucide/svelte/icons/house';
  import { untrack } from 'svelte';
  import { Picker, type PickRequest } from './picker.svelte.ts';

  const { request, ondone }: { request: PickRequest; ondone: (paths: string[]) => void } = $props();

  let dialog: HTMLDialogElement;
  let chosen: string[] = [];
  const picker = untrack(
    () =>
      new Picker(request, (paths) => {
        chosen = paths;
        dialog.close();
      }),
  );
  const rows = $derived(picker.rows);
  const verb = $derived(request.kind === 'save' ? 'Save' : 'Choose');

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void picker.confirm();
  }

  $effect(() => dialog.showModal());
</script>

<dialog bind:this={dialog} aria-label={request.title} data-picker onclose={() => ondone(chosen)}>
  <form onsubmit={submit}>
    <h2>{request.title}</h2>
    <nav aria-label="Folder">
      <button
        type="button"
        aria-label="Up one folder"
        disabled={!picker.listing?.parent}
        onclick={() => picker.enter(picker.listing?.parent ?? '.')}
      >
        <ArrowUp size={16} />
      </button>
      <button type="button" aria-label="Home folder" onclick={() => picker.enter('~')}>
        <House size={16} />
      </button>
      <span class="path">{picker.listing?.path ?? 'Loading…'}</span>
    </nav>
    <ul aria-label="Files and folders">
      {#each rows.shown as entry (entry.path)}
        <li>
          <button
            type="button"
            aria-pressed={entry.isFolder ? undefined : picker.selected.includes(entry.path)}
            disabled={!entry.isFolder && request.kind === 'folder'}
            onclick={() => picker.activate(entry)}
          >
            {#if entry.isFolder}<Folder size={16} />{:else}<File size={16} />{/if}
            <span>{entry.name}</span>
            {#if picker.selected.includes(entry.path)}<Check size={16} />{/if}
          </button>
        </li>
      {:else}
        <li class="note">Nothing to choose here.</li>
      {/each}
      {#if rows.more > 0}
        <li class="note">{rows.more.toLocaleString()} more. Type a name to narrow the list.</li>
      {/if}
    </ul>
    <label>
      Name or path
      <!-- svelte-ignore a11y_autofocus -->
      <input
        autofocus
        autocomplete="off"
        spellcheck="false"
        bind:value={() => picker.typed, (text) => picker.type(text)}
      />
    </label>
    <footer>
      <p role="alert">
        {picker.replacing ? 'A file of that name exists. Replace it?' : picker.problem}
      </p>
      <button type="button" onclick={() => dialog.close()}>Cancel</button>
      <button type="submit" disabled={!picker.canConfirm}>
        {picker.replacing ? 'Replace' : verb}
      </button>
    </footer>
  </form>
</dialog>

<style>
  dialog {
    width: 600px;
    pointer-events: auto;
  }
  ul {
    height: 300px;
    overflow: auto;
  }
</style>
