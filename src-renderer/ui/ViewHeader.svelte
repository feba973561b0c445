<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    description?: string;
    /** Beside the title: tabs, or a count. */
    children?: Snippet;
    actions?: Snippet;
  }

  const { title, description, children, actions }: Props = $props();
</script>

<header>
  <h1>{title}</h1>
  {@render children?.()}
  <p class="muted truncate" title={description}>{description}</p>
  {#if actions}<div class="row wrap">{@render actions()}</div>{/if}
</header>

<style>
  header {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2) var(--space-3);
    min-height: 48px;
    padding: var(--space-2) var(--space-5);
    border-bottom: var(--hairline);
  }
  h1 {
    font-size: var(--text-lg);
    letter-spacing: -0.01em;
  }
  p {
    flex: 1 1 0;
  }
</style>
