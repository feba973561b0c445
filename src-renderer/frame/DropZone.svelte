<script lang="ts">
  import FolderUp from '@lucide/svelte/icons/folder-up';
  import { session } from '../state/index.ts';

  /** Entering a child comes before leaving its parent, so the two are counted. */
  let depth = $state(0);

  function withFiles(handle: (event: DragEvent) => void): (event: DragEvent) => void {
    return (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      handle(event);
    };
  }

  function receive({ dataTransfer }: DragEvent): void {
    depth = 0;
    if (!session.pathsToImport) void session.drop(dataTransfer);
  }
</script>

<svelte:window
  ondragenter={withFiles(() => (depth += 1))}
  ondragleave={withFiles(() => (depth = Math.max(0, depth - 1)))}
  ondragover={withFiles(() => undefined)}
  ondrop={withFiles(receive)}
/>

{#if depth > 0}
  <div class="zone">
    <FolderUp size={28} />
    <strong>{session.state?.current ? 'Drop to import' : 'Drop to start a case'}</strong>
    <p class="muted">The originals are only read.</p>
  </div>
{/if}

<style>
  .zone {
    position: fixed;
    z-index: 30;
    inset: var(--space-3);
    display: grid;
    place-content: center;
    justify-items: center;
    gap: var(--space-2);
    border: 2px dashed var(--accent);
    border-radius: var(--radius-lg);
    background: color-mix(in srgb, var(--accent-soft) 94%, transparent);
    color: var(--accent);
    pointer-events: none;
  }
  strong {
    font-size: var(--text-xl);
  }
</style>
