<script lang="ts" module>
  import type { Grade } from '../../../src-main/model/link.ts';

  export type LineStyle = Grade | 'gap';
</script>

<script lang="ts">
  interface Props {
    path: string;
    look: LineStyle;
    isJump?: boolean;
    isDimmed?: boolean;
  }

  const { path, look, isJump = false, isDimmed = false }: Props = $props();
  const id = $props.id();
</script>

<g class={[look, { jump: isJump, dimmed: isDimmed }]}>
  <marker
    {id}
    markerWidth="7"
    markerHeight="8"
    refX="6"
    refY="4"
    orient="auto"
    markerUnits="userSpaceOnUse"
  >
    <path d="M0 0.5 L7 4 L0 7.5 Z" fill="currentColor" />
  </marker>
  {#if isJump}<path class="halo" d={path} />{/if}
  <path class="line" d={path} marker-end={look === 'gap' ? undefined : `url(#${id})`} />
</g>

<style>
  g {
    color: var(--text-faint);
    transition: opacity 0.12s;
  }

  .line,
  .halo {
    fill: none;
    stroke: currentColor;
    stroke-width: 1.25;
  }

  .halo {
    stroke-width: 9;
    opacity: 0.22;
  }

  .observed {
    color: var(--text);
  }

  .observed .line {
    stroke-width: 2.5;
  }

  .inferred .line {
    stroke-dasharray: 6 4;
  }

  .asserted {
    color: var(--accent);
  }

  .asserted .line {
    stroke-width: 1.75;
    stroke-dasharray: 8 3 2 3;
  }

  .gap .line {
    stroke-dasharray: 0.5 4;
    stroke-linecap: round;
  }

  .jump {
    color: var(--warn);
  }

  .dimmed {
    opacity: 0.15;
  }
</style>
