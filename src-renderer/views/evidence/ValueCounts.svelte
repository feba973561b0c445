<script lang="ts">
  import type { Filter } from '../../../src-main/model/filter.ts';
  import { query, workspace } from '../../state/index.ts';
  import { counted, formatCount } from '../../ui/format.ts';
  import { Chooser, ErrorState, LoadingState } from '../../ui/index.ts';

  const {
    field,
    filter,
    onchoose,
  }: { field: string; filter: Filter; onchoose: (value: string) => void } = $props();

  let search = $state('');
  const others = $derived({
    ...filter,
    where: filter.where?.filter((each) => each.field !== field),
  });
  const counts = query('records.valueCounts', () => ({
    contract: workspace.contract,
    filter: others,
    field,
    limit: 200,
  }));
  const values = $derived(counts.value?.values ?? []);
  const most = $derived(values[0]?.count ?? 1);

  const items = $derived.by((): { value: string; count?: number }[] => {
    const matching = values.filter(({ value }) =>
      value.toLowerCase().includes(search.toLowerCase()),
    );
    const isListed = search === '' || matching.some(({ value }) => value === search);
    return isListed ? matching : [...matching, { value: search }];
  });
</script>

<Chooser
  label="Value of {field}"
  bind:search
  {items}
  isLoading={counts.isLoading}
  onchoose={({ value }) => onchoose(value)}
>
  {#snippet item({ value, count })}
    <span class={['grow', 'truncate', { muted: value === '' }]}>
      {count === undefined ? `Exactly “${value}”` : value.slice(0, 200) || '(empty)'}
    </span>
    {#if count !== undefined}
      <span class="muted small numeric">{formatCount(count)}</span>
      <span class="bar"><span style:width="{(100 * count) / most}%"></span></span>
    {/if}
  {/snippet}
</Chooser>
{#if counts.error}
  <ErrorState error={counts.error} onretry={counts.reload} />
{:else if counts.value}
  <p class="muted small">
    {counted(counts.value.distinct, 'value')} among admitted records{counts.value.distinct >
    values.length
      ? '; the commonest are listed'
      : ''}
  </p>
{:else}
  <LoadingState label="Counting…" />
{/if}

<style>
  .bar {
    display: flex;
    flex: none;
    width: 44px;
    height: 4px;
    border-radius: 2px;
    background: var(--border);
  }
  .bar span {
    min-width: 2px;
    border-radius: inherit;
    background: var(--accent-solid);
  }
  p {
    padding: var(--space-2) var(--space-2) 0;
  }
</style>
