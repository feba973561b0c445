<script lang="ts">
  import type { Relation } from '../../../src-main/model/claim.ts';

  interface Props {
    relation: Relation;
    counts: boolean;
    width: number;
    from: number;
    to: number;
  }

  const { relation, counts, width, from, to }: Props = $props();
</script>

<g class={[relation, { counts }]}>
  <path class="line" d="M0 {from} C{width / 2} {from} {width / 2} {to} {width} {to}" />
  {#if relation !== 'context'}
    <g transform="translate({width / 2} {(from + to) / 2})">
      <circle r="6" />
      <path d={relation === 'supports' ? 'M-3 0h6M0 -3v6' : 'M-3 0h6'} />
    </g>
  {/if}
</g>

<style>
  g {
    fill: none;
    stroke-width: 1.25;
  }

  .supports {
    stroke: var(--accent);
  }

  .contradicts {
    stroke: var(--warn);
  }

  .context {
    stroke: var(--text-faint);
  }

  .contradicts.counts .line {
    stroke-width: 2.25;
  }

  g:not(.counts) > .line {
    stroke-dasharray: 4 4;
    opacity: 0.6;
  }

  circle {
    fill: var(--bg);
  }
</style>
