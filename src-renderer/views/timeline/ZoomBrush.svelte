<script lang="ts">
  import { drag } from '../../ui/drag.ts';
  import type { Viewport } from './viewport.svelte.ts';

  const { viewport }: { viewport: Viewport } = $props();

  const SHORTEST = 6;
  let brush = $state<{ from: number; to: number }>();
  const left = $derived(brush ? Math.min(brush.from, brush.to) : 0);
  const width = $derived(brush ? Math.abs(brush.to - brush.from) : 0);

  const follow = drag({
    move: ({ offsetX }) => (brush = { from: brush?.from ?? offsetX, to: offsetX }),
    end() {
      if (width >= SHORTEST)
        viewport.show(viewport.positionAt(left), viewport.positionAt(left + width));
      brush = undefined;
    },
  });
</script>

<div class="surface" bind:clientWidth={viewport.width} {@attach follow}>
  {#if width >= SHORTEST}<div style:left="{left}px" style:width="{width}px"></div>{/if}
</div>

<style>
  .surface {
    position: absolute;
    inset: var(--ruler) 0 0 var(--labels);
    cursor: crosshair;
    touch-action: pan-y;
  }
  .surface div {
    position: absolute;
    inset-block: 0;
    border-inline: 1px solid var(--accent);
    background: color-mix(in srgb, var(--accent) 14%, transparent);
    pointer-events: none;
  }
</style>
