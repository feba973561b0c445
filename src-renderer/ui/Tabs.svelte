<script lang="ts" generics="Value extends string">
  import { Tabs } from 'bits-ui';
  import { formatCount } from './format.ts';
  import type { Choice } from './types.ts';

  interface Props {
    label: string;
    value: Value;
    options: readonly Choice<Value>[];
    onchange?: (value: Value) => void;
  }

  let { label, value = $bindable(), options, onchange }: Props = $props();

  function choose(chosen: string): void {
    value = chosen as Value;
    onchange?.(value);
  }
</script>

<Tabs.Root bind:value={() => value, choose} style="display: contents">
  <Tabs.List aria-label={label}>
    {#snippet child({ props })}
      <div {...props} class="tabs">
        {#each options as option (option.value)}
          <Tabs.Trigger value={option.value}>
            {#snippet child({ props })}
              <button type="button" {...props}>
                {#if option.icon}<option.icon size={14} />{/if}
                {option.label}
                {#if option.count !== undefined}
                  <span class="count">{formatCount(option.count)}</span>
                {/if}
              </button>
            {/snippet}
          </Tabs.Trigger>
        {/each}
      </div>
    {/snippet}
  </Tabs.List>
</Tabs.Root>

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
