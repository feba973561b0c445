<script lang="ts">
  import History from '@lucide/svelte/icons/history';
  import { query } from '../../state/index.ts';
  import { counted, formatMoment } from '../../ui/format.ts';
  import { Button, Popover } from '../../ui/index.ts';

  const { onchoose }: { onchoose: (version: number) => void } = $props();
  const list = query('report.versions', () => ({}));
  const versions = $derived(list.value?.versions ?? []);
</script>

<Popover label="Versions" width={380} align="end">
  {#snippet trigger(attributes)}
    <Button {...attributes} variant="ghost" icon={History} disabled={versions.length === 0}>
      Versions
    </Button>
  {/snippet}
  {#snippet children(close)}
    <p class="muted small padded">
      Choose one to bring it back. The present text stays among them.
    </p>
    <div class="versions">
      {#each versions as { version, at, by, characters } (version)}
        <button
          type="button"
          class="option"
          onclick={() => {
            close();
            onchoose(version);
          }}
        >
          <span class="mono">{formatMoment(at)}</span>
          <span class="grow truncate">{by}</span>
          <span class="muted small">{counted(characters, 'character')}</span>
        </button>
      {/each}
    </div>
  {/snippet}
</Popover>

<style>
  .versions {
    max-height: 320px;
    overflow: auto;
  }
</style>
