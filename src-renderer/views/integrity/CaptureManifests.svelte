<script lang="ts">
  import { query, workspace } from '../../state/index.ts';
  import { counted } from '../../ui/format.ts';
  import { Button, Loaded, Section, StandingBadge } from '../../ui/index.ts';
  import ManifestVerdicts from './ManifestVerdicts.svelte';

  const STEP = 50;
  const { capture }: { capture: string } = $props();
  const reports = query('capture.manifests', () => ({
    capture,
    within: workspace.hidesFuture ? workspace.contract : undefined,
  }));
  let shown = $state(STEP);

  type Counted = { counts: Record<string, number>; problems: readonly unknown[] };
  const isSound = ({ counts, problems }: Counted): boolean =>
    problems.length === 0 &&
    Object.entries(counts).every(([status, count]) => status === 'verified' || count === 0);
</script>

{#if !reports.value || reports.value.manifests.length + reports.value.custodyOnly > 0}
  <Section title={capture}>
    <Loaded query={reports}>
      {#snippet children({ manifests, custodyOnly })}
        {const faultsFirst = $derived(
          manifests.toSorted((a, b) => Number(isSound(a)) - Number(isSound(b))),
        )}
        <div class="card rows">
          {#each faultsFirst.slice(0, shown) as manifest (manifest.kind + manifest.path)}
            <div><ManifestVerdicts {manifest} startsOpen={!isSound(manifest)} /></div>
          {/each}
          {#if manifests.length > shown}
            <div class="row line">
              <Button size="sm" onclick={() => (shown += STEP)}>
                Show more of {counted(manifests.length, 'manifest')}
              </Button>
            </div>
          {/if}
          {#if custodyOnly > 0}
            <div class="row line">
              <span class="grow muted">
                No manifest covers {counted(
                  custodyOnly,
                  manifests.length > 0 ? 'other file' : 'file',
                )}.
              </span>
              <StandingBadge standing="custody_only" />
            </div>
          {/if}
        </div>
      {/snippet}
    </Loaded>
  </Section>
{/if}

<style>
  .rows > * + * {
    border-top: var(--hairline);
  }
  .line {
    min-height: 36px;
    padding: 0 var(--space-3);
  }
</style>
