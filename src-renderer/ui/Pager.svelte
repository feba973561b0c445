<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import ChevronsLeft from '@lucide/svelte/icons/chevrons-left';
  import ChevronsRight from '@lucide/svelte/icons/chevrons-right';
  import { formatCount } from './format.ts';
  import IconButton from './IconButton.svelte';

  interface Props {
    offset: number;
    size: number;
    total: number;
    /** What is paged, in the plural, for a pager in a panel. It has no first and last. */
    noun?: string;
    onchange?: (offset: number) => void;
  }

  let { offset = $bindable(), size, total, noun, onchange }: Props = $props();
  const last = $derived(Math.floor((total - 1) / size) * size);

  // A narrower contract can leave the page beyond the end.
  $effect(() => {
    if (offset > 0 && offset >= total) turnTo(0);
  });

  function turnTo(start: number): void {
    if (onchange) onchange(start);
    else offset = start;
  }
</script>

{#if total > size}
  <nav class="row" aria-label={noun ? `Pages of ${noun}` : 'Pages'}>
    {#if noun === undefined}<IconButton
        icon={ChevronsLeft}
        label="First page"
        disabled={offset === 0}
        onclick={() => turnTo(0)}
      />{/if}
    <IconButton
      icon={ChevronLeft}
      label="Previous {noun ?? 'page'}"
      data-repeats
      disabled={offset === 0}
      onclick={() => turnTo(offset - size)}
    />
    <span class="muted small numeric">
      {formatCount(offset + 1)}–{formatCount(Math.min(offset + size, total))} of {formatCount(
        total,
      )}
    </span>
    <IconButton
      icon={ChevronRight}
      label="Next {noun ?? 'page'}"
      data-repeats
      disabled={offset >= last}
      onclick={() => turnTo(offset + size)}
    />
    {#if noun === undefined}<IconButton
        icon={ChevronsRight}
        label="Last page"
        disabled={offset >= last}
        onclick={() => turnTo(last)}
      />{/if}
  </nav>
{/if}

<style>
  nav {
    flex: none;
    justify-content: center;
    gap: 0;
  }

  span {
    padding: 0 var(--space-2);
    white-space: nowrap;
  }
</style>
