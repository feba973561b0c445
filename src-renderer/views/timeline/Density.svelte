<script lang="ts">
  interface Props {
    counts: readonly number[];
    /** The count that fills the lane. */
    most: number;
    /** The pixels at which the first bucket starts and the last ends. */
    left: number;
    right: number;
    isRejected: boolean;
  }

  const { counts, most, left, right, isRejected }: Props = $props();

  const HEIGHT = 24;
  const path = $derived(
    counts
      .map((count, at) =>
        count
          ? `M${at} ${HEIGHT}h.8v-${Math.max(2, Math.round((HEIGHT * count) / most))}h-.8z`
          : '',
      )
      .join(''),
  );
</script>

<svg
  class={{ rejected: isRejected }}
  aria-hidden="true"
  viewBox="0 0 {counts.length} {HEIGHT}"
  preserveAspectRatio="none"
  style:left="{left}px"
  style:width="{right - left}px"
>
  <path d={path} />
</svg>

<style>
  svg {
    position: absolute;
    bottom: 0;
    height: 24px;
    fill: var(--accent-solid);
    opacity: 0.75;
  }
  .rejected {
    fill: var(--border-strong);
    opacity: 1;
  }
</style>
