<script lang="ts">
  import type { HTMLTextareaAttributes } from 'svelte/elements';
  import Field from './Field.svelte';
  import type { FieldProps } from './types.ts';

  interface Props extends FieldProps, HTMLTextareaAttributes {
    value?: string;
    mono?: boolean;
  }

  let {
    value = $bindable(),
    label,
    hideLabel,
    hint,
    error,
    mono = false,
    ...rest
  }: Props = $props();
</script>

<Field {label} {hideLabel} {hint} {error}>
  {#snippet children(control)}
    <textarea
      rows="3"
      spellcheck="false"
      {...control}
      {...rest}
      class={['control', { mono }]}
      bind:value></textarea>
  {/snippet}
</Field>

<style>
  textarea {
    height: auto;
    padding: 6px var(--space-2);
    resize: vertical;
  }
</style>
