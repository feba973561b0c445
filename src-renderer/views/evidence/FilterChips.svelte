<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Filter } from '../../../src-main/model/filter.ts';
  import { IconButton } from '../../ui/index.ts';
  import { conditionsOf } from './filter-params.ts';

  const { filter, onchange }: { filter: Filter; onchange: (filter: Filter) => void } = $props();
  const conditions = $derived(conditionsOf(filter));
</script>

{#if conditions.length > 0}
  <ul class="row wrap plain-list" aria-label="Filters">
    {#each conditions as { label, value, without }, at (at)}
      <li class="row small">
        <span class="muted label">{label}</span>
        <strong class="truncate" title={value}>{value}</strong>
        <IconButton
          icon={X}
          size="sm"
          label="Remove the filter {label} {value}"
          onclick={() => onchange(without)}
        />
      </li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    flex-basis: 100%;
  }
  li {
    gap: var(--space-1);
    max-width: 420px;
    height: 24px;
    padding: 0 1px 0 var(--space-2);
    border-radius: var(--radius);
    background: var(--accent-soft);
  }
  .label {
    white-space: nowrap;
  }
</style>
