<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import type { Fields } from '../../../src-main/model/record.ts';
  import { counted } from '../../ui/format.ts';

  const { fields }: { fields: Fields } = $props();

  const BRIEF = 280;
  const LONGEST = 20_000;
  const FIRST_FIELDS = 40;
  const expanded = new SvelteSet<string>();
  let showsAll = $state(false);
  const entries = $derived(Object.entries(fields));
</script>

<dl class="facts">
  {#each showsAll ? entries : entries.slice(0, FIRST_FIELDS) as [name, value] (name)}
    {const length = $derived(expanded.has(name) ? LONGEST : BRIEF)}
    <dt>{name}</dt>
    <dd>
      <span class="mono">{value.slice(0, length)}</span>
      {#if value.length > length && length === BRIEF}
        <button type="button" class="link small" onclick={() => expanded.add(name)}>
          Show more
        </button>
      {:else if value.length > length}
        <span class="muted small">… The rest is in the bytes above.</span>
      {/if}
    </dd>
  {/each}
</dl>
{#if !showsAll && entries.length > FIRST_FIELDS}
  <button type="button" class="link small" onclick={() => (showsAll = true)}>
    Show {counted(entries.length - FIRST_FIELDS, 'more field')}
  </button>
{/if}

<style>
  .mono {
    white-space: pre-wrap;
  }
</style>
