<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Axis } from '../../../src-main/reader/axis.ts';
  import { cutoffPosition, steppedCutoff } from '../../state/cutoffs.ts';
  import { workspace } from '../../state/index.ts';
  import { drag } from '../../ui/drag.ts';
  import { IconButton } from '../../ui/index.ts';
  import { sliderScale } from './slider-scale.ts';

  const { axis }: { axis: Axis } = $props();

  const scale = $derived(sliderScale(axis));
  const share = $derived(scale.shareOf(cutoffPosition(axis, workspace.contract)));
  const { cutoff, before } = $derived(workspace.contract);
  let track: HTMLElement;

  const KEYS: Record<string, () => string | undefined> = {
    ArrowLeft: () => steppedCutoff(axis, workspace.contract, -1),
    ArrowRight: () => steppedCutoff(axis, workspace.contract, 1),
    PageDown: () => scale.cutoffOf(share - 0.1),
    PageUp: () => scale.cutoffOf(share + 0.1),
    Home: () => scale.cutoffOf(0),
    End: () => undefined,
  };

  const follow = drag({
    move({ clientX }) {
      const { left, width } = track.getBoundingClientRect();
      workspace.dragCutoff(scale.cutoffOf((clientX - left) / width));
    },
    end: () => workspace.endDrag(),
  });

  /** A held key is a drag too. */
  function press(event: KeyboardEvent): void {
    const next = KEYS[event.key];
    if (!next || event.altKey) return;
    event.preventDefault();
    workspace.dragCutoff(next());
  }

  function step(by: 1 | -1): void {
    workspace.setCutoff(steppedCutoff(axis, workspace.contract, by));
  }
</script>

<IconButton
  icon={ChevronLeft}
  size="sm"
  label="Earlier cutoff"
  data-repeats
  disabled={share === 0}
  onclick={() => step(-1)}
/>
<div
  class="slider"
  role="slider"
  tabindex="0"
  aria-label="Cutoff"
  aria-valuenow={Math.round(share * 100)}
  aria-valuetext={cutoff ?? (before === undefined ? 'No cutoff' : 'Before a record')}
  onkeydown={press}
  onkeyup={() => workspace.endDrag()}
  onblur={() => workspace.endDrag()}
  {@attach follow}
>
  <div class="track" bind:this={track}>
    <div class="readable" style:width="{share * 100}%"></div>
    {#each scale.ticks as tick (tick)}<div class="tick" style:left="{tick * 100}%"></div>{/each}
    <div class="thumb" style:left="{share * 100}%"></div>
  </div>
</div>
<IconButton
  icon={ChevronRight}
  size="sm"
  label="Later cutoff"
  data-repeats
  disabled={share === 1}
  onclick={() => step(1)}
/>

<style>
  .slider {
    display: grid;
    flex: 1;
    align-items: center;
    min-width: 80px;
    height: var(--control);
    padding: 0 var(--space-2);
    outline: none;
    cursor: ew-resize;
    touch-action: none;
    user-select: none;
  }
  .track {
    position: relative;
    height: 4px;
    border-radius: 2px;
    background: var(--border);
  }
  .readable {
    height: 100%;
    border-radius: inherit;
    background: var(--accent-solid);
  }
  .tick {
    position: absolute;
    top: 7px;
    width: 1px;
    height: 4px;
    background: var(--border-strong);
  }
  .thumb {
    position: absolute;
    top: -5px;
    width: 14px;
    height: 14px;
    margin-left: -7px;
    border: 2px solid var(--accent-solid);
    border-radius: 50%;
    background: var(--on-accent);
    box-shadow: var(--shadow);
  }
  .slider:focus-visible .thumb {
    outline: 2px solid var(--accent);
    outline-offset: 2px;
  }
</style>
