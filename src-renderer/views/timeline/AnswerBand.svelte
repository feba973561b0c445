<script lang="ts">
  import type { Axis } from '../../../src-main/reader/axis.ts';
  import { inWords } from '../../ui/format.ts';
  import { stretchesOf, type Band } from './band.ts';
  import type { Viewport } from './viewport.svelte.ts';

  const {
    band,
    clock,
    end,
    viewport,
  }: { band: Band; clock: Axis['clock']; end: number; viewport: Viewport } = $props();

  const SHORTEST = 5;
  const LABEL_ROOM = 40;
  const stretches = $derived(
    stretchesOf(band.changes, clock, end).filter(
      ({ from, to }) => to >= viewport.from && from <= viewport.to,
    ),
  );
  const isOffClock = $derived(
    band.answer !== 'unknown' && stretchesOf(band.changes, clock, Infinity).length === 1,
  );
</script>

{#if isOffClock}
  <div class="stretch">{inWords(band.answer)}, from evidence that is not on this clock</div>
{:else}
  {#each stretches as { answer, from, to } (from)}
    {const left = $derived(viewport.clampedX(from))}
    {const width = $derived(Math.max(SHORTEST, viewport.clampedX(to) - left))}
    <div
      class={['stretch', 'truncate', answer]}
      style:left="{left}px"
      style:width="{width}px"
      title={inWords(answer)}
    >
      {width > LABEL_ROOM ? inWords(answer) : ''}
    </div>
  {/each}
{/if}

<style>
  .stretch {
    position: absolute;
    z-index: 1;
    top: 4px;
    height: 20px;
    border-radius: var(--radius-sm);
    background: var(--bg-active);
    color: var(--text-muted);
    font-size: var(--text-xs);
    font-weight: 500;
    line-height: 20px;
    text-indent: var(--space-2);
  }
  .unknown {
    outline: 1px dashed var(--border-strong);
    outline-offset: -1px;
    background: var(--bg);
  }
  .yes {
    background: var(--accent-solid);
    color: var(--on-accent);
  }
</style>
