<script lang="ts">
  import type { Axis } from '../../../src-main/reader/axis.ts';
  import { cutoffAt, cutoffPosition, stopsOf } from '../../state/cutoffs.ts';
  import { workspace } from '../../state/index.ts';
  import { drag } from '../../ui/drag.ts';
  import type { Viewport } from './viewport.svelte.ts';

  const { axis, viewport }: { axis: Axis; viewport: Viewport } = $props();

  const SNAP = 8;
  let layer: HTMLElement;
  const position = $derived(cutoffPosition(axis, workspace.contract));
  const x = $derived(viewport.clampedX(position));
  const label = $derived(
    workspace.contract.cutoff?.replace(/^.*T|\.\d+/g, '') ??
      (position === Infinity ? 'No cutoff' : 'Before a record'),
  );

  function cutoffUnder(pixel: number): string | undefined {
    if (pixel >= viewport.width && viewport.to > axis.last.position) return undefined;
    const distance = (stop: { position: number }): number =>
      Math.abs(viewport.x(stop.position) - pixel);
    const [nearest] = stopsOf(axis)
      .filter((stop) => distance(stop) <= SNAP)
      .sort((a, b) => distance(a) - distance(b));
    const within = Math.max(0, Math.min(viewport.width, pixel));
    return (
      nearest?.cutoff ??
      cutoffAt(axis, viewport.positionAt(within), (viewport.to - viewport.from) / viewport.width)
    );
  }

  const follow = drag({
    move: ({ clientX }) =>
      workspace.dragCutoff(cutoffUnder(clientX - layer.getBoundingClientRect().left)),
    end: () => workspace.endDrag(),
  });
</script>

<!-- For the pointer. The contract bar's slider does the same by keyboard. -->
<div class="layer" aria-hidden="true" bind:this={layer}>
  <div class="beyond" style:left="{x}px"></div>
  <div class="grip" {@attach follow}>
    <div class="ruler"></div>
    <div class="line" data-testid="cutoff-line" style:left="{x}px"></div>
    <div
      class="mono flag"
      style:left="{x}px"
      style:translate="{-100 * Math.max(Math.min(0.5, x / 100), 1 - (viewport.width - x) / 100)}%"
    >
      {label}
    </div>
  </div>
</div>

<style>
  .layer {
    position: absolute;
    inset: 0 0 0 var(--labels);
    pointer-events: none;
  }
  .beyond {
    position: absolute;
    inset: var(--ruler) 0 0;
    background: var(--hatch);
  }
  .grip,
  .grip > div {
    cursor: ew-resize;
    touch-action: none;
  }
  .grip > div {
    position: absolute;
    pointer-events: auto;
  }
  .ruler {
    inset: 0 0 auto;
    height: var(--ruler);
  }
  .line {
    z-index: 1;
    inset-block: var(--space-2) 0;
    width: 12px;
    margin-left: -6px;
    background: linear-gradient(var(--text) 0 0) center / 2px 100% no-repeat;
  }
  .flag {
    z-index: 3;
    top: 5px;
    min-width: 22px;
    padding: 1px 6px;
    border-radius: var(--radius-sm);
    background: var(--text);
    color: var(--bg);
    font-size: var(--text-xs);
    font-weight: 600;
    text-align: center;
    white-space: nowrap;
  }
</style>
