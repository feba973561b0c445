<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Columns2 from '@lucide/svelte/icons/columns-2';
  import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
  import Flag from '@lucide/svelte/icons/flag';
  import { openOwner } from '../../state/contract-changes.ts';
  import { workspace } from '../../state/index.ts';
  import { counted, formatCount } from '../../ui/format.ts';
  import { Badge, Button, IconButton } from '../../ui/index.ts';
  import { rowKeys } from '../../ui/row-keys.ts';
  import {
    FILTERS,
    passingTwins,
    type Arrangement,
    type Run,
    type RunRow,
    type SortKey,
    type TaskRow,
  } from './arrangement.ts';
  import OutcomeBadge from './OutcomeBadge.svelte';

  interface Props {
    /** All of them, as against the page that is shown. */
    runs: readonly Run[];
    rows: readonly (RunRow | TaskRow)[];
    arrangement: Arrangement;
  }

  const { runs, rows, arrangement }: Props = $props();

  const COLUMNS: { key: SortKey; label: string; width?: number; isCount?: boolean }[] = [
    { key: 'name', label: 'Run' },
    { key: 'task', label: 'Task', width: 110 },
    { key: 'outcome', label: 'Outcome', width: 96 },
    { key: 'tool_calls', label: 'Calls', width: 70, isCount: true },
    { key: 'errors', label: 'Errors', width: 76, isCount: true },
    { key: 'denied', label: 'Denied', width: 80, isCount: true },
    { key: 'findings', label: 'Findings', width: 90, isCount: true },
  ];

  const columns = $derived(COLUMNS.filter(({ key }) => runs.some((run) => run[key] !== null)));
  const twinOf = $derived(passingTwins(runs));
  const hasTwins = $derived(runs.some(twinOf));
  const order = $derived(arrangement.isDescending ? 'descending' : 'ascending');

  function sortBy(sort: SortKey, isCount = false): void {
    const isDescending = sort === arrangement.sort ? !arrangement.isDescending : isCount;
    workspace.setParams({ sort, order: isDescending ? 'descending' : undefined });
  }

  function compare(left: Run, right?: Run): void {
    workspace.setParams({
      tab: 'diff',
      left: left.owner ?? undefined,
      right: right?.owner ?? undefined,
    });
  }

  function tallyOf(trials: readonly Run[]): string {
    const passed = trials.filter(FILTERS.passed).length;
    const isScored = trials.some(({ outcome }) => outcome !== null);
    return counted(trials.length, 'run') + (isScored ? `, ${formatCount(passed)} passed` : '');
  }
</script>

{#snippet failures({ owner }: Run, count: number, noun: string)}
  {#if count > 0 && owner !== null}
    <button
      type="button"
      class="link count"
      aria-label={counted(count, noun)}
      onclick={() => openOwner(owner, 'transcript', { params: { show: 'failures' } })}
    >
      {formatCount(count)}
    </button>
  {:else}
    <span class="muted">{formatCount(count)}</span>
  {/if}
{/snippet}

{#snippet cell({ run, depth, isMatch }: RunRow, key: SortKey)}
  {const owner = $derived(run.owner)}
  {#if key === 'name'}
    <button
      type="button"
      class={['row', 'name', { muted: !isMatch }]}
      style:padding-left="{Math.max(0, depth - 1) * 20}px"
      title={owner}
      onclick={() => (owner === null ? workspace.go('evidence') : openOwner(owner, 'transcript'))}
    >
      {#if depth > 0}<CornerDownRight size={13} aria-label="Sub-agent" />{/if}
      <strong class="truncate">{run.name}</strong>
      {#if run.opening !== run.name && !run.opening.startsWith('<')}<span
          class="muted grow truncate"
        >
          {run.opening}
        </span>{/if}
    </button>
  {:else if key === 'task'}
    <div class="truncate" title={run.task}>{run.task}</div>
  {:else if key === 'outcome'}
    <OutcomeBadge outcome={run.outcome} />
  {:else if key === 'errors'}
    {@render failures(run, run.errors, 'error')}
  {:else if key === 'denied'}
    {@render failures(run, run.denied, 'denial')}
  {:else if key === 'findings' && run.findings > 0}
    <button
      type="button"
      class="count"
      aria-label={counted(run.findings, 'finding')}
      onclick={() => (owner === null ? workspace.go('overview') : openOwner(owner, 'overview'))}
    >
      <Badge tone="warn" icon={Flag}>{formatCount(run.findings)}</Badge>
    </button>
  {:else}
    <span class="muted">{formatCount(run[key])}</span>
  {/if}
{/snippet}

<div class="sheet">
  <table class="table" aria-label="Runs" {@attach rowKeys}>
    <thead>
      <tr>
        {#each columns as { key, label, width, isCount } (key)}
          <th
            class={{ numeric: isCount }}
            style:width={width && `${width}px`}
            aria-sort={key === arrangement.sort ? order : undefined}
          >
            <button type="button" class="sort" data-repeats onclick={() => sortBy(key, isCount)}>
              {label}
              {#if key === arrangement.sort}
                {#if arrangement.isDescending}<ArrowDown size={12} />{:else}<ArrowUp
                    size={12}
                  />{/if}
              {/if}
            </button>
          </th>
        {/each}
        <th style:width="{hasTwins ? 190 : 60}px"><span class="visually-hidden">Compare</span></th>
      </tr>
    </thead>
    <tbody>
      {#each rows as row ('run' in row ? row.run : row.task)}
        {#if 'run' in row}
          {const twin = $derived(twinOf(row.run))}
          <tr>
            {#each columns as { key, isCount } (key)}
              <td class={{ numeric: isCount }}>{@render cell(row, key)}</td>
            {/each}
            <td class="numeric">
              {#if twin}
                <Button size="sm" icon={Columns2} onclick={() => compare(twin, row.run)}>
                  Beside a pass
                </Button>
              {:else if runs.length > 1}
                <IconButton
                  icon={Columns2}
                  size="sm"
                  label="Put it beside another run"
                  onclick={() => compare(row.run)}
                />
              {/if}
            </td>
          </tr>
        {:else}
          <tr class="task">
            <th scope="rowgroup" colspan={columns.length + 1} class="truncate">
              {row.task === null ? 'No task' : `Task ${row.task}`}
              <span class="muted small">{tallyOf(row.trials)}</span>
            </th>
          </tr>
        {/if}
      {:else}
        <tr><td class="muted" colspan={columns.length + 1}>No run matches.</td></tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  .sort {
    display: inline-flex;
    align-items: center;
    gap: 2px;
    min-height: 24px;
  }
  .name {
    width: 100%;
    min-height: 24px;
  }
  .name strong {
    flex: 0 1 auto;
    font-weight: 500;
  }
  .name:hover strong {
    color: var(--accent);
    text-decoration: underline;
  }
  .count {
    min-width: 24px;
    min-height: 24px;
  }
  .task th {
    background: var(--bg-subtle);
    font-weight: 600;
  }
  .task span {
    margin-left: var(--space-2);
    font-weight: 400;
  }
</style>
