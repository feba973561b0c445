<script lang="ts" generics="Value extends string">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Field from './Field.svelte';
  import type { Choice, FieldProps } from './types.ts';

  interface Props extends FieldProps {
    value: Value;
    options: readonly Choice<Value>[];
    disabled?: boolean;
    onchange?: (value: Value) => void;
  }

  let { value = $bindable(), options, disabled, onchange, ...field }: Props = $props();

  function choose(chosen: Value): void {
    value = chosen;
    onchange?.(chosen);
  }
</script>

<Field {...field}>
  {#snippet children(control)}
    <div class="box">
      <select {...control} class="control" {disabled} bind:value={() => value, choose}>
        {#each options as option (option.value)}
          <option value={option.value} disabled={option.disabled}>{option.label}</option>
        {/each}
      </select>
      <span class="icon"><ChevronDown size={14} /></span>
    </div>
  {/snippet}
</Field>

<style>
  .box {
    position: relative;
  }
  select {
    padding-right: 26px;
    appearance: none;
    text-overflow: ellipsis;
    cursor: pointer;
  }
  .icon {
    position: absolute;
    inset: 0 7px 0 auto;
    display: grid;
    place-items: center;
    color: var(--text-faint);
    pointer-events: none;
  }
</style>
