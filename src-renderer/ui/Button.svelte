<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import Spinner from './Spinner.svelte';
  import type { Icon } from './types.ts';

  interface Props extends HTMLButtonAttributes {
    variant?: 'primary' | 'secondary' | 'ghost' | 'danger';
    size?: 'sm' | 'md' | 'lg';
    icon?: Icon;
    busy?: boolean;
  }

  const {
    variant = 'secondary',
    size = 'md',
    icon: Glyph,
    busy = false,
    disabled,
    children,
    ...rest
  }: Props = $props();
</script>

<button
  type="button"
  {...rest}
  class={['button', variant, size, rest.class]}
  disabled={disabled || busy}
>
  {#if busy}<Spinner />{:else if Glyph}<Glyph size={size === 'lg' ? 16 : 14} />{/if}
  {@render children?.()}
</button>

<style>
  .button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: var(--control);
    padding: 0 10px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    font-weight: 500;
    white-space: nowrap;
    outline-offset: 1px;
  }
  .sm {
    height: 24px;
    padding: 0 var(--space-2);
    font-size: var(--text-sm);
  }
  .lg {
    height: 36px;
    padding: 0 var(--space-4);
    font-size: var(--text-lg);
  }
  .secondary,
  .danger {
    border-color: var(--border-strong);
    background: var(--bg-raised);
    box-shadow: var(--shadow);
  }
  .danger {
    color: var(--bad);
  }
  .ghost {
    color: var(--text-muted);
  }
  .button:enabled:hover {
    background: var(--bg-hover);
  }
  .ghost:enabled:hover {
    color: var(--text);
  }
  .primary {
    background: var(--accent-solid);
    color: var(--on-accent);
    box-shadow: var(--shadow);
  }
  .primary:enabled:hover {
    background: color-mix(in srgb, var(--accent-solid) 88%, black);
  }
  .button[aria-pressed='true']:enabled {
    border-color: var(--accent);
    background: var(--accent-soft);
    color: var(--accent);
  }
  .button:disabled {
    opacity: 0.5;
  }
</style>
