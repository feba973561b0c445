<script lang="ts">
  import ListTree from '@lucide/svelte/icons/list-tree';
  import { query, session, workspace } from '../../state/index.ts';
  import { counted, formatCount } from '../../ui/format.ts';
  import { Button, Checkbox, EmptyState, Loaded, Segmented } from '../../ui/index.ts';
  import Pager from '../../ui/Pager.svelte';
  import SearchBox from '../evidence/SearchBox.svelte';
  import { arrange, FILTERS, type Arrangement, type SortKey } from './arrangement.ts';
  import OneRunNotice from './OneRunNotice.svelte';
  import RunTable from './RunTable.svelte';

  const ROWS_IN_A_PAGE = 125;
  const SHOWN = [
    { value: 'all', label: 'All' },
    { value: 'findings', label: 'With findings' },
    { value: 'failed', label: 'Failed' },
    { value: 'passed', label: 'Passed' },
    { value: 'errors', label: 'With errors' },
    { value: 'denied', label: 'With denials' },
  ] as const;

  const listing = query('runs.audited', () => ({
    contract: workspace.contract,
    limit: Number.MAX_SAFE_INTEGER,
  }));
  const runs = $derived(listing.value?.runs ?? []);
  const { params, contract } = $derived(workspace);
  const arrangement: Arrangement = $derived({
    search: params.search ?? '',
    show: SHOWN.find(({ value }) => value === params.show)?.value ?? 'all',
    sort: params.sort as SortKey | undefined,
    isDescending: params.order === 'descending',
    isGrouped: params.group === 'task',
  });
  const rows = $derived(arrange(runs, arrangement));
  const matching = $derived(rows.filter((row) => 'run' in row && row.isMatch).length);
  const filters = $derived(
    SHOWN.map((filter) => ({ ...filter, count: runs.filter(FILTERS[filter.value]).length }))
      .filter(({ value, count }) => count > 0 || value === arrangement.show)
      .map(({ value, label, count }) => ({ value, label: `${label} ${formatCount(count)}` })),
  );
  // Other rows start again at the first page.
  let offset = $derived(rows && 0);
</script>

<Loaded query={listing} label="Reading the runs">
  {#if runs.length === 0}
    <EmptyState
      icon={ListTree}
      title="No agent’s run is admitted"
      description="A run is an owner with messages or tool calls. Any other owner can still be asked a question, under Ask every run."
    >
      {#if Object.keys(contract).length > 0}
        <Button onclick={() => workspace.setContract({})}>Reset the contract</Button>
      {/if}
      <Button variant="primary" onclick={() => session.chooseEvidence('folder')}>
        Import a folder of logs
      </Button>
    </EmptyState>
  {:else}
    <div class="narrowed"><OneRunNotice /></div>
    <div class="toolbar">
      <SearchBox label="Find a run" placeholder="Find a run" />
      <Segmented
        label="Show"
        options={filters}
        value={arrangement.show}
        onchange={(show) => workspace.setParams({ show })}
      />
      <span class="grow"></span>
      {#if runs.some(({ task }) => task !== null)}
        <Checkbox
          label="Group by task"
          checked={arrangement.isGrouped}
          onchange={(isOn) => workspace.setParams({ group: isOn ? 'task' : undefined })}
        />
      {/if}
    </div>
    {#key offset}
      <RunTable {runs} rows={rows.slice(offset, offset + ROWS_IN_A_PAGE)} {arrangement} />
    {/key}
    <div class="statusbar">
      <span class="muted" role="status" aria-label="Runs shown">
        {formatCount(matching)} of {counted(runs.length, 'run')}
      </span>
      <span class="grow"></span>
      <Pager {offset} size={ROWS_IN_A_PAGE} total={rows.length} onchange={(to) => (offset = to)} />
    </div>
  {/if}
</Loaded>

<style>
  .narrowed:has(:global(*)) {
    padding: var(--space-2) var(--space-5) 0;
  }
</style>
