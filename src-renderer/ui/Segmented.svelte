<script lang="ts" generics="Value extends string">
  import type { Choice } from './types.ts';

  interface Props {
    label: string;
    value: Value | undefined;
    options: readonly Choice<Value>[];
    onchange?: (value: Value) => void;
  }

  let { label, value = $bindable(), options, onchange }: Props = $props();

  function choose(chosen: Value): void {
    value = chosen;
    onchange?.(chosen);
  }
</script>

<div class="segmented" role="group" aria-label={label}>
  {#each options as option (option.value)}
    <button
      type="button"
      aria-pressed={option.value === value}
      title={option.hint}
      disabled={option.disabled}
      onclick={() => choose(option.value)}
    >
      {#if option.icon}<option.icon size={13} />{/if}
      {option.label}
    </button>
  {/each}
</div>

<style>
  .segmented {
    display: inline-flex;
    flex: none;
    width: fit-content;
    height: var(--control);
    padding: 2px;
    border-radius: var(--radius);
    background: var(--bg-hover);
  }
  button {
    display: flex;
    align-items: center;
    gap: 5px;
    padding: 0 var(--space-2);
    border-radius: var(--radius-sm);
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 500;
    white-space: nowrap;
  }
  button:enabled:hover {
    color: var(--text);
  }
  button[aria-pressed='true'] {
    background: var(--bg);
    box-shadow: 0 0 0 1px var(--border-strong);
    color: var(--text);
  }
  button:disabled {
    opacity: 0.45;
  }
</style>
