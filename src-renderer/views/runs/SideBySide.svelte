<script lang="ts">
  import Columns2 from '@lucide/svelte/icons/columns-2';
  import { query, workspace } from '../../state/index.ts';
  import { EmptyState, Loaded } from '../../ui/index.ts';
  import RunPicker from './RunPicker.svelte';
  import Steps from './Steps.svelte';

  const { left, right } = $derived(workspace.params);
  const diff = query('runs.diff', () =>
    left === undefined || right === undefined
      ? undefined
      : { contract: workspace.contract, left, right },
  );
</script>

<div class="toolbar sides">
  <RunPicker
    label="Left run"
    owner={left}
    run={diff.value?.left}
    onchoose={(left) => workspace.setParams({ left })}
  />
  <RunPicker
    label="Right run"
    owner={right}
    run={diff.value?.right}
    onchoose={(right) => workspace.setParams({ right })}
  />
</div>
{#if left === undefined || right === undefined}
  <EmptyState
    icon={Columns2}
    title="Choose two runs"
    description="Their tool calls are aligned, and the first step at which they part is marked."
  />
{:else}
  <Loaded query={diff} label="Aligning the runs">
    {#snippet children(value)}
      {#key `${value.left.owner}\n${value.right.owner}`}<Steps diff={value} />{/key}
    {/snippet}
  </Loaded>
{/if}

<style>
  .sides {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: var(--space-4);
  }
</style>
