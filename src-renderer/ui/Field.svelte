<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { FieldProps } from './types.ts';

  interface ControlAttributes {
    id: string;
    'aria-invalid': true | undefined;
    'aria-describedby': string | undefined;
  }

  const {
    label,
    hideLabel = false,
    hint,
    error,
    children,
  }: FieldProps & { children: Snippet<[ControlAttributes]> } = $props();
  const id = $props.id();
  const note = $derived(error ?? hint);
</script>

<div class="field">
  <label for={id} class={{ 'visually-hidden': hideLabel }}>{label}</label>
  {@render children({
    id,
    'aria-invalid': error ? true : undefined,
    'aria-describedby': note ? `${id}-note` : undefined,
  })}
  {#if note}<p id="{id}-note" class={{ error }} role={error ? 'alert' : undefined}>{note}</p>{/if}
</div>

<style>
  .field {
    position: relative;
    display: flex;
    flex-direction: column;
    gap: var(--space-1);
    min-width: 0;
  }
  label {
    font-size: var(--text-sm);
    font-weight: 500;
  }
  p {
    color: var(--text-muted);
    font-size: var(--text-sm);
  }
  .error {
    color: var(--bad);
  }
</style>
