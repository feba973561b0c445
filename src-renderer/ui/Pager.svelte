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
    onchange: (offset: number) => void;
  }

  const { offset, size, total, onchange }: Props = $props();
  const last = $derived(Math.floor((total - 1) / size) * size);
</script>

{#if total > size}
  <nav class="row" aria-label="Pages">
    <IconButton
      icon={ChevronsLeft}
      label="First page"
      disabled={offset === 0}
      onclick={() => onchange(0)}
    />
    <IconButton
      icon={ChevronLeft}
      label="Previous page"
      data-repeats
      disabled={offset === 0}
      onclick={() => onchange(offset - size)}
    />
    <span class="muted small numeric">
      {formatCount(offset + 1)}–{formatCount(Math.min(offset + size, total))} of {formatCount(
        total,
      )}
    </span>
    <IconButton
      icon={ChevronRight}
      label="Next page"
      data-repeats
      disabled={offset >= last}
      onclick={() => onchange(offset + size)}
    />
    <IconButton
      icon={ChevronsRight}
      label="Last page"
      disabled={offset >= last}
      onclick={() => onchange(last)}
    />
  </nav>
{/if}

<style>
  nav {
    flex: none;
    gap: 0;
  }

  span {
    padding: 0 var(--space-2);
    white-space: nowrap;
  }
</style>
