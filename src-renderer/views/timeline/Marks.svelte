<script lang="ts">
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import type { Output } from '../../host/index.ts';
  import { workspace } from '../../state/index.ts';
  import { counted, inWords } from '../../ui/format.ts';
  import { Button, Popover, RecordChip } from '../../ui/index.ts';
  import { clustersOf } from './clusters.ts';
  import type { Viewport } from './viewport.svelte.ts';

  type Mark = NonNullable<NonNullable<Output<'timeline.view'>>['marks']>[number];

  const { marks, viewport }: { marks: readonly Mark[]; viewport: Viewport } = $props();

  const LABEL_ROOM = 64;
  const clusters = $derived(clustersOf(marks, ({ position }) => viewport.x(position)));

  function describe({ id, kind, status, rejection }: Mark): string {
    return (
      [id, kind, status, rejection && `not admitted: ${inWords(rejection)}`]
        .filter(Boolean)
        .join(', ') || 'Record'
    );
  }

  function zoomTo(from: number, to: number): void {
    viewport.show(from - (to - from) / 4, to + (to - from) / 4);
  }
</script>

{#each clusters as { x, marks: together }, at (together[0].ref)}
  {const first = $derived(together[0])}
  {const room = $derived((clusters[at + 1]?.x ?? viewport.width) - x)}
  {const looks = $derived({
    rejected: together.every(({ rejection }) => rejection),
    inspected: together.some(({ ref }) => ref === workspace.inspected),
  })}
  {#if together.length === 1}
    <button
      type="button"
      class={['mark', looks]}
      style:left="{x}px"
      style:max-width="{room - 2}px"
      title={describe(first)}
      aria-label={describe(first)}
      onclick={() => workspace.inspect(first.ref)}
    >
      <span class="dot"></span>
      {#if room > LABEL_ROOM}<span class="truncate">
          {first.status ?? first.id ?? (first.rejection && inWords(first.rejection))}
        </span>{/if}
    </button>
  {:else}
    <Popover label={counted(together.length, 'record')} width={300}>
      {#snippet trigger(attributes)}
        <button
          type="button"
          class={['mark', looks]}
          style:left="{x}px"
          aria-label={counted(together.length, 'record')}
          {...attributes}
        >
          <span class="dot many">{together.length}</span>
        </button>
      {/snippet}
      {const lastPosition = $derived(together.at(-1)?.position ?? first.position)}
      <div class="together">
        {#if lastPosition > first.position}<Button
            size="sm"
            icon={ZoomIn}
            onclick={() => zoomTo(first.position, lastPosition)}
          >
            Zoom in on these
          </Button>{/if}
        {#each together as { ref, id, status, rejection } (ref)}
          <div class="row">
            <RecordChip {ref} label={id} {rejection} /><span class="muted small truncate">
              {rejection ? inWords(rejection) : status}
            </span>
          </div>
        {/each}
      </div>
    </Popover>
  {/if}
{/each}

<style>
  .mark {
    --ink: var(--accent-solid);
    position: absolute;
    z-index: 2;
    top: 2px;
    display: flex;
    align-items: center;
    gap: 6px;
    min-width: 18px;
    height: 24px;
    margin-left: -9px;
    padding: 0 4px;
    border-radius: 12px;
    color: var(--text-muted);
    font-size: var(--text-xs);
  }
  .mark:hover {
    color: var(--text);
  }
  .dot {
    flex: none;
    width: 10px;
    height: 10px;
    border: 1.5px solid var(--ink);
    border-radius: 9px;
    background: var(--ink);
    box-shadow: 0 0 0 2px var(--bg);
  }
  .many {
    width: auto;
    min-width: 16px;
    height: 16px;
    margin: 0 -3px;
    padding: 0 2px;
    color: var(--on-accent);
    font-size: 10px;
    font-weight: 600;
    line-height: 13px;
    text-align: center;
  }
  .rejected {
    --ink: var(--text-faint);
  }
  .rejected .dot {
    background: var(--bg);
    color: var(--text-muted);
  }
  .mark:hover .dot,
  .inspected .dot {
    box-shadow:
      0 0 0 2px var(--bg),
      0 0 0 4px var(--ink);
  }
  .inspected {
    color: var(--text);
    font-weight: 600;
  }
  .together {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
    max-height: 300px;
  }
</style>
