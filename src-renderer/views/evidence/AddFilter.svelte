<script lang="ts">
  import type { Filter } from '../../../src-main/model/filter.ts';
  import { Chooser } from '../../ui/index.ts';
  import type { Column } from './columns.svelte.ts';
  import ValueCounts from './ValueCounts.svelte';

  interface Props {
    columns: readonly Column[];
    filter: Filter;
    onchoose: (field: string, value: string) => void;
  }

  const { columns, filter, onchoose }: Props = $props();

  let search = $state('');
  let chosen = $state<string>();
  const matching = $derived(
    columns.flatMap(({ field }) =>
      field?.toLowerCase().includes(search.toLowerCase()) ? [field] : [],
    ),
  );
  // A column that no row on screen has can still be named.
  const items = $derived(
    search === '' || matching.includes(search) ? matching : [...matching, search],
  );
</script>

{#if chosen === undefined}
  <Chooser label="Field to filter on" bind:search {items} onchoose={(field) => (chosen = field)}>
    {#snippet item(field)}<span class="truncate">{field}</span>{/snippet}
  </Chooser>
{:else}
  {const field = $derived(chosen)}
  <div {@attach (box) => box.querySelector('input')?.focus()}>
    <ValueCounts {field} {filter} onchoose={(value) => onchoose(field, value)} />
  </div>
{/if}
