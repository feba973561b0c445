<script lang="ts">
  import type { Progress } from '../host/index.ts';
  import Spinner from './Spinner.svelte';

  const { label = 'Reading…', progress }: { label?: string; progress?: Progress } = $props();
</script>

<div role="status">
  <Spinner />{label}{#if progress?.total}<span class="numeric" aria-hidden="true">
      {Math.floor((100 * progress.done) / progress.total)}%
    </span>{/if}
</div>

<style>
  /* Most answers come at once, and then nothing flashes. */
  div {
    display: flex;
    flex: 1;
    align-items: center;
    justify-content: center;
    gap: var(--space-2);
    padding: var(--space-5);
    color: var(--text-muted);
    animation: wait 0.2s step-end;
  }
  @keyframes wait {
    from {
      visibility: hidden;
    }
  }
</style>
