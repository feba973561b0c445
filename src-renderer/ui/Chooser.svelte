<script lang="ts" generics="Item">
  import Search from '@lucide/svelte/icons/search';
  import { Command } from 'bits-ui';
  import { untrack, type Snippet } from 'svelte';

  interface Props {
    label: string;
    search: string;
    /** Those that match `search`. */
    items: readonly Item[];
    /** While `items` lag behind `search`, Enter waits for them. */
    isLoading?: boolean;
    item: Snippet<[Item]>;
    onchoose: (item: Item) => void;
  }

  let { label, search = $bindable(), items, isLoading = false, item, onchoose }: Props = $props();

  /** The position of the item that Enter takes. */
  let active = $state('0');
  let isEntered = $state(false);

  $effect(() => {
    if (!isEntered || isLoading) return;
    isEntered = false;
    const chosen = items[Math.min(Number(active), items.length - 1)];
    if (chosen !== undefined) untrack(() => onchoose(chosen));
  });

  /** Enter may have to wait, and Home and End belong to the text. */
  function press(event: KeyboardEvent): void {
    if (['Enter', 'Home', 'End'].includes(event.key)) event.stopPropagation();
    if (event.key !== 'Enter' || event.isComposing) return;
    event.preventDefault();
    isEntered = true;
  }
</script>

<Command.Root bind:value={active} shouldFilter={false} vimBindings={false} loop>
  {#snippet child({ props })}
    <div {...{ ...props, role: undefined, tabindex: undefined }}>
      <div class="box">
        <Search size={14} />
        <Command.Input
          class="control"
          aria-label={label}
          placeholder={label}
          bind:value={search}
          onkeydown={press}
        />
      </div>
      <Command.List aria-label="Matches" tabindex={0} hidden={items.length === 0}>
        <Command.Viewport>
          {#each items as each, at (at)}
            <Command.Item class="option" value={String(at)} onSelect={() => onchoose(each)}>
              {@render item(each)}
            </Command.Item>
          {/each}
        </Command.Viewport>
      </Command.List>
    </div>
  {/snippet}
</Command.Root>
{#if items.length === 0 && !isLoading}<p class="muted padded">Nothing matches.</p>{/if}

<style>
  .box {
    position: relative;
  }
  .box :global(svg) {
    position: absolute;
    top: calc(50% - 7px);
    left: var(--space-2);
    color: var(--text-faint);
    pointer-events: none;
  }
  .box :global(input) {
    padding-left: var(--control);
  }
  div :global([role='listbox']) {
    max-height: 336px;
    margin-top: 6px;
    overflow: auto;
  }
</style>
