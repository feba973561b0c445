<script lang="ts">
  import type { Axis } from '../../../src-main/reader/axis.ts';
  import type { Output } from '../../host/index.ts';
  import { cutoffPosition } from '../../state/cutoffs.ts';
  import { workspace } from '../../state/index.ts';
  import { ownerNames } from '../../state/owner-names.svelte.ts';
  import { formatCount } from '../../ui/format.ts';
  import AnswerBand from './AnswerBand.svelte';
  import type { Band } from './band.ts';
  import CutoffLine from './CutoffLine.svelte';
  import Density from './Density.svelte';
  import Marks from './Marks.svelte';
  import { rulerOf } from './ticks.ts';
  import type { Viewport } from './viewport.svelte.ts';
  import { troublesInSight } from './troubles.svelte.ts';
  import ZoomBrush from './ZoomBrush.svelte';

  interface Props {
    axis: Axis;
    timeline: NonNullable<Output<'timeline.view'>>;
    laneBy: string;
    bands: readonly (readonly [name: string, band: Band | undefined])[];
    viewport: Viewport;
  }

  const { axis, timeline, laneBy, bands, viewport }: Props = $props();

  const TICK_SPACING = 120;
  const FLAG_REACH = 40;
  const CHARACTER_WIDTH = 7;
  const ruler = $derived(
    rulerOf(axis.clock, viewport.from, viewport.to, Math.max(2, viewport.width / TICK_SPACING)),
  );
  const cutoff = $derived(cutoffPosition(axis, workspace.contract));
  const troubles = troublesInSight(() => ({
    clock: axis.clock,
    from: viewport.from,
    to: viewport.to,
    cutoff,
  }));
  const bandsEnd = $derived(workspace.hindsight ? Infinity : cutoff);
  const sum = (counts: readonly number[]): number =>
    counts.reduce((total, count) => total + count, 0);
  const nameOf = ownerNames(() => laneBy === 'owner');
  const lanes = $derived(
    [
      ...timeline.lanes.map(({ name, counts }, lane) => ({
        lane,
        counts,
        label: name === '' ? `No ${laneBy}` : nameOf(name ?? 'All others'),
      })),
      { lane: null, counts: timeline.rejectedCounts, label: 'Not admitted' },
    ].filter(({ lane, counts }) => lane !== null || sum(counts) > 0),
  );
  // Rejected records have their own scale, so that they cannot move the bars of admitted ones.
  const most = $derived(Math.max(1, ...timeline.lanes.flatMap(({ counts }) => counts)));

  const KEYS: Record<string, () => void> = {
    '+': () => viewport.zoom(2),
    '=': () => viewport.zoom(2),
    '-': () => viewport.zoom(1 / 2),
    '0': () => viewport.fit(),
    ArrowLeft: () => viewport.pan(-viewport.width / 5),
    ArrowRight: () => viewport.pan(viewport.width / 5),
  };

  /** A label that the edge or the cutoff's flag would cut in half is left out. */
  function hasRoom(position: number, label: string): boolean {
    const [left, flag] = [
      viewport.x(position),
      Math.min(viewport.clampedX(cutoff), viewport.width - FLAG_REACH),
    ];
    const right = left + (label.length + 1) * CHARACTER_WIDTH;
    return right < viewport.width && (right < flag - FLAG_REACH || left > flag + FLAG_REACH);
  }

  function press({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
    if (!ctrlKey && !metaKey && !altKey) KEYS[key]?.();
  }

  function turn(event: WheelEvent & { currentTarget: HTMLElement }): void {
    const { ctrlKey, metaKey, shiftKey, deltaX, deltaY, clientX, currentTarget } = event;
    if (ctrlKey || metaKey)
      viewport.zoom(
        2 ** (-deltaY / 200),
        clientX - currentTarget.getBoundingClientRect().right + viewport.width,
      );
    else if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) viewport.pan(deltaX || deltaY);
    else return;
    event.preventDefault();
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  class="card chart"
  role="group"
  aria-label="Timeline"
  tabindex="0"
  onkeydown={press}
  onwheel={turn}
>
  <div class="lane ruler">
    <div class="row label muted">{ruler.caption}</div>
  </div>
  <div class="grid" aria-hidden="true">
    {#each ruler.ticks as { position, label } (position)}
      <div class="mono" style:left="{viewport.x(position)}px">
        {hasRoom(position, label) ? label : ''}
      </div>
    {/each}
  </div>
  <ZoomBrush {viewport} />
  <CutoffLine {axis} {viewport} />
  {#if bands.length > 0}
    <div class="group bands">
      {#each bands as [name, band] (name)}
        <div class="lane" role="group" aria-label="Answers to {name}">
          <div class="row label"><strong class="truncate" title={name}>{name}</strong></div>
          <div class="plot">
            {#if band}<AnswerBand
                {band}
                clock={axis.clock}
                end={Math.min(bandsEnd, cutoffPosition(axis, band.contract))}
                {viewport}
              />{/if}
          </div>
        </div>
      {/each}
    </div>
  {/if}
  <div class="group lanes">
    {#if troubles.hasLane}
      <div class="lane" role="group" aria-label="Errors, denials and findings">
        <div class="row label" title="Errors, denials and findings">
          <strong class="grow truncate">Went wrong</strong>
          <span class="muted numeric">{troubles.count}</span>
        </div>
        <div class="plot"><Marks marks={troubles.marks} {viewport} /></div>
      </div>
    {/if}
    {#each lanes as { lane, label, counts } (lane)}
      <div class="lane" role="group" aria-label="Lane {label}">
        <div class={['row', 'label', { muted: lane === null }]}>
          <span class="grow truncate" title={label}>{label}</span>
          <span class="muted numeric">{formatCount(sum(counts))}</span>
        </div>
        <div class="plot">
          {#if timeline.marks}
            <Marks marks={timeline.marks.filter((mark) => mark.lane === lane)} {viewport} />
          {:else}
            <Density
              {counts}
              most={lane === null ? Math.max(most, ...counts) : most}
              left={viewport.x(timeline.from)}
              right={viewport.x(timeline.to)}
              isRejected={lane === null}
            />
          {/if}
        </div>
      </div>
    {/each}
  </div>
</div>

<style>
  .chart {
    --labels: 168px;
    --ruler: 28px;
    position: relative;
    user-select: none;
    isolation: isolate;
  }
  .lane {
    display: grid;
    grid-template-columns: var(--labels) minmax(0, 1fr);
    height: 28px;
  }
  .ruler {
    border-bottom: var(--hairline);
    background: var(--bg-subtle);
  }
  .label {
    padding: 0 var(--space-3);
    font-size: var(--text-sm);
  }
  strong {
    font-weight: 500;
  }
  .grid {
    position: absolute;
    inset: 0 0 0 var(--labels);
    box-shadow: -1px 0 var(--border);
    overflow: clip;
  }
  .grid div {
    position: absolute;
    inset-block: 0;
    padding-left: 6px;
    border-left: 1px solid color-mix(in srgb, var(--border) 65%, transparent);
    color: var(--text-muted);
    font-size: var(--text-xs);
    line-height: var(--ruler);
    white-space: nowrap;
  }
  .group {
    padding: var(--space-1) 0;
  }
  .bands {
    border-bottom: var(--hairline);
  }
  /* Lanes appear as the cutoff moves. With room kept for a few, the page below holds still. */
  .lanes {
    min-height: 92px;
  }
  .plot {
    position: relative;
    overflow: clip;
    pointer-events: none;
  }
  .plot :global(:is(button, [popover])) {
    pointer-events: auto;
  }
</style>
