<script lang="ts">
  import Flag from '@lucide/svelte/icons/flag';
  import type { Level } from '../../../src-main/analysis/audit/finding.ts';
  import type { Group } from '../../../src-main/app/api/runs/findings.ts';
  import { currentValue, query, workspace } from '../../state/index.ts';
  import { counted, formatCount } from '../../ui/format.ts';
  import { ErrorState } from '../../ui/index.ts';
  import Story from './Story.svelte';

  const { group, level }: { group: Group; level: Level } = $props();

  const AT_A_TIME = 25;
  const { code, title, limit, total, runs, findings } = $derived(group);
  /** In the address, so that the way back from a run leads to the same list. */
  const key = $derived(`${level}.${code}`);
  const opened = $derived(Number(workspace.params[key]) || 0);
  const more = query('findings.stories', () =>
    opened > 0 ? { contract: workspace.contract, level, code, limit: opened } : undefined,
  );
  const shown = $derived(currentValue(more) ?? findings);

  function show(count: number | undefined): void {
    workspace.setParams({ [key]: count?.toString() }, { replace: true });
  }
</script>

{#snippet unfold(label: string)}
  <button type="button" class="link small" onclick={() => show(shown.length + AT_A_TIME)}>
    {label}
  </button>
{/snippet}

<article class="card" aria-label={title}>
  <div class="row heading" title={limit}>
    {#if level === 'incident'}<span class="flag"><Flag size={14} /></span>{/if}
    <h3 class="grow">{title}</h3>
    {#if shown.length === 0}{@render unfold('Read')}{/if}
    {#if opened > 0}
      <button type="button" class="link small" onclick={() => show(undefined)}>Fold</button>
    {/if}
    <button
      type="button"
      class="link small"
      title="Note, cite or acknowledge"
      onclick={() => workspace.go('chains', { tab: 'findings', code, level })}
    >
      {counted(total, level)}{runs > 1 ? ` in ${counted(runs, 'run')}` : ''}
    </button>
  </div>
  <ul class="plain-list">
    {#each shown as finding (finding.id)}<Story {finding} />{/each}
    {#if shown.length > 0 && total > shown.length}
      <li>{@render unfold(`${formatCount(total - shown.length)} more like this`)}</li>
    {/if}
  </ul>
  {#if more.error}<ErrorState error={more.error} onretry={more.reload} />{/if}
</article>

<style>
  .heading {
    gap: var(--space-3);
    min-height: 36px;
    padding: var(--space-1) var(--space-4);
    background: var(--bg-subtle);
  }
  button {
    min-height: 24px;
    white-space: nowrap;
  }
  .flag {
    display: flex;
    color: var(--warn);
  }
  li {
    padding: var(--space-1) var(--space-4);
    border-top: var(--hairline);
  }
</style>
