<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import Field from './Field.svelte';
  import type { FieldProps, Icon } from './types.ts';

  interface Props extends FieldProps, HTMLInputAttributes {
    value?: string;
    icon?: Icon;
    mono?: boolean;
  }

  let {
    value = $bindable(),
    label,
    hideLabel,
    hint,
    error,
    icon: Glyph,
    mono = false,
    ...rest
  }: Props = $props();
</script>

<Field {label} {hideLabel} {hint} {error}>
  {#snippet children(control)}
    <div class="box">
      {#if Glyph}<span class="icon"><Glyph size={14} /></span>{/if}
      <input
        autocomplete="off"
        spellcheck="false"
        {...control}
        {...rest}
        class={['control', { mono }]}
        bind:value
      />
    </div>
  {/snippet}
</Field>

<style>
  .box {
    position: relative;
  }
  .icon {
    position: absolute;
    inset: 0 auto 0 var(--space-2);
    display: grid;
    place-items: center;
    color: var(--text-faint);
    pointer-events: none;
  }
  .icon + input {
    padding-left: var(--control);
  }
</style>
