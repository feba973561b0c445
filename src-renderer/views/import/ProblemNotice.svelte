<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Problem } from '../../../src-main/model/problem.ts';
  import { formatCount } from '../../ui/format.ts';
  import { Notice } from '../../ui/index.ts';

  interface Props {
    problem: Problem;
    /** How many more have its code. */
    more: number;
    path?: string;
    actions?: Snippet;
  }

  const { problem, more, path, actions }: Props = $props();

  /** The engine names the command line's options. Here the settings are fields of a form. */
  const IN_THE_WINDOW: Readonly<Record<string, string | undefined>> = {
    zone_unknown: 'Which zone were these times written in? Set it under Zone.',
    date_order_unknown: 'Does the day or the month come first? Set it under Date order.',
    encoding_guessed: 'If the text looks wrong, choose another Encoding.',
    title_row: 'If it is the header, set its number under Header line.',
    no_header: 'Choose a field above each column that holds one.',
    time_not_mapped: 'If it says when a row became readable, map it to available_at.',
  };
  const NOTHING_LOST = ['title_row', 'empty_row', 'repeated_header'];

  const place = $derived(
    [path, problem.line === null ? undefined : `line ${problem.line}`].filter(Boolean).join(', '),
  );
  const message = $derived(
    problem.message.replace(/ with --(?:zone|date-order)\.| that --encoding overrides\./, '.'),
  );
</script>

<Notice tone={NOTHING_LOST.includes(problem.code) ? 'neutral' : 'warn'} {actions}>
  <p class="text">
    {#if place}<span class="mono">{place}:</span>{/if}
    {message}
    {#if more > 0}And {formatCount(more)} more like it.{/if}
  </p>
  <p class="muted text">{IN_THE_WINDOW[problem.code] ?? problem.remedy}</p>
</Notice>

<style>
  .text {
    overflow-wrap: anywhere;
  }
</style>
