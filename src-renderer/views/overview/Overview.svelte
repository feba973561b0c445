<script lang="ts">
  import { openOwner } from '../../state/contract-changes.ts';
  import { contractSummary } from '../../state/contract-summary.ts';
  import { query, workspace } from '../../state/index.ts';
  import { formatBytes, formatCount } from '../../ui/format.ts';
  import { Digest, Loaded, Section, ViewHeader } from '../../ui/index.ts';
  import EvidenceDecisions from '../chains/EvidenceDecisions.svelte';
  import KeptRemarks from '../claims/KeptRemarks.svelte';
  import ReviewDecisions from '../claims/ReviewDecisions.svelte';
  import ImportButtons from '../evidence/ImportButtons.svelte';
  import NoEvidence from '../evidence/NoEvidence.svelte';
  import JobSummary from '../runs/JobSummary.svelte';
  import OneRunNotice from '../runs/OneRunNotice.svelte';
  import Attention from './Attention.svelte';
  import CaptureTable from './CaptureTable.svelte';
  import Folded from './Folded.svelte';
  import Found from './Found.svelte';
  import Headline from './Headline.svelte';
  import OwnerChoices from './OwnerChoices.svelte';

  const held = query('case.summary', () => ({}));
  // What was said of an empty case must not stand while its first import is checked.
  const digest = query(
    'findings.digest',
    () => (held.value?.captures.length === 0 ? undefined : { contract: workspace.contract }),
    { follows: true },
  );
  const owners = query('owner.list', () => ({ limit: 1 }));
  const summary = contractSummary();

  const captures = $derived(held.value?.captures ?? []);
  const runs = $derived(digest.value?.runs);
  const sum = (of: 'files' | 'bytes' | 'open_problems'): number =>
    captures.reduce((total, capture) => total + (capture.withdrawn ? 0 : capture[of]), 0);
  const rejected = $derived(
    summary.value &&
      Object.values(summary.value.rejected).reduce((total, count) => total + count, 0),
  );
  const figures = $derived([
    ...(runs?.total ? [{ label: 'Runs', count: runs.total, view: 'runs', params: {} }] : []),
    {
      label: 'Admitted records',
      count: summary.value?.admitted,
      view: 'evidence',
      params: { rejected: 'none' },
    },
    { label: 'Rejected records', count: rejected, view: 'evidence', params: { rejected: 'all' } },
    {
      label: `Files, ${formatBytes(sum('bytes'))}`,
      count: sum('files'),
      view: 'evidence',
      params: { tab: 'sources' },
    },
  ]);
</script>

<ViewHeader title="Overview" description={held.value?.path}>
  {#snippet actions()}{#if captures.length > 0}<ImportButtons />{/if}{/snippet}
</ViewHeader>
<Loaded query={held}>
  {#snippet children({ head })}
    {#if captures.length === 0}
      <NoEvidence />
    {:else}
      <div class="page">
        <OneRunNotice />
        {#if runs?.trials}<JobSummary />{/if}
        <section class="stack" aria-label="What was found">
          <Headline {digest} />
          <div class="card figures">
            {#each figures as { label, count, view, params } (label)}
              <button type="button" onclick={() => workspace.go(view, params)}>
                <span class="muted small">{label}</span>
                <strong>{count === undefined ? '…' : formatCount(count)}</strong>
              </button>
            {/each}
          </div>
          {#if digest.value}
            {const { incidents, notices, checks } = $derived(digest.value)}
            {#each incidents as group (group.code)}<Found {group} level="incident" />{/each}
            <Folded {notices} {checks} />
          {/if}
        </section>
        <!-- The rest waits, so that nothing is asked ahead of the findings. -->
        {#if digest.value || digest.error}
          <Attention
            problems={workspace.hidesFuture ? 0 : sum('open_problems')}
            hasRuns={Boolean(runs?.total)}
          />
          {#if runs && runs.total < (owners.value?.total ?? 0) && workspace.owner === undefined}
            <Section title="See what an owner could know">
              <OwnerChoices onchoose={(owner) => openOwner(owner, 'timeline')} />
            </Section>
          {/if}
          <KeptRemarks kept={digest.value?.orphaned_notes ?? []} />
          <EvidenceDecisions />
          <ReviewDecisions />
        {/if}
        <Section
          title="Captures"
          count={captures.length}
          description="The whole case, whatever the contract."
        >
          <CaptureTable {captures} />
        </Section>
        <Section
          title="Journal"
          description="Keep this digest outside the case. It shows later that the journal up to this entry is unchanged."
        >
          <div class="card padded row wrap">
            <span class="muted">Head, at entry {formatCount(head.seq)}</span>
            <Digest value={head.digest} length={64} />
          </div>
        </Section>
      </div>
    {/if}
  {/snippet}
</Loaded>

<style>
  .figures {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
  }
  .figures button {
    display: grid;
    align-content: start;
    padding: var(--space-2) var(--space-4);
  }
  .figures button + button {
    border-left: var(--hairline);
  }
  .figures button:hover {
    background: var(--bg-subtle);
  }
  .figures strong {
    font-size: var(--text-lg);
    font-variant-numeric: tabular-nums;
    letter-spacing: -0.02em;
  }
</style>
