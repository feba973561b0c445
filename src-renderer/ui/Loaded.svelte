<script lang="ts" generics="Value">
  import type { Snippet } from 'svelte';
  import type { Query } from '../state/query.svelte.ts';
  import ErrorState from './ErrorState.svelte';
  import LoadingState from './LoadingState.svelte';

  const {
    query,
    label,
    children,
  }: { query: Query<Value>; label?: string; children: Snippet<[Value]> } = $props();
</script>

{#if query.error}
  <div class="padded"><ErrorState error={query.error} onretry={query.reload} /></div>
{:else if query.value !== undefined}
  {@render children(query.value)}
{:else if query.isLoading}
  <LoadingState {label} progress={query.progress} />
{/if}
