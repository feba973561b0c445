<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { formatCount } from '../../ui/format.ts';
  import { IconButton } from '../../ui/index.ts';

  interface Props {
    /** What is paged, in the plural. */
    noun: string;
    offset: number;
    size: number;
    total: number;
  }

  let { noun, offset = $bindable(), size, total }: Props = $props();

  // A narrower contract can leave the page beyond the end.
  $effect(() => {
    if (offset > 0 && offset >= total) offset = 0;
  });
</script>

{#if total > size}
  <div class="row muted small">
    <IconButton
      icon={ChevronLeft}
      label="Previous {noun}"
      size="sm"
      data-repeats
      disabled={offset === 0}
      onclick={() => (offset -= size)}
    />
    {formatCount(offset + 1)}–{formatCount(Math.min(total, offset + size))} of {formatCount(total)}
    <IconButton
      icon={ChevronRight}
      label="Next {noun}"
      size="sm"
      data-repeats
      disabled={offset + size >= total}
      onclick={() => (offset += size)}
    />
  </div>
{/if}

<style>
  div {
    flex: none;
    justify-content: center;
    font-variant-numeric: tabular-nums;
  }
</style>
