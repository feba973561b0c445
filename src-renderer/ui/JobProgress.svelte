<script lang="ts">
  import type { Progress } from '../../src-main/model/job.ts';
  import Button from './Button.svelte';
  import Spinner from './Spinner.svelte';

  interface Props {
    job: { readonly isRunning: boolean; readonly progress: Progress | undefined; cancel(): void };
    /** Shown until the job reports its first step. */
    label?: string;
  }

  const { job, label = 'Working…' }: Props = $props();
  const percent = $derived(
    job.progress?.total
      ? Math.min(100, Math.floor((100 * job.progress.done) / job.progress.total))
      : undefined,
  );
</script>

{#if job.isRunning}
  <div class="job">
    <div class="row">
      <Spinner />
      <span class="grow truncate">{job.progress?.step ?? label}</span>
      {#if percent !== undefined}<span class="muted numeric">{percent}%</span>{/if}
      <Button size="sm" onclick={() => job.cancel()}>Cancel</Button>
    </div>
    <div class="track" role="progressbar" aria-label={label} aria-valuenow={percent}>
      <div style:width="{percent ?? 0}%"></div>
    </div>
  </div>
{/if}

<style>
  .job {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
  }
  .track {
    height: 4px;
    border-radius: 2px;
    background: var(--bg-active);
    overflow: hidden;
  }
  .track div {
    height: 100%;
    background: var(--accent-solid);
    transition: width 0.2s;
  }
</style>
