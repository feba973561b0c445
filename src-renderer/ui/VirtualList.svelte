<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { HTMLAttributes } from 'svelte/elements';

  interface Props extends HTMLAttributes<HTMLDivElement> {
    count: number;
    rowHeight: number;
    label: string;
    row: Snippet<[number]>;
    /** Stays in place above the rows. */
    header?: Snippet;
    /** The rows on screen: `end` is just past the last. */
    onrange?: (first: number, end: number) => void;
  }

  const { count, rowHeight, label, row, header, onrange, ...rest }: Props = $props();

  /** Browsers cap an element's height. Beyond this, one scrolled pixel stands for several. */
  const TALLEST = 4_000_000;

  let viewport: HTMLElement;
  let height = $state(0);
  let headerHeight = $state(0);
  let wantedOffset = $state(0);
  let ownScrollTop = 0;

  const room = $derived(Math.max(0, height - headerHeight));
  const lastOffset = $derived(Math.max(0, count * rowHeight - room));
  const scrollRange = $derived(Math.min(lastOffset, TALLEST));
  const scale = $derived(scrollRange > 0 ? lastOffset / scrollRange : 1);
  const offset = $derived(Math.min(wantedOffset, lastOffset));
  const first = $derived(Math.floor(offset / rowHeight));
  const end = $derived(Math.min(count, Math.ceil((offset + room) / rowHeight)));
  /** Rows take turns in these, since changing an element costs far less than making one. */
  const slots = $derived(Math.ceil(room / rowHeight) + 2);
  const shown = $derived(Array.from({ length: Math.max(0, end - first) }, (_, at) => first + at));

  $effect(() => onrange?.(first, end));
  // The thumb follows the rows when their number changes.
  $effect(() => {
    if (Math.abs(viewport.scrollTop - offset / scale) > 1) moveTo(offset);
  });

  function moveTo(target: number): void {
    wantedOffset = Math.max(0, Math.min(target, lastOffset));
    viewport.scrollTop = wantedOffset / scale;
    ownScrollTop = viewport.scrollTop;
  }

  export function scrollToRow(index: number): void {
    const top = index * rowHeight;
    moveTo(Math.min(top, Math.max(offset, top + rowHeight - room)));
  }

  function followScrollbar(): void {
    const { scrollTop } = viewport;
    if (scrollTop === ownScrollTop) return;
    ownScrollTop = scrollTop;
    wantedOffset = scrollTop >= scrollRange - 1 ? lastOffset : scrollTop * scale;
  }

  /** A scaled scrollbar would skip rows, so the wheel moves them directly. */
  function followWheel(event: WheelEvent): void {
    if (scale === 1 || event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
    event.preventDefault();
    moveTo(offset + event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : rowHeight));
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div
  role="group"
  aria-label={label}
  tabindex="0"
  {...rest}
  class="viewport"
  bind:this={viewport}
  bind:clientHeight={height}
  onscroll={followScrollbar}
  onwheel={followWheel}
>
  <div class="pinned" style:height="{height}px">
    <div bind:offsetHeight={headerHeight}>{@render header?.()}</div>
    <div class="rows">
      <div style:margin-top="{first * rowHeight - offset}px">
        {#each shown as index (index % slots)}
          <div style:height="{rowHeight}px">{@render row(index)}</div>
        {/each}
      </div>
    </div>
  </div>
  <div style:height="{scrollRange}px"></div>
</div>

<style>
  .viewport {
    flex: 1;
    height: 100%;
    min-height: 0;
    overflow: auto;
    overflow-anchor: none;
    contain: strict;
  }
  .pinned {
    position: sticky;
    top: 0;
    display: flex;
    flex-direction: column;
    min-width: var(--content-width, 100%);
  }
  .rows {
    flex: 1;
    min-height: 0;
    overflow: clip;
  }
</style>
