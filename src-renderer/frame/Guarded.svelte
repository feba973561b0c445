<script lang="ts">
  import type { Snippet } from 'svelte';
  import { asCallError } from '../host/index.ts';
  import { ErrorState } from '../ui/index.ts';

  const { children }: { children: Snippet } = $props();
</script>

<!-- A fault in one pane leaves the rest of the window working. -->
<svelte:boundary onerror={(error) => reportError(error)}>
  {@render children()}
  {#snippet failed(error, reset)}
    <div class="padded"><ErrorState error={asCallError(error)} onretry={reset} /></div>
  {/snippet}
</svelte:boundary>
