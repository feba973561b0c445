<script lang="ts">
  import Ban from '@lucide/svelte/icons/ban';
  import Flag from '@lucide/svelte/icons/flag';
  import X from '@lucide/svelte/icons/x';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import { workspace } from '../../state/index.ts';
  import { counted, inWords } from '../../ui/format.ts';
  import { Button, FindingMark, Popover, RecordChip, TroubleBadge } from '../../ui/index.ts';
  import { clustersOf } from './clusters.ts';
  import type { Mark } from './mark.ts';
  import type { Viewport } from './viewport.svelte.ts';

  const { marks, viewport }: { marks: readonly Mark[]; viewport: Viewport } = $props();

  const LABEL_ROOM = 64;
  const SIGNS = { finding: Flag, error: X, denied: Ban };
  const clusters = $derived(clustersOf(marks, ({ position }) => viewport.x(position)));

  function describe({ id, doer, kind, status, rejection, isFinding, gist }: Mark): string {
    return (
      [
        isFinding && 'Finding',
        doer ?? id,
        kind,
        status,
        gist,
        rejection && `not admitted: ${inWords(rejection)}`,
      ]
        .filter(Boolean)
        .join(', ') || 'Record'
    );
  }

  /** The gravest, unless some are sound: a red 8 would read as eight errors. */
  function signOf(marks: readonly Mark[]): keyof typeof SIGNS | undefined {
    const signs = marks.map(({ isFinding, trouble }) => (isFinding ? 'finding' : trouble));
    if (signs.includes(null)) return undefined;
    return (['finding', 'error', 'denied'] as const).find((sign) => signs.includes(sign));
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
  {const sign = $derived(signOf(together))}
  {const Sign = $derived(sign && SIGNS[sign])}
  {#if together.length === 1}
    <button
      type="button"
      class={['mark', looks, sign]}
      style:left="{x}px"
      style:max-width="{room - 2}px"
      title={describe(first)}
      aria-label={describe(first)}
      onclick={() => workspace.inspect(first.ref)}
    >
      {#if Sign}<span class="dot sign"><Sign size={10} /></span>{:else}<span class="dot"
        ></span>{/if}
      {#if room > LABEL_ROOM}<span class="truncate">
          {first.doer ?? first.status ?? first.id ?? (first.rejection && inWords(first.rejection))}
        </span>{/if}
    </button>
  {:else}
    <Popover label={counted(together.length, 'record')} width={400}>
      {#snippet trigger(attributes)}
        <button
          type="button"
          class={['mark', looks, sign]}
          style:left="{x}px"
          aria-label={counted(together.length, 'record') + (sign ? `, ${sign}` : '')}
          {...attributes}
        >
          <span class={['dot', 'many', { sign }]}>{together.length}</span>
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
        {#each together as { ref, id, doer, status, rejection, trouble, gist } (ref)}
          <div class="row">
            <RecordChip {ref} label={doer ?? id} {rejection} />
            <TroubleBadge {trouble} />
            <FindingMark {ref} />
            <span class="muted small grow truncate" title={gist}>
              {rejection ? inWords(rejection) : (gist ?? (trouble ? '' : status))}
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
  .sign {
    display: grid;
    place-items: center;
    width: auto;
    min-width: 16px;
    height: 16px;
    margin: 0 -3px;
    border-radius: 3px;
    color: var(--bg);
  }
  .sign :global(svg.lucide) {
    stroke-width: 3;
  }
  .error {
    --ink: var(--bad);
  }
  .denied,
  .finding {
    --ink: var(--warn);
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
