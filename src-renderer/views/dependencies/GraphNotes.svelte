<script lang="ts">
  import type { Output } from '../../host/index.ts';
  import { counted } from '../../ui/format.ts';
  import { RecordChip } from '../../ui/index.ts';
  import { WHY_DROPPED, WHY_UNSCORED } from './wording.ts';

  const { graph }: { graph: Output<'dependencies.graph'> } = $props();
  const { state: scoring, keystone, dropped, dropped_total: droppedTotal } = $derived(graph);
</script>

<p class="muted small">
  {counted(graph.step_count, 'step')}.
  {#if graph.edge_count === 0}
    None records what it rested on, which is not to say that none depended on another.
  {:else}
    The longest path has {counted(graph.depth, 'edge')}.
    {#if scoring !== 'scored'}
      No scores: {WHY_UNSCORED[scoring]}.
    {:else if keystone}
      Most rests on <RecordChip ref={keystone.ref} label={keystone.id} />. Scores rank the steps;
      they are not probabilities.
    {/if}
  {/if}
</p>
{#if droppedTotal > 0}
  <details class="small">
    <summary>
      {counted(droppedTotal, 'stated dependency gives', 'stated dependencies give')} no edge
    </summary>
    <ul class="plain-list">
      {#each dropped as { step, names, reason }, at (at)}
        <li>
          <RecordChip ref={step.ref} label={step.id} /> names <code>{names}</code>, {WHY_DROPPED[
            reason
          ]}.
        </li>
      {/each}
      {#if droppedTotal > dropped.length}<li>
          And {counted(droppedTotal - dropped.length, 'other')}.
        </li>{/if}
    </ul>
  </details>
{/if}

<style>
  summary {
    width: fit-content;
    color: var(--warn);
    cursor: pointer;
  }

  ul {
    max-height: 120px;
    overflow: auto;
    overflow-wrap: anywhere;
  }

  li {
    padding-top: var(--space-1);
  }
</style>
