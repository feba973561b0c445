<script lang="ts" generics="Value extends string">
  import { formatCount } from './format.ts';
  import type { Choice } from './types.ts';

  interface Props {
    label: string;
    value: Value;
    options: readonly Choice<Value>[];
    onchange?: (value: Value) => void;
  }

  let { label, value = $bindable(), options, onchange }: Props = $props();
  const tabs: HTMLElement[] = $state([]);
  const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

  function choose(position: number): void {
    const option = options[position];
    if (!option) return;
    value = option.value;
    onchange?.(option.value);
    tabs[position]?.focus();
  }

  function step({ key, altKey }: KeyboardEvent, from: number): void {
    const by = STEPS[key];
    if (by && !altKey) choose((from + by + options.length) % options.length);
  }
</script>

<div class="tabs" role="tablist" aria-label={label}>
  {#each options as option, position (option.value)}
    <button
      bind:this={tabs[position]}
      type="button"
      role="tab"
      aria-selected={option.value === value}
      tabindex={option.value === value ? 0 : -1}
      onclick={() => choose(position)}
      onkeydown={(event) => step(event, position)}
    >
      {#if option.icon}<option.icon size={14} />{/if}
      {option.label}
      {#if option.count !== undefined}<span class="count">{formatCount(option.count)}</span>{/if}
    </button>
  {/each}
</div>

<style>
  .tabs {
    display: flex;
    flex: none;
    gap: 2px;
  }
  button {
    display: flex;
    align-items: center;
    gap: 6px;
    height: var(--control);
    padding: 0 10px;
    border-radius: var(--radius);
    color: var(--text-muted);
    font-weight: 500;
    white-space: nowrap;
  }
  button:hover {
    background: var(--bg-hover);
  }
  button[aria-selected='true'] {
    background: var(--bg-active);
    color: var(--text);
  }
  .count {
    color: var(--text-muted);
    font-size: var(--text-xs);
    font-variant-numeric: tabular-nums;
  }
</style>
