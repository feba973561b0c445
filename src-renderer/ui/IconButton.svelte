<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import type { Icon } from './types.ts';

  interface Props extends HTMLButtonAttributes {
    icon: Icon;
    label: string;
    size?: 'sm' | 'md';
  }

  const { icon: Glyph, label, size = 'md', ...rest }: Props = $props();
</script>

<button type="button" aria-label={label} title={label} {...rest} class={[size, rest.class]}>
  <Glyph size={size === 'sm' ? 13 : 15} />
</button>

<style>
  button {
    display: inline-grid;
    flex: none;
    place-items: center;
    width: var(--control);
    height: var(--control);
    border-radius: var(--radius);
    color: var(--text-muted);
  }
  .sm {
    width: var(--control-sm);
    height: var(--control-sm);
  }
  button:enabled:hover,
  button[aria-pressed='true'] {
    background: var(--bg-active);
    color: var(--text);
  }
  button:disabled {
    opacity: 0.35;
  }
</style>
