<script lang="ts">
  import CircleQuestionMark from '@lucide/svelte/icons/circle-question-mark';
  import type { ImportSettings } from '../../../src-main/model/import-settings.ts';
  import type { Problem } from '../../../src-main/model/problem.ts';
  import { Button, Notice } from '../../ui/index.ts';
  import { DATE_ORDERS } from './settings.ts';

  let {
    settings = $bindable(),
    problems,
  }: { settings: ImportSettings; problems: readonly Problem[] } = $props();
  const has = (code: string): boolean => problems.some((problem) => problem.code === code);
</script>

{#if has('zone_unknown')}
  <Notice tone="warn" icon={CircleQuestionMark}>
    <strong>Which zone are these times in?</strong> Until you set it above, each spans every zone.
    {#snippet actions()}
      <Button size="sm" onclick={() => (settings = { ...settings, zone: 'UTC' })}>
        They are in UTC
      </Button>
    {/snippet}
  </Notice>
{/if}
{#if has('date_order_unknown')}
  <Notice tone="warn" icon={CircleQuestionMark}>
    <strong>Does the day or the month come first?</strong> Until you choose, each date spans both
    readings.
    {#snippet actions()}
      {#each DATE_ORDERS as { value, label } (value)}
        <Button size="sm" onclick={() => (settings = { ...settings, dateOrder: value })}>
          {label}
        </Button>
      {/each}
    {/snippet}
  </Notice>
{/if}
