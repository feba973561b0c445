<script lang="ts">
  import { chooseOwner } from '../../state/contract-changes.ts';
  import { contractSummary } from '../../state/contract-summary.ts';
  import { query, workspace } from '../../state/index.ts';
  import { counted, formatBytes, formatCount } from '../../ui/format.ts';
  import { Digest, Loaded, Section, ViewHeader } from '../../ui/index.ts';
  import CheckStatuses from '../chains/CheckStatuses.svelte';
  import EvidenceDecisions from '../chains/EvidenceDecisions.svelte';
  import ReviewDecisions from '../claims/ReviewDecisions.svelte';
  import ImportButtons from '../evidence/ImportButtons.svelte';
  import NoEvidence from '../evidence/NoEvidence.svelte';
  import Attention from './Attention.svelte';
  import CaptureTable from './CaptureTable.svelte';
  import OwnerChoices from './OwnerChoices.svelte';

  const held = query('case.summary', () => ({}));
  const owners = query('owner.list', () => ({ limit: 12 }));
  const summary = contractSummary();

  const captures = $derived(held.value?.captures ?? []);
  const sum = (of: 'files' | 'bytes' | 'problems'): number =>
    captures.reduce((total, capture) => total + capture[of], 0);
  const rejected = $derived(
    summary.value &&
      Object.values(summary.value.rejected).reduce((total, count) => total + count, 0),
  );
  const figures = $derived([
    {
      label: 'Admitted records',
      count: summary.value?.admitted,
      note: 'under this contract',
      view: 'evidence',
      params: { rejected: 'none' },
    },
    {
      label: 'Rejected records',
      count: rejected,
      note: 'exist, but do not count',
      view: 'evidence',
      params: { rejected: 'all' },
    },
    {
      label: 'Files',
      count: sum('files'),
      note: `${formatBytes(sum('bytes'))} in ${counted(captures.length, 'capture')}`,
      view: 'evidence',
      params: { tab: 'sources' },
    },
    {
      label: 'Owners',
      count: owners.value?.total,
      note: 'runs, operations or threads',
      view: 'timeline',
    },
  ]);

  async function examine(owner: string): Promise<void> {
    await chooseOwner(owner);
    workspace.go('timeline');
  }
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
        <div class="card figures">
          {#each figures as { label, count, note, view, params } (label)}
            <button type="button" onclick={() => workspace.go(view, params)}>
              <span class="muted small">{label}</span>
              <strong>{count === undefined ? '…' : formatCount(count)}</strong>
              <span class="muted small">{note}</span>
            </button>
          {/each}
        </div>
        <div class="pair">
          {#if owners.value?.total}
            <Section title="See what an owner could know">
              <OwnerChoices {...owners.value} onchoose={examine} />
            </Section>
          {/if}
          <Attention problems={sum('problems')} />
        </div>
        <CheckStatuses />
        <EvidenceDecisions />
        <ReviewDecisions />
        <Section title="Captures" count={captures.length}><CaptureTable {captures} /></Section>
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
    grid-template-columns: repeat(4, minmax(0, 1fr));
  }
  .figures button {
    display: grid;
    align-content: start;
    padding: var(--space-3) var(--space-4);
  }
  .figures button + button {
    border-left: var(--hairline);
  }
  .figures button:hover {
    background: var(--bg-subtle);
  }
  .figures strong {
    font-size: var(--text-xl);
    font-variant-numeric: tabular-nums;
    letter-spacing: -0.02em;
  }
  .pair {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 380px), 1fr));
    gap: var(--space-5);
  }
</style>
