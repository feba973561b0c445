<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Icon } from './types.ts';

  interface Props {
    icon?: Icon;
    title: string;
    description?: string;
    /** What the user can do about it. */
    children?: Snippet;
  }

  const { icon: Glyph, title, description, children }: Props = $props();
</script>

<div class="empty">
  {#if Glyph}<span class="icon"><Glyph size={20} /></span>{/if}
  <strong>{title}</strong>
  {#if description}<p class="muted">{description}</p>{/if}
  {#if children}<div class="row actions">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex: 1;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: var(--space-1);
    padding: var(--space-6) var(--space-5);
    text-align: center;
  }
  .icon {
    display: grid;
    place-items: center;
    width: 40px;
    height: 40px;
    margin-bottom: var(--space-2);
    border: var(--hairline);
    border-radius: var(--radius-lg);
    background: var(--bg-subtle);
    color: var(--text-muted);
  }
  p {
    max-width: 420px;
    text-wrap: pretty;
  }
  .actions {
    margin-top: var(--space-3);
  }
</style>
