<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import { abridged } from '../../ui/format.ts';

  const { term, value, ...rest }: { term: string; value: string } & HTMLButtonAttributes = $props();
  /** A long word is mostly an id, whose digits are wider than letters. */
  const shown = $derived(value.length > 24 && !value.includes(' ') ? abridged(value, 16) : value);
</script>

<button type="button" class="control row" title={value} {...rest}>
  <span class="muted">{term}</span>
  <strong class="grow truncate">{shown}</strong>
  <ChevronDown size={14} />
</button>

<style>
  button {
    gap: 6px;
    box-shadow: var(--shadow);
  }
  button:hover {
    background: var(--bg-hover);
  }
  button :global(svg) {
    color: var(--text-faint);
  }
  strong {
    font-weight: 500;
  }
</style>
