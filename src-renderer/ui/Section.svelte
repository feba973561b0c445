<script lang="ts">
  import type { Snippet } from 'svelte';
  import { formatCount } from './format.ts';

  interface Props {
    title: string;
    count?: number;
    description?: string;
    level?: 2 | 3;
    actions?: Snippet;
    children: Snippet;
  }

  const { title, count, description, level = 2, actions, children }: Props = $props();
  const id = $props.id();
</script>

<section aria-labelledby={id}>
  <div>
    <div class="row heading">
      <svelte:element this={`h${level}`} {id}>{title}</svelte:element>
      {#if count !== undefined}<span class="muted small">{formatCount(count)}</span>{/if}
      <span class="grow"></span>
      {@render actions?.()}
    </div>
    {#if description}<p class="muted small">{description}</p>{/if}
  </div>
  {@render children()}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: var(--space-2);
    min-width: 0;
  }
  .heading {
    min-height: 24px;
  }
</style>
