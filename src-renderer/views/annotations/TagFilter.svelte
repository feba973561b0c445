<script lang="ts">
  import Tag from '@lucide/svelte/icons/tag';
  import { query, workspace } from '../../state/index.ts';
  import { formatCount } from '../../ui/format.ts';
  import { Button, Popover } from '../../ui/index.ts';

  const {
    tag: chosen,
    onchange,
  }: { tag: string | undefined; onchange: (tag: string | undefined) => void } = $props();
  const tags = query('tag.list', () => ({ contract: workspace.contract }));

  function choose(tag: string | undefined, close: () => void): void {
    onchange(tag);
    close();
  }
</script>

{#if chosen !== undefined || tags.value?.length}
  <Popover label="Filter by tag" width={240}>
    {#snippet trigger(attributes)}
      <Button icon={Tag} {...attributes}>{chosen ?? 'Tag'}</Button>
    {/snippet}
    {#snippet children(close)}
      <button type="button" class="option" onclick={() => choose(undefined, close)}>
        With or without a tag
      </button>
      {#each tags.value ?? [] as { tag, records } (tag)}
        <button type="button" class="option" onclick={() => choose(tag, close)}>
          <span class="grow truncate">{tag}</span>
          <span class="muted numeric">{formatCount(records)}</span>
        </button>
      {/each}
    {/snippet}
  </Popover>
{/if}
