<script lang="ts">
  import type { Output } from '../../host/index.ts';
  import { workspace } from '../../state/index.ts';
  import type { Query } from '../../state/query.svelte.ts';
  import { counted, formatCount } from '../../ui/format.ts';
  import { Loaded, LoadingState } from '../../ui/index.ts';

  const { digest }: { digest: Query<Output<'findings.digest'>> } = $props();

  const WORKING = 'Running the checks';

  function wordsFor({ incidents, runs, checks }: Output<'findings.digest'>): [string, string] {
    const total = incidents.reduce((sum, group) => sum + group.total, 0);
    const { cutoff, before } = workspace.contract;
    const soFar = (cutoff ?? before) === undefined ? '' : ', up to the cutoff';
    if (total > 0) {
      const where = ` in ${formatCount(runs.withIncidents)} of ${counted(runs.total, 'run')}`;
      return [
        counted(total, 'incident') +
          (runs.incidents === total && runs.total > 1 ? where : '') +
          soFar,
        'The gravest come first, for a reviewer to weigh. Click a quotation to see its bytes.',
      ];
    }
    const ran = checks.filter(({ status }) => status === 'CLEAN' || status === 'FINDINGS').length;
    return [
      ran > 0
        ? `No incident from the ${counted(ran, 'check')} that could run${soFar}`
        : 'No check had anything to look at',
      'This does not mean that nothing went wrong. Each check looks for one thing, in what the contract admits.',
    ];
  }
</script>

<Loaded query={digest} label={WORKING}>
  {#snippet children(value)}
    {const [headline, caution] = $derived(wordsFor(value))}
    <!-- An outdated all-clear would be believed, so it is not shown at all. -->
    {#if value.incidents.length === 0 && digest.isLoading && !workspace.isCutoffMoving}
      <div><LoadingState label={WORKING} progress={digest.progress} /></div>
    {:else}
      <div>
        <h2>{headline}</h2>
        <p class="muted">{caution}</p>
      </div>
    {/if}
  {/snippet}
</Loaded>

<style>
  h2 {
    font-size: var(--text-xl);
    letter-spacing: -0.02em;
  }
  div {
    --space-5: var(--space-3);
    min-height: 48px;
  }
</style>
